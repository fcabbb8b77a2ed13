// The minimap: the scenery is drawn once into a render target, and a dot for each character goes over it every frame.
#include "hud.h"

enum { WIDTH = 120, HEIGHT = 80, BORDER = 3, MARGIN = 6, SHARPNESS = 2 };
const trp_box minimap_place = {SCREEN_WIDTH - WIDTH - BORDER - MARGIN, BORDER + MARGIN, WIDTH, HEIGHT};

void minimap_create(hud *display, trp_renderer *renderer) {
    minimap *map = &display->map;
    const trp_target_desc target = {.size = {WIDTH * SHARPNESS, HEIGHT * SHARPNESS}};
    must(trp_image_create_target(renderer, &target, &map->picture));

    trp_actor_desc picture = trp_actor_desc_default();
    picture.source.image = map->picture;
    picture.position = box_point(minimap_place, 0.5F, 0.5F);
    picture.size = (trp_vec2){WIDTH, HEIGHT};
    picture.fit = TRP_FIT_STRETCH;
    picture.filter = TRP_FILTER_LINEAR;
    picture.layer = display->playing;
    picture.depth = 1;
    must(trp_actor_create(display->scene, &picture, NULL));

    trp_panel_desc frame = trp_panel_desc_default();
    frame.sheet = display->art->hud;
    frame.name = "panel";
    frame.position = picture.position;
    frame.size = (trp_vec2){WIDTH + 2 * BORDER, HEIGHT + 2 * BORDER};
    frame.anchor = (trp_vec2){0.5F, 0.5F};
    frame.layer = display->playing;
    must(trp_panel_create(display->scene, &frame, NULL));
}

static void show_characters(const level *stage, bool visible) {
    for (size_t index = 0; index < stage->sheep.count; index++) {
        must(trp_actor_set_visible(stage->scene, stage->sheep.members[index].actor, visible));
    }
    for (size_t index = 0; index < stage->foxes.count; index++) {
        must(trp_actor_set_visible(stage->scene, stage->foxes.members[index].actor, visible));
    }
    must(trp_actor_set_visible(stage->scene, stage->shepherd.actor, visible));
    must(trp_actor_set_visible(stage->scene, stage->ring, visible));
}

void minimap_paint(hud *display, trp_renderer *renderer, const level *stage) {
    minimap *map = &display->map;
    const trp_box bounds = trp_world_describe(stage->world)->bounds;
    const trp_camera sharp = trp_camera_fit(bounds, (trp_vec2){WIDTH * SHARPNESS, HEIGHT * SHARPNESS});
    show_characters(stage, false);
    must(trp_renderer_draw_into(renderer, map->picture, &(trp_view){.scene = stage->scene, .camera = &sharp}, 1));
    show_characters(stage, true);
    map->camera = trp_camera_fit(bounds, (trp_vec2){WIDTH, HEIGHT});
}

trp_view minimap_view(const minimap *map, const level *stage) {
    return (trp_view){.scene = stage->scene, .camera = &map->camera, .viewport = minimap_place};
}

static void show_dot(const hud *display, const level *stage, const character *who, float radius, trp_rgb color) {
    const trp_view view = minimap_view(&display->map, stage);
    trp_vec2 at;
    must(trp_view_to_screen(&view, stage->standing, who->position, &at));
    trp_shape dot = trp_shape_circle(at, radius, color);
    dot.hard_edged = true;
    hud_submit(display, display->playing, dot);
}

void minimap_show(const hud *display, const level *stage) {
    for (size_t index = 0; index < stage->sheep.count; index++) {
        const character *sheep = &stage->sheep.members[index];
        const bool loose = sheep_is_stray(sheep) || sheep->home;
        show_dot(display, stage, sheep, 0.56F, loose ? (trp_rgb){255, 255, 255} : (trp_rgb){255, 130, 170});
    }
    for (size_t index = 0; index < stage->foxes.count; index++) {
        show_dot(display, stage, &stage->foxes.members[index], 1.5F, (trp_rgb){232, 72, 32});
    }
    show_dot(display, stage, &stage->shepherd, 3, (trp_rgb){36, 28, 60});
    show_dot(display, stage, &stage->shepherd, 2, (trp_rgb){255, 224, 112});
}

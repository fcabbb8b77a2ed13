#include "hud.h"

#include <math.h>
#include <stdio.h>

enum { MARGIN = 6, PADDING = 8 };
static const trp_box gauge = {210, 180, 220, 16};
static const trp_rgb gold = {255, 224, 112}, cream = {255, 244, 220}, pink = {240, 130, 160}, night = {36, 28, 60};

static trp_label_desc text_desc(trp_layer layer, const char *text, trp_vec2 position, trp_vec2 anchor) {
    trp_label_desc desc = trp_label_desc_default();
    desc.text = text;
    desc.position = position;
    desc.anchor = anchor;
    desc.tint = cream;
    desc.layer = layer;
    desc.depth = 2;
    return desc;
}

static trp_panel_desc panel_desc(const hud *display, trp_layer layer, trp_box box) {
    trp_panel_desc desc = trp_panel_desc_default();
    desc.sheet = display->art->hud;
    desc.name = "panel";
    desc.position = (trp_vec2){box.x, box.y};
    desc.size = (trp_vec2){box.width, box.height};
    desc.layer = layer;
    return desc;
}

static sign sign_create(const hud *display) {
    const trp_panel_desc panel = panel_desc(display, display->playing, (trp_box){0});
    const trp_label_desc label = trp_label_desc_default();
    sign made;
    must(trp_panel_create(display->scene, &panel, &made.panel));
    must(trp_label_create(display->scene, &label, &made.label));
    return made;
}

// Puts the sign at a fraction of the screen, and returns the box inside it. Null text hides it.
static trp_box sign_set(const hud *display, sign which, const char *text, trp_vec2 place, float scale) {
    trp_label_desc label = text_desc(display->playing, text, (trp_vec2){0, 0}, (trp_vec2){0, 0});
    label.scale = (trp_vec2){scale, scale};
    label.align = place.x == 0.5F ? TRP_ALIGN_CENTER : TRP_ALIGN_LEFT;
    trp_vec2 size;
    must(trp_label_measure(display->scene, &label, &size));

    const float edge = MARGIN + PADDING;
    label.position.x = floorf(edge + place.x * (SCREEN_WIDTH - size.x - 2 * edge));
    label.position.y = floorf(edge + place.y * (SCREEN_HEIGHT - size.y - 2 * edge));
    must(trp_label_set(display->scene, which.label, &label));

    const trp_vec2 corner = label.position;
    const trp_box box = {corner.x - PADDING, corner.y - PADDING, size.x + 2 * PADDING, size.y + 2 * PADDING};
    trp_panel_desc panel = panel_desc(display, display->playing, box);
    panel.visible = text != NULL;
    must(trp_panel_set(display->scene, which.panel, &panel));
    return (trp_box){corner.x, corner.y, size.x, size.y};
}

hud hud_create(trp_renderer *renderer, const art *sheets) {
    hud display = {.art = sheets};
    const trp_layer_desc layer = trp_layer_desc_default();
    must(trp_scene_create(renderer, &(trp_scene_desc){.background = {night.r, night.g, night.b, 255}}, &display.scene));
    must(trp_layer_create(display.scene, &layer, &display.playing));
    must(trp_layer_create(display.scene, &layer, &display.loading));
    display.score = sign_create(&display);
    display.hint = sign_create(&display);
    display.banner = sign_create(&display);
    minimap_create(&display, renderer);

    const trp_label_desc label = trp_label_desc_default();
    const trp_panel_desc frame = panel_desc(&display, display.loading, gauge);
    must(trp_label_create(display.scene, &label, &display.destination));
    must(trp_panel_create(display.scene, &frame, NULL));

    trp_actor_desc runner = trp_actor_desc_default();
    runner.sheet = sheets->sheep;
    runner.clip = "walk";
    runner.scale = (trp_vec2){2, 2};
    runner.layer = display.loading;
    must(trp_actor_create(display.scene, &runner, &display.runner));

    // The loading screen has nothing to hide behind while its own few images arrive.
    must(trp_scene_wait(display.scene, INFINITY));
    return display;
}

void hud_submit(const hud *display, trp_layer layer, trp_shape shape) {
    shape.layer = layer;
    shape.depth = 2;
    must(trp_scene_submit_shapes(display->scene, &shape, 0, 1));
}

void hud_show_loading(hud *display, const char *title, float progress) {
    trp_label_desc label = text_desc(display->loading, title, box_point(gauge, 0.5F, -3), (trp_vec2){0.5F, 1});
    label.scale = (trp_vec2){2, 2};
    must(trp_label_set(display->scene, display->destination, &label));

    const trp_box bar = {gauge.x + 4, gauge.y + 4, roundf((gauge.width - 8) * progress), gauge.height - 8};
    hud_submit(display, display->loading, trp_shape_rectangle(bar, gold));
    must(trp_actor_set_position(display->scene, display->runner, (trp_vec2){bar.x + bar.width, gauge.y}));
}

static const char *advice_for(const level *stage) {
    for (size_t index = 0; index < stage->foxes.count; index++) {
        if (stage->foxes.members[index].mood == MOOD_FOLLOWING) {
            return "A fox! Click it, before it scatters your flock";
        }
    }
    if (stage->home > 0) {
        return NULL;
    }
    return stage->following > 0 ? "Walk into the fold, with WASD or a click" : "Click a sheep to call it";
}

void hud_show_level(hud *display, const level *stage, float seconds, const char *banner) {
    char text[128];
    snprintf(text, sizeof text, "%-14.40s %2d:%02d\nHome %9d / %3d\nFollowing %10d\n", stage->title, (int)seconds / 60,
             (int)seconds % 60, stage->home, stage->goal, stage->following);
    const trp_box inside = sign_set(display, display->score, text, (trp_vec2){0, 0}, 1);

    // The text's last line is empty, and holds a bar of the sheep that are home or on their way.
    const trp_rgb colors[] = {night, pink, gold};
    const int counts[] = {stage->goal, stage->home + stage->following, stage->home};
    for (size_t index = 0; index < sizeof counts / sizeof *counts; index++) {
        const float width = inside.width * fminf(1, (float)counts[index] / (float)stage->goal);
        const trp_box bar = {inside.x, inside.y + inside.height - 8, roundf(width), 8};
        hud_submit(display, display->playing, trp_shape_rectangle(bar, colors[index]));
    }
    sign_set(display, display->hint, banner == NULL ? advice_for(stage) : NULL, (trp_vec2){0.5F, 1}, 1);
    sign_set(display, display->banner, banner, (trp_vec2){0.5F, 0.8F}, 2);
    minimap_show(display, stage);
}

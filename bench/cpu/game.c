#include "game.h"

#include <math.h>
#include <stdlib.h>

enum { MANY_LAYERS = 256, SCREENS = 10, ICON_SIDE = 12 };

const char *game_kind_name(game_kind kind) {
    static const char *const names[GAME_KINDS] = {"plain", "y-sorted", "world", "parallax", "layers", "views"};
    return names[kind];
}

static trp_result deal_layers(const field *crowd) {
    const trp_layer_desc desc = trp_layer_desc_default();
    for (uint32_t first = 1; first < MANY_LAYERS; first++) {
        trp_layer layer;
        TRY(trp_layer_create(crowd->scene, &desc, &layer));
        for (uint32_t i = first; i < crowd->desc.actors; i += MANY_LAYERS) {
            TRY(trp_actor_set_layer(crowd->scene, crowd->actors[i], layer));
        }
    }
    return TRP_OK;
}

static trp_result add_crowd(field *crowd, game_kind kind, uint32_t actors) {
    TRY(open_field(crowd, (field_desc){actors, .y_sorted = kind == GAME_Y_SORTED || kind == GAME_SPLIT}));
    for (uint32_t i = 0; i < actors && (kind == GAME_WORLD || kind == GAME_PARALLAX); i++) {
        crowd->population.positions[i].x *= SCREENS;
        crowd->population.positions[i].y *= SCREENS;
    }
    TRY(plant_field(crowd));
    trp_layer_desc lagging = trp_layer_desc_default();
    lagging.parallax = (trp_vec2){0.5F, 0.5F};
    TRY(kind == GAME_PARALLAX ? trp_layer_set(crowd->scene, (trp_layer){0}, &lagging) : TRP_OK);
    return kind == GAME_LAYERS ? deal_layers(crowd) : TRP_OK;
}

static trp_result create_hud_sheet(trp_sheet **sheet) {
    static const trp_rgba pixels[ICON_SIDE * ICON_SIDE] = {{255, 255, 255, 255}};
    const trp_image_desc image = {.url = "bench:/icon", .pixels = {(const uint8_t *)pixels, ICON_SIDE, ICON_SIDE}};
    const trp_frame_desc frame = {.rect = {0, 0, ICON_SIDE, ICON_SIDE}, .center = {4, 4, 4, 4}};
    return trp_sheet_create(&(trp_sheet_desc){.images = &image, .image_count = 1, .frames = &frame, .frame_count = 1},
                            sheet);
}

static trp_result add_canvas(game *made, trp_actor_desc actor) {
    trp_rgba *pixels = calloc((size_t)GAME_IMAGE_SIDE * GAME_IMAGE_SIDE, sizeof *pixels);
    if (pixels == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    pixels[(size_t)GAME_IMAGE_SIDE * 100 + 100] = (trp_rgba){255, 255, 255, 255};
    const trp_image_desc image = {.url = "bench:/canvas",
                                  .pixels = {(const uint8_t *)pixels, GAME_IMAGE_SIDE, GAME_IMAGE_SIDE}};
    const trp_result result = trp_image_acquire(made->crowd.renderer, &image, &made->canvas);
    free(pixels);
    TRY(result);
    actor.source = (trp_source){.image = made->canvas};
    return trp_actor_create(made->crowd.scene, &actor, NULL);
}

static trp_result add_hud(game *made) {
    trp_scene *scene = made->crowd.scene;
    trp_layer_desc layer = trp_layer_desc_default();
    layer.order = 2;
    layer.screen_space = true;
    TRY(trp_layer_create(scene, &layer, &made->hud_layer));
    for (size_t i = 0; i < COUNT_OF(made->hud_sheets); i++) {
        TRY(create_hud_sheet(&made->hud_sheets[i]));
    }
    trp_actor_desc actor = trp_actor_desc_default();
    actor.layer = made->hud_layer;
    TRY(add_canvas(made, actor));
    actor.sheet = made->hud_sheets[0];
    TRY(trp_actor_create(scene, &actor, &made->icon));
    trp_panel_desc panel = trp_panel_desc_default();
    panel.sheet = made->hud_sheets[0];
    panel.size = (trp_vec2){100, 40};
    panel.layer = made->hud_layer;
    TRY(trp_panel_create(scene, &panel, &made->panel));
    trp_label_desc label = trp_label_desc_default();
    label.layer = made->hud_layer;
    return trp_label_create(scene, &label, &made->label);
}

static trp_result add_hero(game *made) {
    trp_layer_desc layer = trp_layer_desc_default();
    layer.order = 1;
    layer.y_sorted = true;
    TRY(trp_layer_create(made->crowd.scene, &layer, &made->hero_layer));
    trp_actor_desc actor = trp_actor_desc_default();
    actor.sheet = made->crowd.sheet;
    actor.layer = made->hero_layer;
    return trp_actor_create(made->crowd.scene, &actor, &made->hero);
}

static void add_views(game *made, game_kind kind) {
    const bool split = kind == GAME_SPLIT;
    const float share = split ? 0.5F : 1;
    const trp_vec2 size = {WORKLOAD_WIDTH * share, WORKLOAD_HEIGHT * share};
    made->view_count = split ? GAME_VIEWS : 1;
    for (size_t i = 0; i < made->view_count; i++) {
        const float far_in = kind == GAME_WORLD || kind == GAME_PARALLAX ? 2000 : 0;
        made->cameras[i] = (trp_camera){.position = {far_in, far_in}, .zoom = share};
        const trp_box viewport = {i % 2 == 0 ? 0 : size.x, i < 2 ? 0 : size.y, size.x, size.y};
        made->views[i] = (trp_view){made->crowd.scene, &made->cameras[i], viewport};
    }
}

trp_result open_game(game *made, game_kind kind, uint32_t actors) {
    TRY(add_crowd(&made->crowd, kind, actors));
    TRY(add_hero(made));
    TRY(add_hud(made));
    add_views(made, kind);
    return trp_scene_wait(made->crowd.scene, INFINITY);
}

void close_game(game *made) {
    close_field(&made->crowd);
    for (size_t i = 0; i < COUNT_OF(made->hud_sheets); i++) {
        trp_sheet_release(made->hud_sheets[i]);
    }
}

trp_result draw_game(const game *made) {
    TRY(trp_scene_advance(made->crowd.scene, WORKLOAD_FRAME_MS / 1000.0));
    return trp_renderer_draw(made->crowd.renderer, made->views, made->view_count);
}

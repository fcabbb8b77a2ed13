// A screen of 160 x 90 in a window of any size. Space switches between whole and fitted scaling, P takes the turning
// sheep off the pixel grid and back, and the sheep under the pointer blushes.
#include <stdio.h>
#include <troupe/troupe.h>
#include <troupe/window.h>

static bool add_sheep(trp_scene *scene, trp_sheet *sheet) {
    trp_actor_desc sheep = trp_actor_desc_default();
    sheep.sheet = sheet;
    const trp_motion turning = {.spin = 0.5F};
    bool ok = true;
    for (int index = 0; ok && index < 3; index++) {
        trp_actor actor = {0};
        sheep.position = (trp_vec2){80 * (float)index, 45};
        ok = trp_actor_create(scene, &sheep, &actor) == TRP_OK && trp_actor_set_motion(scene, actor, turning) == TRP_OK;
    }
    return ok;
}

static bool follow_keys(const trp_window *window) {
    trp_renderer *renderer = trp_window_renderer(window);
    trp_logical_screen logical = trp_renderer_logical_screen(renderer);
    if (trp_window_key_pressed(window, TRP_KEY_SPACE)) {
        logical.scaling = logical.scaling == TRP_SCALING_FIT ? TRP_SCALING_WHOLE : TRP_SCALING_FIT;
    }
    logical.pixelated ^= trp_window_key_pressed(window, TRP_KEY_P);
    return trp_renderer_set_logical_screen(renderer, &logical) == TRP_OK;
}

static bool tint(trp_scene *scene, trp_actor actor, trp_rgb color) {
    return actor.id == 0 || trp_actor_set_tint(scene, actor, color) == TRP_OK;
}

static bool follow_pointer(const trp_window *window, trp_scene *scene, trp_hit *hit) {
    const trp_vec2 pointer = trp_window_pointer(window).position;
    return tint(scene, hit->actor, (trp_rgb){255, 255, 255}) &&
           trp_view_pick(&(trp_view){.scene = scene}, pointer, TRP_PICK_PIXEL, hit) == TRP_OK &&
           tint(scene, hit->actor, (trp_rgb){255, 128, 160});
}

int main(void) {
    const trp_window_desc desc = {
        .renderer = {.size = {900, 600},
                     .logical = {.size = {160, 90}, .scaling = TRP_SCALING_WHOLE, .pixelated = true}},
    };
    const trp_scene_desc meadow = {.background = {112, 176, 92, 255}};
    trp_sheet *sheet = NULL;
    trp_window *window = NULL;
    trp_scene *scene = NULL;
    trp_hit hit = {0};
    bool ok = trp_sheet_load("samples/art/sheep.json", NULL, &sheet) == TRP_OK &&
              trp_window_create(&desc, &window) == TRP_OK &&
              trp_scene_create(trp_window_renderer(window), &meadow, &scene) == TRP_OK && add_sheep(scene, sheet);
    while (ok && trp_window_poll(window) && !trp_window_key_pressed(window, TRP_KEY_ESCAPE)) {
        ok = follow_keys(window) && follow_pointer(window, scene, &hit) &&
             trp_scene_advance(scene, trp_window_elapsed(window)) == TRP_OK && trp_scene_draw(scene) == TRP_OK;
    }
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_sheet_release(sheet);
    trp_window_destroy(window);
    return ok ? 0 : 1;
}

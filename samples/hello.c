#include <stdio.h>
#include <troupe/troupe.h>
#include <troupe/window.h>

int main(void) {
    trp_window *window = NULL;
    trp_scene *scene = NULL;
    const trp_scene_desc meadow = {.background = {112, 176, 92, 255}};
    trp_actor_desc hero = trp_actor_desc_default();
    hero.clip = "walk";
    hero.position = (trp_vec2){640, 440};
    hero.scale = (trp_vec2){8, 8};

    bool ok = trp_sheet_load("samples/art/hero.json", NULL, &hero.sheet) == TRP_OK &&
              trp_window_create(NULL, &window) == TRP_OK &&
              trp_scene_create(trp_window_renderer(window), &meadow, &scene) == TRP_OK &&
              trp_actor_create(scene, &hero, NULL) == TRP_OK && trp_scene_wait(scene, 10) == TRP_OK;
    while (ok && trp_window_poll(window)) {
        ok = trp_scene_advance(scene, trp_window_elapsed(window)) == TRP_OK && trp_scene_draw(scene) == TRP_OK;
    }
    fprintf(stderr, "%s\n", ok ? "Goodbye." : trp_error_message());
    trp_sheet_release(hero.sheet);
    trp_window_destroy(window);
    return ok ? 0 : 1;
}

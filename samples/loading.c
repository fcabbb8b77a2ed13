// A loading screen: one scene shows a progress bar while another's images load off the frame, then gives way to it.
#include <stdio.h>
#include <troupe/troupe.h>
#include <troupe/window.h>

static const char *const sheet_urls[] = {"samples/art/hero.json", "samples/art/fox.json", "samples/art/sheep.json"};
enum { SHEET_COUNT = sizeof sheet_urls / sizeof *sheet_urls, BAR_WIDTH = 600, BAR_HEIGHT = 16 };

// The bar is one pixel from memory, stretched.
static bool make_screen(trp_renderer *renderer, trp_scene **screen, trp_actor *bar) {
    const trp_image_desc gold = {.url = "bar", .pixels = {(const uint8_t[]){255, 224, 112, 255}, 1, 1}};
    trp_actor_desc desc = trp_actor_desc_default();
    desc.position = (trp_vec2){340, 352};
    desc.has_pivot = true;
    desc.pivot = (trp_vec2){0, 0};
    return trp_scene_create(renderer, &(trp_scene_desc){.background = {36, 28, 60, 255}}, screen) == TRP_OK &&
           trp_image_acquire(renderer, &gold, &desc.source.image) == TRP_OK &&
           trp_actor_create(*screen, &desc, bar) == TRP_OK &&
           trp_image_release(renderer, desc.source.image) == TRP_OK && trp_scene_wait(*screen, 10) == TRP_OK;
}

// Creating an actor starts its images loading, whether or not its scene is being drawn.
static bool preload_level(trp_renderer *renderer, trp_scene **level) {
    bool ok = trp_scene_create(renderer, &(trp_scene_desc){.background = {112, 176, 92, 255}}, level) == TRP_OK;
    for (int index = 0; ok && index < SHEET_COUNT; index++) {
        trp_actor_desc desc = trp_actor_desc_default();
        desc.position = (trp_vec2){880 - 240 * (float)index, 440};
        desc.scale = (trp_vec2){8, 8};
        ok = trp_sheet_load(sheet_urls[index], NULL, &desc.sheet) == TRP_OK &&
             trp_actor_create(*level, &desc, NULL) == TRP_OK;
        trp_sheet_release(desc.sheet);
    }
    return ok;
}

static bool stays_open(trp_window *window) {
    return trp_window_poll(window) && !trp_window_key_pressed(window, TRP_KEY_ESCAPE);
}

static bool run(trp_window *window) {
    trp_scene *screen = NULL;
    trp_scene *level = NULL;
    trp_actor bar = {0};
    bool ok =
        make_screen(trp_window_renderer(window), &screen, &bar) && preload_level(trp_window_renderer(window), &level);

    while (ok && stays_open(window)) {
        if (screen == NULL) {
            ok = trp_scene_advance(level, trp_window_elapsed(window)) == TRP_OK && trp_scene_draw(level) == TRP_OK;
            continue;
        }
        const trp_progress progress = trp_scene_progress(level);
        const trp_vec2 size = {BAR_WIDTH * (float)progress.ready / (float)progress.total, BAR_HEIGHT};
        ok = trp_actor_set_size(screen, bar, size, TRP_FIT_STRETCH) == TRP_OK && trp_scene_draw(screen) == TRP_OK;
        if (ok && progress.ready + progress.failed == progress.total) {
            printf("Loaded %zu of %zu images\n", progress.ready, progress.total);
            trp_scene_destroy(screen);
            screen = NULL;
            // With nothing left to wait for, this only fetches the reason for a failure.
            ok = trp_scene_wait(level, 0) == TRP_OK;
        }
    }
    return ok;
}

int main(void) {
    trp_window *window = NULL;
    const bool ok = trp_window_create(&(trp_window_desc){.title = "Loading"}, &window) == TRP_OK && run(window);
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_window_destroy(window);
    return ok ? 0 : 1;
}

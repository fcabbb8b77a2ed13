// The immediate list: the program keeps its own objects, and submits a sprite for each on every frame. It draws one
// second of them circling, and saves the last frame as a PNG.
#include <math.h>
#include <stdio.h>
#include <troupe/troupe.h>

enum { RUNNERS = 12, FRAMES = 60 };

static bool submit_runners(trp_scene *scene, trp_sheet *sheet, float seconds) {
    trp_sprite sprites[RUNNERS];
    for (uint32_t index = 0; index < RUNNERS; index++) {
        const float angle = seconds + 6.2832F * (float)index / RUNNERS;
        sprites[index] = trp_sprite_default();
        sprites[index].source = (trp_source){.sheet = sheet, .index = ((uint32_t)(seconds * 8) + index) % 4};
        sprites[index].position = (trp_vec2){240 + 180 * cosf(angle), 180 + 90 * sinf(angle)};
        sprites[index].scale = (trp_vec2){sinf(angle) > 0 ? -3 : 3, 3};
        sprites[index].depth = sinf(angle);
    }
    return trp_scene_submit(scene, sprites, 0, RUNNERS) == TRP_OK;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("Usage: immediate OUT.png\n", stderr);
        return 2;
    }
    trp_sheet *sheet = NULL;
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    trp_picture picture = {0};
    bool ok = trp_sheet_load("samples/art/fox.json", NULL, &sheet) == TRP_OK &&
              trp_renderer_create(&(trp_renderer_desc){.size = {480, 320}}, &renderer) == TRP_OK &&
              trp_scene_create(renderer, &(trp_scene_desc){.background = {112, 176, 92, 255}}, &scene) == TRP_OK;
    for (int frame = 0; ok && frame < FRAMES; frame++) {
        ok = submit_runners(scene, sheet, (float)frame / FRAMES) && trp_scene_draw(scene) == TRP_OK;
    }
    ok = ok && trp_scene_wait(scene, INFINITY) == TRP_OK &&
         trp_scene_capture(scene, (trp_size){0}, &picture) == TRP_OK &&
         trp_picture_save(&picture, arguments[1]) == TRP_OK;
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_picture_destroy(&picture);
    trp_renderer_destroy(renderer);
    trp_sheet_release(sheet);
    return ok ? 0 : 1;
}

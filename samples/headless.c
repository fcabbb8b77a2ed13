// Draws with no window or display: a row of sheep, each further into its hop, saved as a PNG.
#include <math.h>
#include <stdio.h>
#include <troupe/troupe.h>

enum { SHEEP = 6, SPACING = 96 };

static bool add_flock(trp_scene *scene, trp_sheet *sheet) {
    trp_actor_desc flock[SHEEP];
    for (int index = 0; index < SHEEP; index++) {
        flock[index] = trp_actor_desc_default();
        flock[index].sheet = sheet;
        flock[index].clip = "hop";
        flock[index].offset = 0.1 * index + 0.05;
        flock[index].position = (trp_vec2){SPACING * ((float)index + 0.5F), 104};
        flock[index].scale = (trp_vec2){4, 4};
        flock[index].tint = (trp_rgb){255, (uint8_t)(255 - 16 * index), (uint8_t)(255 - 8 * index)};
    }
    return trp_actors_create(scene, flock, 0, SHEEP, NULL) == TRP_OK;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("Usage: headless OUT.png\n", stderr);
        return 2;
    }
    trp_sheet *sheet = NULL;
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    trp_picture picture = {0};

    // Drawing waits for no image, so a picture that must be whole waits for the scene first.
    const bool ok = trp_sheet_load("samples/art/sheep.json", NULL, &sheet) == TRP_OK &&
                    trp_renderer_create(NULL, &renderer) == TRP_OK &&
                    trp_scene_create(renderer, NULL, &scene) == TRP_OK && add_flock(scene, sheet) &&
                    trp_scene_wait(scene, INFINITY) == TRP_OK &&
                    trp_scene_capture(scene, (trp_size){SHEEP * SPACING, 128}, &picture) == TRP_OK &&
                    trp_picture_save(&picture, arguments[1]) == TRP_OK;
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_picture_destroy(&picture);
    trp_renderer_destroy(renderer);
    trp_sheet_release(sheet);
    return ok ? 0 : 1;
}

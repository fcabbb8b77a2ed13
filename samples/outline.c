// An effect: of three foxes in a y-sorted layer, the one in the middle is outlined. Saves a PNG.
#include "outline_effect.h" // The build makes it from outline.glsl.
#include <math.h>
#include <stdio.h>
#include <troupe/troupe.h>

static bool add_outlined_layer(trp_renderer *renderer, trp_scene *scene, trp_layer *layer) {
    const trp_effect_desc outline = {
        .glsl = outline_glsl, .spirv = {outline_spirv, sizeof outline_spirv}, .margin = 1, .name = "outline.glsl"};
    trp_layer_desc desc = trp_layer_desc_default();
    desc.y_sorted = true;
    return trp_effect_create(renderer, &outline, &desc.effect) == TRP_OK &&
           trp_layer_create(scene, &desc, layer) == TRP_OK;
}

static bool add_foxes(trp_scene *scene, trp_sheet *sheet, trp_layer outlined) {
    trp_actor_desc foxes[3];
    for (int index = 0; index < 3; index++) {
        foxes[index] = trp_actor_desc_default();
        foxes[index].sheet = sheet;
        foxes[index].position = (trp_vec2){(float)(80 + 160 * index), 120};
        foxes[index].scale = (trp_vec2){5, 5};
        foxes[index].layer = outlined;
    }
    trp_actor actors[3];
    const float yellow[TRP_ACTOR_PARAMETERS] = {1, 1, 0, 1};
    return trp_actors_create(scene, foxes, 0, 3, actors) == TRP_OK &&
           trp_actor_set_parameters(scene, actors[1], yellow) == TRP_OK;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("Usage: outline OUT.png\n", stderr);
        return 2;
    }
    trp_sheet *sheet = NULL;
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    trp_layer outlined = {0};
    trp_picture picture = {0};
    const bool ok = trp_sheet_load("samples/art/fox.json", NULL, &sheet) == TRP_OK &&
                    trp_renderer_create(NULL, &renderer) == TRP_OK &&
                    trp_scene_create(renderer, &(trp_scene_desc){.background = {40, 60, 80, 255}}, &scene) == TRP_OK &&
                    add_outlined_layer(renderer, scene, &outlined) && add_foxes(scene, sheet, outlined) &&
                    trp_scene_wait(scene, INFINITY) == TRP_OK &&
                    trp_scene_capture(scene, (trp_size){480, 160}, &picture) == TRP_OK &&
                    trp_picture_save(&picture, arguments[1]) == TRP_OK;
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_picture_destroy(&picture);
    trp_renderer_destroy(renderer);
    trp_sheet_release(sheet);
    return ok ? 0 : 1;
}

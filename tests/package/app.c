// A user's program, in the part of the language that C and C++ share. It draws a sprite with the backend that it is
// given, and checks the picture.
#include <stdio.h>
#include <string.h>
#include <troupe/troupe.h>

static const uint8_t orange[4] = {255, 128, 0, 255};

#ifdef WITH_EFFECT

#include "swap_effect.h"

static const uint8_t wanted[4] = {0, 128, 255, 255};

static bool add_layer(trp_renderer *renderer, trp_scene *scene, trp_layer *layer) {
    static trp_effect_desc swap;
    swap.glsl = swap_glsl;
    swap.spirv.data = swap_spirv;
    swap.spirv.size = sizeof swap_spirv;
    trp_layer_desc desc = trp_layer_desc_default();
    return trp_effect_create(renderer, &swap, &desc.effect) == TRP_OK &&
           trp_layer_create(scene, &desc, layer) == TRP_OK;
}

#else

static const uint8_t *const wanted = orange;

static bool add_layer(trp_renderer *renderer, trp_scene *scene, trp_layer *layer) {
    (void)renderer;
    const trp_layer_desc desc = trp_layer_desc_default();
    return trp_layer_create(scene, &desc, layer) == TRP_OK;
}

#endif

static bool add_sprite(trp_renderer *renderer, trp_scene *scene) {
    static trp_image_desc image;
    image.url = "orange";
    image.pixels.rgba = orange;
    image.pixels.width = image.pixels.height = 1;
    trp_actor_desc actor = trp_actor_desc_default();
    actor.scale.x = actor.scale.y = 16;
    return add_layer(renderer, scene, &actor.layer) &&
           trp_image_acquire(renderer, &image, &actor.source.image) == TRP_OK &&
           trp_actor_create(scene, &actor, NULL) == TRP_OK && trp_scene_wait(scene, 60) == TRP_OK;
}

int main(int count, char **arguments) {
    static trp_renderer_desc desc;
    desc.backend = count < 2 ? TRP_BACKEND_AUTO : strcmp(arguments[1], "gl") == 0 ? TRP_BACKEND_GL : TRP_BACKEND_VULKAN;
    const trp_size size = {2, 2};
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    static trp_picture picture;
    const bool drawn = trp_renderer_create(&desc, &renderer) == TRP_OK &&
                       trp_scene_create(renderer, NULL, &scene) == TRP_OK && add_sprite(renderer, scene) &&
                       trp_scene_capture(scene, size, &picture) == TRP_OK;
    const bool right = drawn && memcmp(picture.rgba, wanted, sizeof orange) == 0;
    printf("troupe %s, headers %d.%d.%d: %s\n", trp_version(), TRP_VERSION_MAJOR, TRP_VERSION_MINOR, TRP_VERSION_PATCH,
           !drawn  ? trp_error_message()
           : right ? "drawn"
                   : "wrong pixels");
    trp_picture_destroy(&picture);
    trp_renderer_destroy(renderer);
    return right ? 0 : 1;
}

// Prints a digest of each test scene's picture, and fails if the CPU's instruction sets disagree on one.
// tests/cross/run compares what it prints on two processors.
#include "cpu_backend/pictures.h"

#include <inttypes.h>
#include <stdio.h>

// FNV-1a. Returns 0 if the scene cannot be drawn.
static uint64_t digest_of(const conformance_scene *scene, uint32_t device) {
    trp_picture picture;
    if (draw_scene(scene, (trp_renderer_desc){TRP_BACKEND_CPU, true, device}, &picture) != TRP_OK) {
        fprintf(stderr, "%s: %s\n", scene->name, trp_error_message());
        return 0;
    }
    uint64_t digest = 0xcbf29ce484222325;
    for (size_t i = 0; i < (size_t)picture.width * (size_t)picture.height * 4; i++) {
        digest = (digest ^ picture.rgba[i]) * 0x100000001b3;
    }
    trp_picture_destroy(&picture);
    return digest;
}

int main(void) {
    trp_device_info best;
    size_t count = 0;
    bool agree = trp_backend_list_devices(TRP_BACKEND_CPU, &best, 1, &count) == TRP_OK;
    fprintf(stderr, "%s\n", agree ? best.name : trp_error_message());
    for (size_t i = 0; i < conformance_scene_count + large_scene_count; i++) {
        const conformance_scene *scene =
            i < conformance_scene_count ? &conformance_scenes[i] : &large_scenes[i - conformance_scene_count];
        const uint64_t digest = digest_of(scene, 0);
        printf("%016" PRIx64 " %s\n", digest, scene->name);
        for (uint32_t device = 1; device < count; device++) {
            agree &= digest != 0 && digest_of(scene, device) == digest;
        }
    }
    return agree ? 0 : 1;
}

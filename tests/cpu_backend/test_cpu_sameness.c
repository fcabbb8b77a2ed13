// The CPU backend has one picture for a scene, and that is close to OpenGL's.
#include "pictures.h"
#include "support/stage.h"

#include <stdlib.h>

static const conformance_scene *scene_at(size_t index) {
    return index < conformance_scene_count                       ? &conformance_scenes[index]
           : index < conformance_scene_count + large_scene_count ? &large_scenes[index - conformance_scene_count]
                                                                 : NULL;
}

static void plain_c_on_one_thread_with_no_occlusion_defines_every_picture(void **state) {
    (void)state;
    trp_device_info devices[8];
    size_t count = 0;
    assert_ok(trp_backend_list_devices(TRP_BACKEND_CPU, devices, COUNT_OF(devices), &count));
    assert_in_range(count, 2, COUNT_OF(devices));
    assert_contains(devices[count - 1].name, "plain C");
    for (size_t i = 0; scene_at(i) != NULL; i++) {
        trp_renderer_desc desc = {TRP_BACKEND_CPU, true, (uint32_t)count - 1, .occlusion = TRP_OCCLUSION_OFF,
                                  .threads = 1};
        trp_picture plain;
        assert_ok(draw_scene(scene_at(i), desc, &plain));
        for (uint32_t way = 0; way < 2 * count; way++) {
            trp_picture other;
            desc.device = way / 2;
            desc.occlusion = way % 2 == 0 ? TRP_OCCLUSION_ON : TRP_OCCLUSION_OFF;
            desc.threads = 1 + (way + (uint32_t)i) % 7;
            assert_ok(draw_scene(scene_at(i), desc, &other));
            if (picture_difference(&plain, &other) != 0) {
                fail_msg("%s differs on %s, with %u threads and occlusion %s", scene_at(i)->name,
                         devices[desc.device].name, desc.threads, way % 2 == 0 ? "on" : "off");
            }
            trp_picture_destroy(&other);
        }
        trp_picture_destroy(&plain);
    }
}

// Premultiplied, since a nearly clear pixel's colour means little.
static size_t count_far_apart(const trp_picture *first, const trp_picture *second) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)first->width * (size_t)first->height; i++) {
        count += oracle_distance(oracle_premultiply(first->rgba + 4 * i), oracle_premultiply(second->rgba + 4 * i)) > 3;
    }
    return count;
}

static void at_most_a_thousandth_of_the_pixels_are_over_3_levels_from_opengls(void **state) {
    (void)state;
    for (size_t i = 0; scene_at(i) != NULL; i++) {
        trp_picture cpu;
        trp_picture gl;
        assert_ok(draw_scene(scene_at(i), (trp_renderer_desc){TRP_BACKEND_CPU}, &cpu));
        assert_ok(draw_scene(scene_at(i), (trp_renderer_desc){TRP_BACKEND_GL}, &gl));
        const size_t area = (size_t)cpu.width * (size_t)cpu.height;
        const size_t count = count_far_apart(&cpu, &gl);
        if (count > area / 1000) {
            fail_msg("%s: %zu of %zu pixels", scene_at(i)->name, count, area);
        }
        trp_picture_destroy(&cpu);
        trp_picture_destroy(&gl);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_c_on_one_thread_with_no_occlusion_defines_every_picture),
        cmocka_unit_test(at_most_a_thousandth_of_the_pixels_are_over_3_levels_from_opengls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

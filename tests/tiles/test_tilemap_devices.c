// Tilemaps on a device that is lost, that sorts their layer, or that runs an effect on it.
#include "support/effects.h"
#include "support/rig.h"
#include "tiling.h"
#include <math.h>

static trp_tilemap start_with_tiles(rig *on, bool y_sorted) {
    rig_start(on);
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, plain_layer(0, y_sorted)));
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    scatter(on->scene, map, 300, 4, 0.2);
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    return map;
}

static void tiles_and_their_overview_outlive_the_device(void **state) {
    rig *on = *state;
    start_with_tiles(on, false);
    static const float zooms[] = {1, 0.125F};
    for (size_t i = 0; i < COUNT_OF(zooms); i++) {
        look_from(on->scene, 0, 0, zooms[i]);
        trp_picture before = rig_keep_picture(on);
        on->device.lost = true;
        assert_int_equal(picture_difference(&before, rig_capture(on)), 0);
        assert_int_equal(on->device.opens, i + 2);
        assert_in_range(count_near(&before, (trp_rect){0, 0, RIG_SIDE, RIG_SIDE}, (trp_rgba){0}), 0, RIG_SIDE * 40);
        trp_picture_destroy(&before);
    }
}

static void a_device_sorts_tiles_among_actors_as_the_host_does(void **state) {
    rig *on = *state;
    enum { VIEWS = 3 };
    static const float zooms[VIEWS] = {1, 0.125F, 2};
    trp_picture pictures[VIEWS];
    for (int by_device = 0; by_device < 2; by_device++) {
        on->desc.ordering = by_device ? TRP_ORDERING_DEVICE : TRP_ORDERING_HOST;
        on->desc.occlusion = TRP_OCCLUSION_OFF;
        on->desc.allocator = (trp_allocator){0};
        const trp_tilemap map = start_with_tiles(on, true);
        const trp_actor_desc walker = block_desc(BLUE, (trp_rect){30, 21, 40, 40});
        assert_ok(trp_actor_create(on->scene, &walker, NULL));
        for (int32_t i = 0; i < VIEWS; i++) {
            look_from(on->scene, (float)(10 * i), 0, zooms[i]);
            assert_ok(trp_tilemap_fill(on->scene, map, (trp_rect){10, 8 + i, 3, 1}, (trp_tile)i));
            if (by_device) {
                assert_int_equal(picture_difference(&pictures[i], rig_capture(on)), 0);
                assert_true(trp_renderer_frame_stats(on->renderer).device_ordered > 0);
                trp_picture_destroy(&pictures[i]);
            } else {
                pictures[i] = rig_keep_picture(on);
            }
        }
        rig_stop(on);
    }
}

static void an_effect_sees_each_tile_as_a_frame_from_afar_too(void **state) {
    static const char glsl[] = "vec4 effect(vec2 texel) { return vec4(texel.x < 4.0, 0.0, texel.x >= 4.0, 1.0); }";
    rig *on = *state;
    const trp_tilemap map = start_with_tiles(on, false);
    assert_ok(trp_tilemap_fill(on->scene, map, (trp_rect){0, 0, 300, 300}, 1));
    trp_layer_desc layer = trp_layer_desc_default();
    assert_ok(trp_effect_create(on->renderer, &(trp_effect_desc){glsl, compile_effect(glsl)}, &layer.effect));
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, &layer));
    look_from(on->scene, 0, 0, 0.125F);
    assert_int_equal(count_near(rig_capture(on), (trp_rect){0, 0, RIG_SIDE, RIG_SIDE}, RED), RIG_SIDE * RIG_SIDE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(tiles_and_their_overview_outlive_the_device),
        TEST_ON(TRP_BACKEND_VULKAN, a_device_sorts_tiles_among_actors_as_the_host_does, rig_set_up, rig_tear_down),
        RIG_DRIVERS(an_effect_sees_each_tile_as_a_frame_from_afar_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

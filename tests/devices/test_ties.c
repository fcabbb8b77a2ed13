// Edges that lie exactly on a pixel's centre, or on a texel's edge, where a device's last bit must decide nothing.
#include "support/rig.h"
#include <math.h>
#include <stdlib.h>

enum { ULPS = 3 };

static float nudged(float value, int ulps) {
    for (int i = 0; i < abs(ulps); i++) {
        value = nextafterf(value, ulps > 0 ? INFINITY : -INFINITY);
    }
    return value;
}

static void show_stretched(rig *on, const char *url, trp_rect frame, trp_box box) {
    trp_actor_desc desc = corner_desc((trp_source){.url = url, .rect = frame}, box.x, box.y);
    desc.fit = TRP_FIT_STRETCH;
    desc.size = (trp_vec2){box.width, box.height};
    assert_ok(trp_actor_create(on->scene, &desc, NULL));
}

static void start_afresh(rig *on) {
    trp_scene_destroy(on->scene);
    assert_ok(trp_scene_create(on->renderer, NULL, &on->scene));
}

// Each row stretches `texels` to another width, which is `ulps` off. A tie goes to the texel on the right.
static void check_rows(rig *on, int32_t texels, float left, int ulps) {
    start_afresh(on);
    const char *url = archive_pattern(&on->art, 0, (trp_size){64, 1});
    for (int32_t row = 0; row < RIG_SIDE - 8; row++) {
        show_stretched(on, url, (trp_rect){0, 0, texels, 1},
                       (trp_box){left, (float)row, nudged((float)row + 1, ulps), 1});
    }
    const trp_picture *picture = rig_capture(on);
    for (int32_t row = 0; row < RIG_SIDE - 8; row++) {
        for (int32_t x = 0; x < RIG_SIDE; x++) {
            const double along = (x + 0.5 + 1.0 / 64 - left) * texels / (row + 1);
            const bool inside = along > 0 && along < texels;
            assert_pixel(picture, x, row, inside ? archive_pixel(&on->art.files[0], (int32_t)along, 0) : CLEAR);
        }
    }
}

static void check_stretched_boxes(rig *on) {
    static const int32_t frames[] = {3, 7, 11, 13, 23, 41, 49};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        for (int ulps = -ULPS; ulps <= ULPS; ulps += ULPS) {
            check_rows(on, frames[i], 2, ulps);
            check_rows(on, frames[i], 2.5F, ulps);
        }
    }
}

static void a_stretched_box_is_the_same_whatever_its_last_bits(void **state) {
    check_stretched_boxes(rig_start(*state));
}

static void it_is_so_on_a_coarse_rasteriser_too(void **state) {
    rig *on = *state;
    on->device.subpixel_bits = 4;
    check_stretched_boxes(rig_start(on));
}

// Neither edge of the box is on a tie, but once they are rounded its middle is.
static void a_texel_edge_that_rounding_puts_on_a_centre_goes_to_the_right(void **state) {
    rig *on = rig_start(*state);
    for (int32_t texels = 2; texels < 30; texels += 4) {
        start_afresh(on);
        const char *url = archive_pattern(&on->art, 0, (trp_size){64, 1});
        for (int32_t row = 15; row < 60; row++) {
            show_stretched(on, url, (trp_rect){0, 0, texels, 1},
                           (trp_box){2.01F, (float)row, 2 * (float)row + 0.97F, 1});
        }
        const trp_picture *picture = rig_capture(on);
        for (int32_t row = 15; row < 60; row++) {
            assert_pixel(picture, 2 + row, row, archive_pixel(&on->art.files[0], texels / 2, 0));
        }
    }
}

static void snapping_rounds_a_half_down_whatever_its_last_bits(void **state) {
    rig *on = rig_start(*state);
    for (int ulps = -ULPS; ulps <= ULPS; ulps++) {
        start_afresh(on);
        assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.zoom = 1, .snap = true}));
        const trp_actor_desc desc = corner_desc((trp_source){.url = archive_pattern(&on->art, 0, (trp_size){5, 5})},
                                                nudged(70.5F, ulps), nudged(9.5F, ulps));
        assert_ok(trp_actor_create(on->scene, &desc, NULL));
        assert_art(rig_capture(on), &on->art.files[0], 70, 9);
    }
}

static void a_sprite_that_turns_with_the_camera_is_snapped(void **state) {
    rig *on = rig_start(*state);
    for (int turn = 1; turn < 40; turn++) {
        start_afresh(on);
        const float radians = (float)turn / 7;
        const trp_camera camera = {.anchor = {0.503F, 0.503F}, .zoom = 1, .rotation = radians, .snap = true};
        assert_ok(trp_scene_set_camera(on->scene, &camera));
        trp_actor_desc desc = corner_desc((trp_source){.url = archive_pattern(&on->art, 0, (trp_size){5, 5})}, 0, 0);
        desc.rotation = nudged(radians, turn % 3 - 1);
        desc.filter = TRP_FILTER_LINEAR;
        assert_ok(trp_actor_create(on->scene, &desc, NULL));
        assert_art(rig_capture(on), &on->art.files[0], 64, 64);
    }
}

// The edges of its four texels run through pixel centres, which go to what lies on their right.
static void the_diagonals_of_a_sprite_at_45_degrees_are_the_same_whatever_its_last_bits(void **state) {
    rig *on = rig_start(*state);
    for (int ulps = -ULPS; ulps <= ULPS; ulps++) {
        start_afresh(on);
        trp_actor_desc desc = corner_desc((trp_source){.url = archive_pattern(&on->art, 0, (trp_size){2, 2})}, 64, 64);
        desc.pivot = (trp_vec2){0.5F, 0.5F};
        desc.scale = (trp_vec2){40, 40};
        desc.rotation = nudged(atanf(1), ulps);
        assert_ok(trp_actor_create(on->scene, &desc, NULL));
        const trp_picture *picture = rig_capture(on);
        for (int32_t step = 0; step < 25; step++) {
            assert_pixel(picture, 64 + step, 64 + step, archive_pixel(&on->art.files[0], 1, 0));
            assert_pixel(picture, 64 + step, 63 - step, archive_pixel(&on->art.files[0], 1, 0));
            assert_pixel(picture, 63 - step, 64 + step, archive_pixel(&on->art.files[0], 1, 1));
            assert_pixel(picture, 63 - step, 63 - step, archive_pixel(&on->art.files[0], 0, 0));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(a_stretched_box_is_the_same_whatever_its_last_bits),
        RIG_EACH(it_is_so_on_a_coarse_rasteriser_too),
        RIG_EACH(a_texel_edge_that_rounding_puts_on_a_centre_goes_to_the_right),
        RIG_EACH(snapping_rounds_a_half_down_whatever_its_last_bits),
        RIG_EACH(a_sprite_that_turns_with_the_camera_is_snapped),
        RIG_EACH(the_diagonals_of_a_sprite_at_45_degrees_are_the_same_whatever_its_last_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

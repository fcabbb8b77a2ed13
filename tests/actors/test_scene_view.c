// The camera, content scale and captures.
#include "conformance/dice.h"
#include "support/props.h"

#include <math.h>
#include <string.h>

static void look(stage *on, trp_camera camera) {
    assert_ok(trp_scene_set_camera(on->scene, &camera));
}

static void capture_at(stage *on, trp_size size) {
    trp_picture_destroy(&on->picture);
    assert_ok(trp_scene_capture(on->scene, size, &on->picture));
    assert_int_equal(on->picture.width, size.width);
    assert_int_equal(on->picture.height, size.height);
}

static void the_cameras_position_shows_at_its_anchor_and_zoom_acts_about_it(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){1000, -500, 8, 4}));
    assert_covers(on, 0, 0, 0, 0);
    look(on, (trp_camera){.position = {990, -520}, .zoom = 1});
    assert_covers(on, 10, 20, 8, 4);
    look(on, (trp_camera){.position = {1002, -500}, .anchor = {0.5F, 0.25F}, .zoom = 3});
    assert_covers(on, 58, 32, 24, 12);
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){200, 40}, 1));
    assert_covers(on, 94, 10, 24, 12);
}

static void turning_the_camera_clockwise_turns_the_picture_anticlockwise(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){20, 0, 8, 4}));
    look(on, (trp_camera){.anchor = {0.5F, 0.5F}, .zoom = 1, .rotation = (float)M_PI_2});
    assert_covers(on, 64, 36, 4, 8);
}

static void zooming_far_from_the_origin_loses_no_precision(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){16000001, -16000001, 3, 1}));
    look(on, (trp_camera){.position = {16000000, -16000003}, .zoom = 7});
    assert_covers(on, 7, 14, 21, 7);
}

static void a_bad_camera_is_refused_and_the_old_one_stays(void **state) {
    stage *on = *state;
    const trp_camera defaults = trp_scene_camera(on->scene);
    assert_true(defaults.zoom == 1 && defaults.anchor.x == 0 && defaults.position.y == 0 && defaults.rotation == 0);
    assert_true(trp_camera_default().zoom == 1 && trp_camera_default().anchor.y == 0);
    look(on, (trp_camera){.position = {1, 2}, .anchor = {3, 4}, .zoom = 5, .rotation = 6});
    const trp_camera bad[] = {
        {.zoom = 0},
        {.zoom = -1},
        {.zoom = INFINITY},
        {.zoom = NAN},
        {.zoom = 1, .rotation = NAN},
        {.zoom = 1, .position = {0, INFINITY}},
        {.zoom = 1, .anchor = {NAN, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_fails(trp_scene_set_camera(on->scene, &bad[i]), TRP_ERROR_ARGUMENT, "");
    }
    const trp_camera kept = trp_scene_camera(on->scene);
    assert_true(kept.position.y == 2 && kept.anchor.x == 3 && kept.zoom == 5 && kept.rotation == 6);
}

static void content_scale_applies_at_the_renderers_size_and_not_to_a_size_in_pixels(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){10, 10, 20, 20}));
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){100, 80}, 2));
    const trp_vec2 screen = trp_renderer_screen_size(on->renderer);
    assert_true(screen.x == 50 && screen.y == 40);
    assert_covers(on, 20, 20, 40, 40);
    assert_int_equal(on->picture.width, 100);
    capture_at(on, (trp_size){100, 80});
    assert_pixel(&on->picture, 10, 10, RED);
    assert_pixel(&on->picture, 29, 29, RED);
    assert_pixel(&on->picture, 30, 30, CLEAR);
    assert_covers(on, 20, 20, 40, 40);
}

/// Scatters sprites over a strip, and compares one capture of it with captures of its parts.
static void check_strip(stage *on, trp_size size) {
    enum { PART = 4099 };
    const bool wide = size.width > size.height;
    dice rolls = {4};
    assert_ok(trp_scene_set_background(on->scene, BLUE));
    for (int32_t along = -5; along < size.width + size.height; along += 41) {
        const float across = (float)roll_whole(&rolls, -8, 4);
        trp_actor_desc desc =
            corner_desc((trp_source){.url = reel_path()}, wide ? (float)along : across, wide ? across : (float)along);
        desc.scale = wide ? (trp_vec2){2, 1} : (trp_vec2){1, 3};
        desc.opacity = 0.8F;
        add_actor(on, desc);
    }
    look(on, (trp_camera){.position = {(float)size.width, (float)size.height}, .anchor = {1, 1}, .zoom = 1});
    trp_picture whole;
    assert_ok(trp_scene_capture(on->scene, size, &whole));
    const trp_size part = wide ? (trp_size){PART, size.height} : (trp_size){size.width, PART};
    int sprite_pixels = 0;
    for (trp_point at = {0, 0}; at.x < size.width && at.y < size.height; *(wide ? &at.x : &at.y) += PART) {
        look(on, (trp_camera){.position = {(float)at.x, (float)at.y}, .zoom = 1});
        capture_at(on, part);
        for (int32_t y = 0; y < part.height && at.y + y < size.height; y++) {
            for (int32_t x = 0; x < part.width && at.x + x < size.width; x++) {
                const trp_rgba expected = pixel_at(&on->picture, x, y);
                const trp_rgba actual = pixel_at(&whole, at.x + x, at.y + y);
                assert_int_equal(memcmp(&expected, &actual, sizeof actual), 0);
                sprite_pixels += expected.g > 0;
            }
        }
    }
    trp_picture_destroy(&whole);
    assert_true(sprite_pixels > size.width * size.height / 2);
}

static void a_capture_wider_than_the_device_allows_equals_its_parts(void **state) {
    stage *on = *state;
    check_strip(on, (trp_size){trp_renderer_device(on->renderer)->max_image_side + 777, 7});
}

static void a_capture_taller_than_the_device_allows_equals_its_parts(void **state) {
    stage *on = *state;
    check_strip(on, (trp_size){7, trp_renderer_device(on->renderer)->max_image_side + 777});
}

static void a_capture_may_be_one_pixel_and_leaves_the_renderers_size(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){0, 0, 100, 3}));
    capture_at(on, (trp_size){1, 1});
    assert_pixel(&on->picture, 0, 0, RED);
    assert_covers(on, 0, 0, 100, 3);
    assert_int_equal(on->picture.height, 128);
}

static void a_capture_of_an_impossible_size_is_refused(void **state) {
    stage *on = *state;
    trp_picture picture = {0};
    assert_fails(trp_scene_capture(on->scene, (trp_size){-1, 8}, &picture), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_scene_capture(on->scene, (trp_size){8, 0}, &picture), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_scene_capture(on->scene, (trp_size){INT32_MAX, INT32_MAX}, &picture), TRP_ERROR_LIMIT, "");
    assert_null(picture.rgba);
}

static void scenes_of_one_renderer_do_not_meet(void **state) {
    stage *on = *state;
    stage other = {.backend = on->backend, .renderer = on->renderer};
    assert_ok(trp_scene_create(on->renderer, &(trp_scene_desc){.background = BLUE}, &other.scene));
    const trp_actor here = add_actor(on, player_desc(hero_sheet(), "walk"));
    const trp_actor there = add_actor(&other, player_desc(hero_sheet(), "run"));
    for (trp_frame_index i = 0; i < 3; i++) {
        assert_shows(on, here, 0);
        assert_shows(&other, there, 8 + i);
        advance_by(&other, 0.25);
    }
    assert_pixel(&on->picture, 9, 9, CLEAR);
    assert_pixel(&other.picture, 9, 9, BLUE);
    trp_picture_destroy(&other.picture);
    trp_scene_destroy(other.scene);
    assert_shows(on, here, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(the_cameras_position_shows_at_its_anchor_and_zoom_acts_about_it),
        ON_ONE(turning_the_camera_clockwise_turns_the_picture_anticlockwise),
        ON_EACH(zooming_far_from_the_origin_loses_no_precision),
        ON_NULL(a_bad_camera_is_refused_and_the_old_one_stays),
        ON_EACH(content_scale_applies_at_the_renderers_size_and_not_to_a_size_in_pixels),
        ON_EACH(a_capture_wider_than_the_device_allows_equals_its_parts),
        ON_EACH(a_capture_taller_than_the_device_allows_equals_its_parts),
        ON_EACH(a_capture_may_be_one_pixel_and_leaves_the_renderers_size),
        ON_NULL(a_capture_of_an_impossible_size_is_refused),
        ON_EACH(scenes_of_one_renderer_do_not_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

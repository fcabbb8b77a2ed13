// Render targets, and reading them back.
#include "conformance/random_scene.h"
#include "support/rig.h"
#include <math.h>

static trp_image make_target(trp_renderer *renderer, trp_target_desc desc) {
    trp_image target = {0};
    assert_ok(trp_image_create_target(renderer, &desc, &target));
    return target;
}

static void draw_into(trp_renderer *renderer, trp_image target, trp_scene *scene) {
    assert_ok(trp_scene_wait(scene, INFINITY));
    assert_ok(trp_renderer_draw_into(renderer, target, &(trp_view){.scene = scene}, 1));
}

static void fill(trp_renderer *renderer, trp_image target, trp_rgba color) {
    trp_scene *scene = NULL;
    assert_ok(trp_scene_create(renderer, &(trp_scene_desc){.background = color}, &scene));
    draw_into(renderer, target, scene);
    trp_scene_destroy(scene);
}

static trp_picture collect(trp_renderer *renderer, trp_readback readback) {
    trp_picture picture = {0};
    assert_ok(trp_readback_wait(renderer, readback, INFINITY, &picture));
    assert_ok(trp_readback_destroy(renderer, readback));
    return picture;
}

static trp_picture read_back(trp_renderer *renderer, trp_image target) {
    trp_readback readback = {0};
    assert_ok(trp_readback_create(renderer, target, &readback));
    return collect(renderer, readback);
}

static void a_target_holds_and_shows_what_a_capture_would(void **state) {
    stage *on = *state;
    random_scene *made = NULL;
    assert_ok(random_scene_create(on->renderer, &(scene_recipe){USE_HOLES | USE_TRANSLUCENCY, 2, 60, {128, 128}, 1}, 7,
                                  &made));
    trp_scene *scene = random_scene_handle(made);
    const trp_image target = make_target(on->renderer, (trp_target_desc){.size = {128, 128}});
    draw_into(on->renderer, target, scene);
    trp_picture captured = {0};
    assert_ok(trp_scene_capture(scene, (trp_size){0}, &captured));
    oracle_canvas expected;
    assert_ok(random_scene_expect(made, &(trp_view){scene}, 1, &specified_tolerance, &expected));
    assert_true(oracle_judge(&expected, &captured).covered > 500);
    oracle_canvas_destroy(&expected);
    random_scene_destroy(made);

    trp_picture copied = read_back(on->renderer, target);
    assert_int_equal(picture_difference(&copied, &captured), 0);
    add_actor(on, corner_desc((trp_source){.image = target}, 0, 0));
    assert_ok(trp_image_release(on->renderer, target));
    assert_looks_like(on, &captured);
    trp_picture_destroy(&copied);
    trp_picture_destroy(&captured);
}

static void a_new_target_is_transparent_and_sheets_can_crop_it_by_url(void **state) {
    stage *on = *state;
    const trp_actor_desc corner = corner_desc((trp_source){.url = "screen:/tv", .cell = {4, 4}, .index = 3}, 20, 30);
    assert_ok(trp_actor_create(on->scene, &corner, NULL));
    const trp_image target = make_target(on->renderer, (trp_target_desc){{8, 8}, "screen:/tv"});
    assert_covers(on, 0, 0, 0, 0);

    trp_scene *show = NULL;
    const trp_actor_desc block = block_desc(RED, (trp_rect){5, 6, 3, 2});
    assert_ok(trp_scene_create(on->renderer, NULL, &show));
    assert_ok(trp_actor_create(show, &block, NULL));
    draw_into(on->renderer, target, show);
    assert_covers(on, 21, 32, 3, 2);
    trp_scene_destroy(show);
    assert_ok(trp_image_release(on->renderer, target));
}

static void only_an_accumulating_target_keeps_what_it_held(void **state) {
    stage *on = *state;
    const trp_actor brush = add_actor(on, block_desc(RED, (trp_rect){0, 0, 2, 2}));
    for (int keeps = 0; keeps < 2; keeps++) {
        const trp_image target = make_target(on->renderer, (trp_target_desc){{8, 2}, .accumulates = keeps});
        for (int x = 0; x <= 4; x += 4) {
            assert_ok(trp_actor_set_position(on->scene, brush, (trp_vec2){(float)x, 0}));
            draw_into(on->renderer, target, on->scene);
        }
        trp_picture picture = read_back(on->renderer, target);
        assert_pixel(&picture, 0, 0, keeps ? RED : CLEAR);
        assert_pixel(&picture, 2, 0, CLEAR);
        assert_pixel(&picture, 4, 0, RED);
        trp_picture_destroy(&picture);
        assert_ok(trp_image_release(on->renderer, target));
    }
}

static void a_sprite_that_shows_the_target_is_left_out_of_it(void **state) {
    stage *on = *state;
    const trp_image target = make_target(on->renderer, (trp_target_desc){.size = {16, 16}});
    fill(on->renderer, target, BLUE);
    add_actor(on, corner_desc((trp_source){.image = target}, 1, 1));
    add_actor(on, block_desc(RED, (trp_rect){0, 0, 4, 4}));
    add_actor(on, corner_desc((trp_source){.image = target}, 8, 8));
    add_actor(on, block_desc(GREEN, (trp_rect){2, 2, 4, 4}));
    for (int frame = 0; frame < 2; frame++) {
        draw_into(on->renderer, target, on->scene);
        assert_int_equal(trp_renderer_frame_stats(on->renderer).drawn, 2);
        trp_picture picture = read_back(on->renderer, target);
        check_covers(&picture, (trp_rect){0, 0, 6, 6}, __FILE__, __LINE__);
        trp_picture_destroy(&picture);
        assert_pixel(stage_capture(on), 8, 8, RED);
        assert_pixel(&on->picture, 13, 13, GREEN);
    }
    assert_ok(trp_image_release(on->renderer, target));
}

static void a_target_hides_nothing_and_is_picked_by_its_box(void **state) {
    rig *on = *state;
    on->desc.occlusion = TRP_OCCLUSION_ON;
    rig_start(on);
    const trp_actor_desc block = block_desc(RED, (trp_rect){2, 2, 4, 4});
    assert_ok(trp_actor_create(on->scene, &block, NULL));
    for (int32_t side = 16; side <= 80; side += 64) {
        const trp_image target = make_target(on->renderer, (trp_target_desc){.size = {side, side}});
        const trp_actor glass = rig_show(on, (trp_source){.image = target}, 0, 0);
        assert_pixel(rig_capture(on), 3, 3, RED);
        trp_hit hit = {0};
        assert_ok(trp_view_pick(&(trp_view){.scene = on->scene}, (trp_vec2){3, 3}, TRP_PICK_PIXEL, &hit));
        assert_int_equal(hit.actor.id, glass.id);
    }
}

static void a_readback_is_of_the_moment_it_began_and_stalls_no_frame(void **state) {
    rig *on = rig_start(*state);
    const trp_rgba colors[] = {RED, GREEN, BLUE, {255, 0, 0, 128}};
    const trp_image target = make_target(on->renderer, (trp_target_desc){.size = {5, 3}});
    trp_readback readbacks[COUNT_OF(colors)];
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        fill(on->renderer, target, colors[i]);
        assert_ok(trp_readback_create(on->renderer, target, &readbacks[i]));
        assert_ok(trp_scene_draw(on->scene));
    }
    assert_ok(trp_image_release(on->renderer, target));
    trp_picture picture = {0};
    const trp_result polled = trp_readback_wait(on->renderer, readbacks[3], 0, &picture);
    assert_true(polled == TRP_OK || polled == TRP_ERROR_TIMEOUT);
    trp_picture_destroy(&picture);
    assert_int_equal(on->device.waits, 0);
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        picture = collect(on->renderer, readbacks[i]);
        assert_pixel(&picture, 4, 2, colors[i]);
        trp_picture_destroy(&picture);
    }
    assert_fails(trp_readback_wait(on->renderer, readbacks[0], 0, &picture), TRP_ERROR_DISPOSED, "readback");
    assert_fails(trp_readback_destroy(on->renderer, readbacks[0]), TRP_ERROR_DISPOSED, "readback");
    assert_empties(on);
}

static void a_lost_device_clears_targets_and_fails_readbacks(void **state) {
    rig *on = rig_start(*state);
    const trp_image target = make_target(on->renderer, (trp_target_desc){.size = {4, 4}});
    rig_show(on, (trp_source){.image = target}, 0, 0);
    fill(on->renderer, target, RED);
    trp_readback readback = {0};
    assert_ok(trp_readback_create(on->renderer, target, &readback));
    on->device.lost = true;
    assert_pixel(rig_capture(on), 1, 1, CLEAR);
    assert_fails(trp_readback_wait(on->renderer, readback, 0, &on->picture), TRP_ERROR_DEVICE_LOST, "lost");
    on->device.lost = true;
    fill(on->renderer, target, GREEN);
    assert_pixel(rig_capture(on), 1, 1, GREEN);
}

static void a_target_counts_against_the_budget_and_is_never_kept_warm(void **state) {
    rig *on = *state;
    on->desc.cache.gpu_budget = on->desc.cache.keep_warm_bytes = (size_t)64 * 64 * 4;
    rig_start(on);
    trp_image target = {0};
    assert_fails(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {64, 65}}, &target), TRP_ERROR_LIMIT,
                 "gpu_budget");
    target = make_target(on->renderer, (trp_target_desc){.size = {64, 64}});
    assert_int_equal(rig_stats(on).gpu_bytes, on->device.bytes);
    assert_int_equal(rig_info(on, target).bytes, on->desc.cache.gpu_budget);
    assert_ok(trp_image_release(on->renderer, target));
    assert_empties(on);
}

static void a_target_is_within_the_limits_of_an_image_and_of_the_device(void **state) {
    rig *on = *state;
    on->desc.limits.image_side = 200;
    on->device.max_target_side = 300;
    rig_start(on);
    trp_image target = make_target(on->renderer, (trp_target_desc){.size = {200, 1}});
    assert_fails(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {201, 1}}, &target), TRP_ERROR_LIMIT,
                 "image_side");
    assert_fails(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {1, 301}}, &target), TRP_ERROR_LIMIT,
                 "device's limit of 300");
    assert_fails(trp_image_create_target(on->renderer, &(trp_target_desc){0}, &target), TRP_ERROR_ARGUMENT, "0 x 0");
}

static void targets_and_ordinary_images_do_not_stand_in_for_each_other(void **state) {
    rig *on = rig_start(*state);
    trp_renderer *renderer = on->renderer;
    const trp_pixels dot = {(const uint8_t[]){1, 2, 3, 4}, 1, 1};
    const trp_target_desc desc = {{4, 4}, "screen:/tv"};
    trp_image target = make_target(renderer, desc);
    assert_fails(trp_image_reload(renderer, target), TRP_ERROR_UNSUPPORTED, "is a target");
    assert_fails(trp_image_update(renderer, target, (trp_point){0}, &dot), TRP_ERROR_UNSUPPORTED, "is a target");
    assert_fails(trp_image_acquire(renderer, &(trp_image_desc){desc.url, .pixels = dot}, &target),
                 TRP_ERROR_UNSUPPORTED, "is a target");
    assert_int_equal(rig_stats(on).pages, 1);
    assert_ok(trp_renderer_capture_page(renderer, 0, &on->picture));
    assert_pixel(&on->picture, 3, 3, CLEAR);

    const trp_image file = rig_acquire(on, solid_path(RED, 4, 4));
    assert_ok(trp_image_wait(renderer, file, INFINITY));
    assert_fails(trp_renderer_draw_into(renderer, file, &(trp_view){.scene = on->scene}, 1), TRP_ERROR_ARGUMENT,
                 "is not a target");
    assert_fails(trp_image_create_target(renderer, &(trp_target_desc){{4, 4}, rig_info(on, file).url}, &target),
                 TRP_ERROR_ARGUMENT, "already names an image");
    assert_fails(trp_readback_create(renderer, file, &(trp_readback){0}), TRP_ERROR_ARGUMENT, "is not a target");
}

static void another_target_under_the_same_url_takes_its_place_for_all_that_use_it(void **state) {
    rig *on = rig_start(*state);
    const trp_image first = make_target(on->renderer, (trp_target_desc){.size = {4, 4}});
    rig_show(on, (trp_source){.image = first}, 0, 0);
    fill(on->renderer, first, RED);
    check_covers(rig_capture(on), (trp_rect){0, 0, 4, 4}, __FILE__, __LINE__);
    const trp_image second = make_target(on->renderer, (trp_target_desc){{9, 2}, rig_info(on, first).url});
    assert_ok(trp_image_release(on->renderer, second));
    fill(on->renderer, first, GREEN);
    check_covers(rig_capture(on), (trp_rect){0, 0, 9, 2}, __FILE__, __LINE__);
    assert_pixel(&on->picture, 0, 0, GREEN);
    assert_int_equal(rig_stats(on).page_bytes, 9 * 2 * 4);
}

static void a_scene_keeps_a_list_for_each_target_and_run_of_layers(void **state) {
    rig *on = rig_start(*state);
    enum { RUNS = 12 };
    trp_view views[RUNS];
    for (int32_t order = 0; order < RUNS; order++) {
        trp_actor_desc block = block_desc(RED, (trp_rect){order, 0, 4, 4});
        assert_ok(trp_layer_create(on->scene, plain_layer(-order, false), &block.layer));
        assert_ok(trp_actor_create(on->scene, &block, NULL));
        views[order] = (trp_view){on->scene, .has_orders = true, .first_order = -order, .last_order = -order};
    }
    const trp_image target = make_target(on->renderer, (trp_target_desc){.size = {4, 4}});
    size_t uploaded = 0;
    for (int frame = 0; frame < 3; frame++) {
        uploaded = 0;
        for (size_t i = 0; i < (size_t)2 * RUNS; i++) {
            assert_ok(i < RUNS ? trp_renderer_draw(on->renderer, &views[i], 1)
                               : trp_renderer_draw_into(on->renderer, target, &views[i - RUNS], 1));
            uploaded += trp_renderer_frame_stats(on->renderer).upload_bytes;
        }
    }
    assert_int_equal(uploaded, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(a_target_holds_and_shows_what_a_capture_would),
        ON_EACH(a_new_target_is_transparent_and_sheets_can_crop_it_by_url),
        ON_EACH(only_an_accumulating_target_keeps_what_it_held),
        ON_EACH(a_sprite_that_shows_the_target_is_left_out_of_it),
        RIG_EACH(a_target_hides_nothing_and_is_picked_by_its_box),
        RIG_EACH(a_readback_is_of_the_moment_it_began_and_stalls_no_frame),
        RIG_NULL(a_readback_is_of_the_moment_it_began_and_stalls_no_frame),
        RIG_EACH(a_lost_device_clears_targets_and_fails_readbacks),
        RIG_NULL(a_target_counts_against_the_budget_and_is_never_kept_warm),
        RIG_NULL(a_target_is_within_the_limits_of_an_image_and_of_the_device),
        RIG_NULL(targets_and_ordinary_images_do_not_stand_in_for_each_other),
        RIG_EACH(another_target_under_the_same_url_takes_its_place_for_all_that_use_it),
        RIG_NULL(a_scene_keeps_a_list_for_each_target_and_run_of_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

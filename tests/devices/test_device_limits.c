// A scene or a picture that outgrows the device is split, and comes out the same.
#include "support/troop.h"
#include <math.h>

enum { TROOP = 1500 };

// Two frames, between which actors move, go and animate.
static void take_pictures(rig *on, bool in_order, trp_picture pictures[2]) {
    static trp_actor actors[TROOP];
    add_troop(rig_start(on), TROOP, in_order, actors);
    pictures[0] = rig_keep_picture(on);
    for (size_t i = 0; i < TROOP; i += 7) {
        assert_ok(i % 2 == 0 ? trp_actor_destroy(on->scene, actors[i])
                             : trp_actor_set_position(on->scene, actors[i], (trp_vec2){(float)(i % 120), 60}));
    }
    assert_ok(trp_scene_advance(on->scene, 0.3));
    pictures[1] = rig_keep_picture(on);
}

static void check_same(trp_picture *first, trp_picture *second) {
    assert_int_equal(picture_difference(first, second), 0);
    trp_picture_destroy(first);
    trp_picture_destroy(second);
}

static void a_scene_past_the_buffer_limit_draws_the_same(void **state) {
    rig *on = *state;
    on->desc.allocator = (trp_allocator){0};
    on->desc.occlusion = TRP_OCCLUSION_OFF;
    for (int in_order = 0; in_order < 2; in_order++) {
        trp_picture pictures[2][2];
        size_t draw_calls[2];
        for (size_t limited = 0; limited < 2; limited++) {
            on->device.max_buffer_texels = limited ? 512 : 0;
            take_pictures(on, in_order, pictures[limited]);
            draw_calls[limited] = trp_renderer_frame_stats(on->renderer).draw_calls;
            rig_stop(on);
        }
        // One call for each buffer's worth of places, gaps included, whatever the order.
        assert_in_range(draw_calls[1], draw_calls[0] + 1, draw_calls[0] + 2 * TROOP / 512);
        check_same(&pictures[0][0], &pictures[1][0]);
        check_same(&pictures[0][1], &pictures[1][1]);
    }
}

static void a_scene_holds_as_many_frames_as_fit_in_one_buffer_and_refuses_more(void **state) {
    rig *on = *state;
    // The table's first frame is the empty one.
    on->device.max_buffer_texels = (12 * 12 + 1) * TRP_FRAME_TEXELS;
    const char *url = archive_pattern(&rig_start(on)->art, 0, (trp_size){12, 12});
    for (int32_t i = 0; i < 12 * 12; i++) {
        rig_show(on, (trp_source){.url = url, .rect = {i % 12, i / 12, 1, 1}}, i % 12, i / 12);
    }
    assert_art(rig_capture(on), &on->art.files[0], 0, 0);
    rig_show(on, (trp_source){.url = url}, 20, 0);
    assert_fails(trp_scene_draw(on->scene), TRP_ERROR_LIMIT, "the device's limit of 145");
}

static void a_capture_past_the_target_limit_is_tiled_with_no_seam(void **state) {
    rig *on = *state;
    on->desc.allocator = (trp_allocator){0};
    on->desc.size = (trp_size){32, 32};
    trp_picture pictures[2];
    for (size_t limited = 0; limited < 2; limited++) {
        on->device.max_target_side = limited ? 48 : 0;
        add_troop(rig_start(on), 300, false, NULL);
        const size_t passes = on->device.passes;
        assert_ok(trp_scene_capture(on->scene, (trp_size){131, 97}, &pictures[limited]));
        assert_int_equal(on->device.passes - passes, limited ? 9 : 1);
        rig_stop(on);
    }
    assert_in_range(picture_difference(&pictures[0], &pictures[1]), 0, 1);
    trp_picture_destroy(&pictures[0]);
    trp_picture_destroy(&pictures[1]);
}

static void the_size_drawn_to_holds_to_the_devices_largest_target(void **state) {
    rig *on = *state;
    on->device.max_target_side = 200;
    rig_start(on);
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){200, 200}, 1));
    assert_fails(trp_renderer_resize(on->renderer, (trp_size){1, 201}, 1), TRP_ERROR_LIMIT, "200");
    assert_int_equal(rig_capture(on)->height, 200);
}

static void scattered_moves_take_a_bounded_number_of_writes_and_all_arrive(void **state) {
    enum { ACTORS = 60000, MOVES = 400 };
    rig *on = *state;
    on->desc.occlusion = TRP_OCCLUSION_OFF;
    trp_device *device = &rig_start(on)->device.device;
    device->most_writes = 16;
    device->write_cost_bytes = 0;
    static trp_actor actors[ACTORS];
    const trp_source dot = {.url = archive_solid(&on->art, 0, (trp_size){1, 1}, RED)};
    for (size_t i = 0; i < ACTORS; i++) {
        actors[i] = rig_show(on, dot, 0, RIG_SIDE - 1);
    }
    rig_capture(on);
    // They come in eight clusters, between which nothing need be sent.
    for (int32_t i = 0; i < MOVES; i++) {
        const trp_vec2 place = {(float)(i % 100), floorf((float)i / 100)};
        assert_ok(trp_actor_set_position(on->scene, actors[i / 50 * (ACTORS / 8) + i % 50 * 20], place));
    }
    on->device.buffer_writes = 0;
    assert_int_equal(count_near(rig_capture(on), (trp_rect){0, 0, RIG_SIDE, 4}, RED), MOVES);
    assert_in_range(on->device.buffer_writes, 8, 16);
    assert_in_range(trp_renderer_frame_stats(on->renderer).upload_bytes, 1, ACTORS * sizeof(trp_vec2) / 5);
}

static void two_views_of_a_scene_past_the_buffer_limit_each_see_every_change(void **state) {
    rig *on = *state;
    on->device.max_buffer_texels = 64;
    on->desc.occlusion = TRP_OCCLUSION_OFF;
    const trp_source dot = {.url = archive_solid(&rig_start(on)->art, 0, (trp_size){1, 1}, WHITE)};
    const trp_view views[] = {{on->scene, .viewport = {0, 0, RIG_SIDE, 8}},
                              {on->scene, .viewport = {0, 8, RIG_SIDE, 8}}};
    for (int32_t count = 1; count <= RIG_SIDE; count++) {
        const trp_actor actor = rig_show(on, dot, count - 1, 0);
        assert_ok(trp_actor_set_depth(on->scene, actor, (float)(count % 5)));
        assert_ok(trp_renderer_draw(on->renderer, views, 2));
        assert_ok(trp_actor_set_tint(on->scene, actor, (trp_rgb){255, 0, 0}));
        trp_picture_destroy(&on->picture);
        assert_ok(trp_renderer_capture(on->renderer, views, 2, (trp_size){0}, &on->picture));
        assert_int_equal(count_near(&on->picture, (trp_rect){0, 0, RIG_SIDE, 16}, RED), 2 * count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(a_scene_past_the_buffer_limit_draws_the_same),
        RIG_EACH(a_scene_holds_as_many_frames_as_fit_in_one_buffer_and_refuses_more),
        RIG_EACH(a_capture_past_the_target_limit_is_tiled_with_no_seam),
        RIG_NULL(the_size_drawn_to_holds_to_the_devices_largest_target),
        RIG_EACH(scattered_moves_take_a_bounded_number_of_writes_and_all_arrive),
        RIG_EACH(two_views_of_a_scene_past_the_buffer_limit_each_see_every_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The rules of a host's frame: what may happen when, and what is kept if it is dropped.
#include "embed_vulkan/engine.h"
#include "embed_vulkan/watch.h"

#include <math.h>

static trp_image add_texel(engine *on, const char *url, trp_rgba color) {
    trp_image image;
    assert_ok(trp_image_acquire(on->renderer, &(trp_image_desc){.url = url, .pixels = {&color.r, 1, 1}}, &image));
    return image;
}

static void repaint(engine *on, trp_image image, trp_rgba color) {
    assert_ok(trp_image_update(on->renderer, image, (trp_point){0}, &(trp_pixels){&color.r, 1, 1}));
    assert_ok(trp_renderer_update(on->renderer));
}

static trp_actor show_at(trp_scene *scene, trp_image image, float x) {
    const trp_actor_desc desc = corner_desc((trp_source){.image = image}, x, 0);
    trp_actor actor;
    assert_ok(trp_actor_create(scene, &desc, &actor));
    return actor;
}

static void prepare(engine *on) {
    assert_ok(trp_vulkan_prepare(on->renderer, &on->target, &(trp_view){.scene = on->scene}, 1));
}

static void draw_prepared(engine *on) {
    engine_begin_pass(on);
    assert_ok(trp_vulkan_draw(on->renderer, on->drawing, 0, 1));
    engine_end_pass(on);
}

static void pass_frames(engine *on, size_t count) {
    for (size_t i = 0; i < count; i++) {
        engine_begin_frame(on);
        engine_end_frame(on);
    }
}

static void each_round_of_a_frame_shows_what_was_so_at_its_prepare(void **state) {
    engine *on = *state;
    const trp_image image = add_texel(on, "texel", RED);
    const trp_actor actor = show_at(on->scene, image, 0);
    const trp_rgba colors[] = {RED, GREEN, BLUE, WHITE};
    engine_begin_frame(on);
    for (int32_t round = 1; round < 4; round++) {
        prepare(on);
        repaint(on, image, colors[round]);
        assert_ok(trp_actor_set_position(on->scene, actor, (trp_vec2){(float)round, 0}));
        draw_prepared(on);
    }
    engine_end_frame(on);
    const trp_picture *picture = engine_finish(on);
    for (int32_t x = 0; x < 4; x++) {
        assert_pixel(picture, x, 0, x < 3 ? colors[x] : BLACK);
    }
    // The last write came too late for that frame.
    assert_pixel(engine_show(on, on->scene), 3, 0, WHITE);
}

// No texture changes, so no barrier of one orders the rounds.
static void a_round_waits_for_the_one_before_to_read_its_actors(void **state) {
    engine *on = *state;
    const trp_actor actor = show_at(on->scene, add_texel(on, "texel", RED), 0);
    engine_begin_frame(on);
    for (int round = 0; round < 3; round++) {
        assert_ok(trp_actor_set_position(on->scene, actor, (trp_vec2){(float)round * 2, 0}));
        prepare(on);
        draw_prepared(on);
    }
    engine_end_frame(on);
    const trp_picture *picture = engine_finish(on);
    for (int32_t x = 0; x < 6; x++) {
        assert_pixel(picture, x, 0, x % 2 == 0 ? RED : BLACK);
    }
}

static void destroying_what_is_recorded_loses_no_later_write(void **state) {
    engine *on = *state;
    const trp_image image = add_texel(on, "texel", RED);
    show_at(on->scene, image, 0);
    engine_begin_frame(on);
    prepare(on);
    repaint(on, image, GREEN);
    trp_scene_destroy(on->scene);
    engine_end_frame(on);
    assert_ok(trp_scene_create(on->renderer, NULL, &on->scene));
    show_at(on->scene, image, 0);
    assert_pixel(engine_show(on, on->scene), 0, 0, GREEN);
}

static void writes_between_frames_go_into_the_next(void **state) {
    engine *on = *state;
    const trp_image image = add_texel(on, "texel", BLACK);
    show_at(on->scene, image, 0);
    for (uint8_t frame = 0; frame < 20; frame++) {
        const trp_picture *earlier = engine_begin_frame(on);
        if (earlier != NULL) {
            assert_pixel(earlier, 0, 0, (trp_rgba){(uint8_t)((frame - 3) * 10), 0, 0, 255});
        }
        prepare(on);
        draw_prepared(on);
        engine_end_frame(on);
        repaint(on, image, (trp_rgba){(uint8_t)((frame + 1) * 10), 0, 0, 255});
    }
}

static void what_is_prepared_may_be_destroyed(void **state) {
    engine *on = *state;
    const trp_image image = add_texel(on, "texel", RED);
    show_at(on->scene, image, 0);
    engine_begin_frame(on);
    prepare(on);
    trp_scene_destroy(on->scene);
    assert_ok(trp_image_release(on->renderer, image));
    assert_ok(trp_vulkan_forget_render_pass(on->renderer, on->target.render_pass));
    assert_ok(trp_scene_create(on->renderer, NULL, &on->scene));
    show_at(on->scene, add_texel(on, "other", GREEN), 0);
    assert_ok(trp_renderer_update(on->renderer));
    draw_prepared(on);
    engine_end_frame(on);
    pass_frames(on, 2);
    assert_pixel(engine_begin_frame(on), 0, 0, RED);
    engine_end_frame(on);
    const size_t pipelines = watched.pipelines;
    assert_pixel(engine_show(on, on->scene), 0, 0, GREEN);
    assert_int_equal(watched.pipelines, pipelines + 1);
}

static void dropped_frames_lose_no_upload_and_take_no_memory(void **state) {
    engine *on = *state;
    const trp_image image = add_texel(on, "texel", RED);
    const trp_actor actor = show_at(on->scene, image, 0);
    for (int32_t round = 0; round < 3; round++) {
        size_t blocks = 0;
        for (int dropped = 0; dropped < 40; dropped++) {
            engine_begin_frame(on);
            prepare(on);
            draw_prepared(on);
            assert_ok(trp_vulkan_drop_frame(on->renderer));
            blocks = dropped == 0 ? on->driver_blocks : blocks;
        }
        assert_true(on->driver_blocks <= blocks);
        assert_pixel(engine_show(on, on->scene), round, 0, round == 0 ? RED : GREEN);
        repaint(on, image, GREEN);
        assert_ok(trp_actor_set_position(on->scene, actor, (trp_vec2){(float)round + 1, 0}));
    }
}

static void a_dropped_frame_does_not_count_as_in_flight(void **state) {
    engine *on = *state;
    show_at(on->scene, add_texel(on, "texel", RED), 0);
    engine_begin_frame(on);
    prepare(on);
    draw_prepared(on);
    engine_end_frame(on);
    trp_scene_destroy(on->scene);
    for (int dropped = 0; dropped < 5; dropped++) {
        engine_begin_frame(on);
        assert_ok(trp_vulkan_drop_frame(on->renderer));
    }
    assert_pixel(engine_finish(on), 0, 0, RED);
}

static trp_image add_target(engine *on) {
    trp_image target;
    assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {3, 2}, .accumulates = true}, &target));
    return target;
}

static void stamp(engine *on, trp_image target, trp_rgba color, int32_t x) {
    trp_scene *scene = NULL;
    assert_ok(trp_scene_create(on->renderer, NULL, &scene));
    const trp_actor_desc desc = block_desc(color, (trp_rect){x, 0, 1, 1});
    assert_ok(trp_actor_create(scene, &desc, NULL));
    assert_ok(trp_renderer_draw_into(on->renderer, target, &(trp_view){.scene = scene}, 1));
    trp_scene_destroy(scene);
}

static void assert_arrived(engine *on, trp_readback readback, trp_rgba first, trp_rgba second) {
    trp_picture picture;
    assert_ok(trp_readback_wait(on->renderer, readback, 0, &picture));
    assert_pixel(&picture, 0, 0, first);
    assert_pixel(&picture, 1, 0, second);
    assert_pixel(&picture, 0, 1, CLEAR);
    trp_picture_destroy(&picture);
}

static void a_target_is_shown_at_once_and_read_back_when_its_frame_is_over(void **state) {
    engine *on = *state;
    const trp_image target = add_target(on);
    show_at(on->scene, target, 4);
    trp_readback early;
    trp_readback late;
    engine_begin_frame(on);
    stamp(on, target, RED, 0);
    assert_ok(trp_readback_create(on->renderer, target, &early));
    stamp(on, target, GREEN, 1);
    prepare(on);
    draw_prepared(on);
    engine_end_frame(on);
    assert_ok(trp_readback_create(on->renderer, target, &late));
    trp_picture picture;
    pass_frames(on, 2);
    assert_fails(trp_readback_wait(on->renderer, early, INFINITY, &picture), TRP_ERROR_TIMEOUT, "");
    const trp_picture *shown = engine_begin_frame(on);
    assert_pixel(shown, 4, 0, RED);
    assert_pixel(shown, 5, 0, GREEN);
    engine_end_frame(on);
    assert_arrived(on, early, RED, CLEAR);
    assert_fails(trp_readback_wait(on->renderer, late, 0, &picture), TRP_ERROR_TIMEOUT, "");
    pass_frames(on, 1);
    assert_arrived(on, late, RED, GREEN);
}

static void a_target_outlives_its_release_until_the_frames_that_drew_into_it_are_over(void **state) {
    engine *on = *state;
    const trp_image target = add_target(on);
    pass_frames(on, 4);
    engine_begin_frame(on);
    stamp(on, target, RED, 0);
    engine_end_frame(on);
    assert_ok(trp_image_release(on->renderer, target));
    pass_frames(on, 2);
    const size_t held = on->driver_blocks;
    pass_frames(on, 1);
    assert_true(on->driver_blocks < held);
}

static void a_dropped_frames_readback_goes_into_the_next_without_what_it_drew(void **state) {
    engine *on = *state;
    const trp_image targets[] = {add_target(on), add_target(on)};
    engine_begin_frame(on);
    stamp(on, targets[0], RED, 0);
    engine_end_frame(on);
    engine_begin_frame(on);
    const trp_image newest = add_target(on);
    trp_readback readbacks[3];
    for (size_t i = 0; i < COUNT_OF(readbacks); i++) {
        const trp_image target = i < 2 ? targets[i] : newest;
        stamp(on, target, GREEN, 1);
        assert_ok(trp_readback_create(on->renderer, target, &readbacks[i]));
        assert_ok(trp_image_release(on->renderer, target));
    }
    prepare(on);
    assert_ok(trp_readback_destroy(on->renderer, readbacks[1]));
    assert_ok(trp_vulkan_drop_frame(on->renderer));
    pass_frames(on, 4);
    assert_arrived(on, readbacks[0], RED, CLEAR);
    assert_arrived(on, readbacks[2], CLEAR, CLEAR);
}

static void a_renderer_with_no_area_prepares_and_draws_nothing(void **state) {
    engine *on = *state;
    show_at(on->scene, add_texel(on, "texel", RED), 0);
    engine_begin_frame(on);
    prepare(on);
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){0, ENGINE_SIDE}, 1));
    prepare(on);
    draw_prepared(on);
    engine_end_frame(on);
    assert_pixel(engine_finish(on), 0, 0, BLACK);
}

static void a_renderer_moves_to_another_device(void **state) {
    engine *on = *state;
    const trp_image target = add_target(on);
    show_at(on->scene, add_texel(on, "texel", RED), 0);
    show_at(on->scene, target, 4);
    const trp_vulkan_texture never_drawn = {on->frames[0].resolved[0].view, .desc.size = {ENGINE_SIDE, ENGINE_SIDE}};
    trp_image wrapped;
    assert_ok(trp_vulkan_wrap_texture(on->renderer, &never_drawn, &wrapped));
    trp_readback readback;
    engine_begin_frame(on);
    stamp(on, target, GREEN, 0);
    assert_ok(trp_readback_create(on->renderer, target, &readback));
    engine_end_frame(on);
    assert_pixel(engine_show(on, on->scene), 4, 0, GREEN);

    assert_fails(trp_vulkan_set_host(on->renderer, &on->host), TRP_ERROR_ARGUMENT, "null host");
    assert_ok(trp_vulkan_set_host(on->renderer, NULL));
    assert_fails(trp_vulkan_begin_frame(on->renderer, on->commands), TRP_ERROR_DEVICE_LOST, "trp_vulkan_set_host");
    assert_ok(trp_vulkan_forget_render_pass(on->renderer, on->target.render_pass));
    engine_close_device(on);
    show_at(on->scene, add_texel(on, "meanwhile", BLUE), 1);
    engine_open_device(on);
    assert_fails(trp_vulkan_set_host(on->renderer, &(trp_vulkan_host){0}), TRP_ERROR_ARGUMENT, "physical_device");
    assert_ok(trp_vulkan_set_host(on->renderer, &on->host));

    const trp_picture *picture = engine_show(on, on->scene);
    assert_pixel(picture, 0, 0, RED);
    assert_pixel(picture, 1, 0, BLUE);
    assert_pixel(picture, 4, 0, BLACK);
    assert_int_not_equal(trp_image_wait(on->renderer, wrapped, 0), TRP_OK);
    assert_fails(trp_readback_wait(on->renderer, readback, 0, &(trp_picture){0}), TRP_ERROR_DEVICE_LOST, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ENGINE(each_round_of_a_frame_shows_what_was_so_at_its_prepare, .secondary = false),
        ON_ENGINE(each_round_of_a_frame_shows_what_was_so_at_its_prepare, .secondary = true),
        ON_ENGINE(a_round_waits_for_the_one_before_to_read_its_actors, .secondary = false),
        ON_ENGINE(destroying_what_is_recorded_loses_no_later_write, .frames_in_flight = 3),
        ON_ENGINE(writes_between_frames_go_into_the_next, .frames_in_flight = 3),
        ON_ENGINE(what_is_prepared_may_be_destroyed, .frames_in_flight = 3),
        ON_ENGINE(dropped_frames_lose_no_upload_and_take_no_memory, .frames_in_flight = 3),
        ON_ENGINE(a_dropped_frame_does_not_count_as_in_flight, .frames_in_flight = 2),
        ON_ENGINE(a_target_is_shown_at_once_and_read_back_when_its_frame_is_over, .frames_in_flight = 3),
        ON_ENGINE(a_target_outlives_its_release_until_the_frames_that_drew_into_it_are_over, .frames_in_flight = 3),
        ON_ENGINE(a_dropped_frames_readback_goes_into_the_next_without_what_it_drew, .frames_in_flight = 3),
        ON_ENGINE(a_renderer_with_no_area_prepares_and_draws_nothing, .dynamic = false),
        ON_ENGINE(a_renderer_moves_to_another_device, .dynamic = false),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

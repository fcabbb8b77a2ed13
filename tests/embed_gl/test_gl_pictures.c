// What troupe draws into a host's framebuffer.
#include "conformance/random_scene.h"
#include "host.h"
#include "support/command_output.h"

#include <math.h>
#include <troupe/target.h>

enum {
    SHARP = USE_PACKING | USE_HOLES | USE_CLIPS | USE_FLIPS | USE_ORDER | USE_FRACTIONS | USE_TINT | USE_BLENDS,
    TURNED = SHARP | USE_ROTATION | USE_FILTERS | USE_CAMERA,
};

// With the top first the pictures are equal. With it last, a channel may differ by `slack`.
static void compare(host *on, scene_features features, int slack) {
    const scene_recipe recipe = {features, 2, 80, {96, 71}, 1};
    trp_renderer_desc desc = stage_renderer_desc(TRP_BACKEND_GL);
    desc.cache.page_side = 256;
    trp_renderer *headless = NULL;
    assert_ok(trp_renderer_create(&desc, &headless));
    random_scene *scenes[2];
    assert_ok(random_scene_create(headless, &recipe, 7, &scenes[0]));
    assert_ok(random_scene_create(on->stage.renderer, &recipe, 7, &scenes[1]));
    host_resize(on, recipe.size);
    const trp_rgba ground = {30, 60, 90, 255};
    for (int frame = 0; frame < 3; frame++) {
        for (size_t i = 0; i < 2; i++) {
            assert_ok(random_scene_change_actors(scenes[i], 20));
            assert_ok(random_scene_advance(scenes[i], 0.37));
            assert_ok(trp_scene_wait(random_scene_handle(scenes[i]), 60));
        }
        trp_picture expected = {0};
        assert_ok(trp_scene_set_background(random_scene_handle(scenes[0]), ground));
        assert_ok(trp_scene_capture(random_scene_handle(scenes[0]), (trp_size){0}, &expected));
        assert_true(count_pixels_of(&expected, ground) < 96 * 71 * 3 / 4);
        for (size_t way = 0; way < 2; way++) {
            const trp_gl_target target = {.top_first = way == 0};
            host_clear(on, ground);
            assert_ok(trp_gl_draw(on->stage.renderer, &target, &(trp_view){random_scene_handle(scenes[1])}, 1));
            const trp_picture *drawn = host_read(on, 0, target.top_first);
            assert_in_range(picture_difference(drawn, &expected), 0, target.top_first ? 0 : slack);
        }
        trp_picture_destroy(&expected);
    }
    random_scene_destroy(scenes[0]);
    random_scene_destroy(scenes[1]);
    trp_renderer_destroy(headless);
}

static void upright_sprites_equal_the_headless_picture_either_way_up(void **state) {
    compare(*state, SHARP, 0);
}

// Interpolating from the other end rounds a few smoothed samples the other way.
static void turned_and_smoothed_sprites_equal_the_headless_picture(void **state) {
    compare(*state, TURNED, 1);
}

static void the_hosts_geometry_goes_between_runs_of_layers(void **state) {
    host *on = *state;
    trp_scene *scene = on->stage.scene;
    const trp_rgba colors[] = {RED, GREEN, BLUE};
    for (int32_t order = 0; order < 3; order++) {
        trp_actor_desc desc = block_desc(colors[order], (trp_rect){order * 10, 0, 40 - order * 10, 20});
        assert_ok(trp_layer_create(scene, plain_layer(order - 1, false), &desc.layer));
        add_actor(&on->stage, desc);
    }
    assert_ok(trp_scene_set_background(scene, GREEN));
    host_clear(on, BLACK);
    const trp_view behind = {.scene = scene, .has_orders = true, .first_order = INT32_MIN, .last_order = 0};
    const trp_view in_front = {.scene = scene, .has_orders = true, .first_order = 1, .last_order = INT32_MAX};
    assert_ok(trp_gl_draw(on->stage.renderer, NULL, &behind, 1));
    host_fill(on, (trp_rect){0, 10, HOST_SIDE, 5}, WHITE);
    assert_ok(trp_gl_draw(on->stage.renderer, NULL, &in_front, 1));

    const trp_picture *picture = host_read(on, 0, false);
    for (int32_t i = 0; i < 3; i++) {
        assert_pixel(picture, i * 10 + 5, 5, colors[i]);
        assert_pixel(picture, i * 10 + 5, 12, i < 2 ? WHITE : BLUE);
    }
    assert_pixel(picture, 50, 30, BLACK);
}

static void a_scissor_takes_the_windows_scale_only_in_the_window(void **state) {
    host *on = *state;
    trp_renderer *renderer = on->stage.renderer;
    assert_ok(trp_renderer_resize(renderer, on->size, 2));
    add_actor(&on->stage, block_desc(RED, (trp_rect){0, 0, HOST_SIDE, HOST_SIDE}));
    const trp_view view = {.scene = on->stage.scene, .scissor = {10, 10, 20, 20}};
    for (int top_first = 0; top_first < 2; top_first++) {
        host_clear(on, CLEAR);
        assert_ok(trp_gl_draw(renderer, &(trp_gl_target){top_first}, &view, 1));
        check_covers(host_read(on, 0, top_first), (trp_rect){20, 20, 40, 40}, __FILE__, __LINE__);
    }
    trp_image target = {0};
    trp_readback readback = {0};
    assert_ok(trp_image_create_target(renderer, &(trp_target_desc){.size = on->size}, &target));
    assert_ok(trp_renderer_draw_into(renderer, target, &view, 1));
    assert_ok(trp_readback_create(renderer, target, &readback));
    trp_picture_destroy(&on->stage.picture);
    assert_ok(trp_readback_wait(renderer, readback, INFINITY, &on->stage.picture));
    check_covers(&on->stage.picture, (trp_rect){10, 10, 20, 20}, __FILE__, __LINE__);
}

static void a_readback_waits_for_the_latest_pass_into_a_target_that_is_also_shown(void **state) {
    host *on = *state;
    trp_renderer *renderer = on->stage.renderer;
    trp_scene *ground = NULL;
    trp_image target = {0};
    assert_ok(trp_scene_create(renderer, NULL, &ground));
    assert_ok(trp_image_create_target(renderer, &(trp_target_desc){.size = {16, 16}}, &target));
    add_actor(&on->stage, corner_desc((trp_source){.image = target}, 0, 0));
    for (trp_frame_index frame = 0; frame < 200; frame++) {
        const trp_rgba color = reel_color(frame % REEL_CELLS);
        trp_readback readback = {0};
        assert_ok(trp_scene_set_background(ground, color));
        assert_ok(trp_renderer_draw_into(renderer, target, &(trp_view){.scene = ground}, 1));
        assert_ok(trp_readback_create(renderer, target, &readback));
        trp_picture_destroy(&on->stage.picture);
        assert_ok(trp_readback_wait(renderer, readback, INFINITY, &on->stage.picture));
        assert_int_equal(count_pixels_of(&on->stage.picture, color), 16 * 16);
        assert_ok(trp_readback_destroy(renderer, readback));
        assert_pixel(host_frame(on), 15, 15, color);
    }
}

static void a_renderer_with_no_area_draws_nothing(void **state) {
    host *on = *state;
    add_actor(&on->stage, block_desc(RED, (trp_rect){0, 0, 4, 4}));
    assert_ok(trp_renderer_resize(on->stage.renderer, (trp_size){0, 0}, 1));
    assert_pixel(host_frame(on), 0, 0, BLACK);
    assert_ok(trp_renderer_resize(on->stage.renderer, on->size, 1));
    assert_pixel(host_frame(on), 0, 0, RED);
}

static void a_logical_screen_is_drawn_over_the_hosts_picture_and_leaves_the_bars_alone(void **state) {
    host *on = *state;
    add_actor(&on->stage, block_desc(RED, (trp_rect){-4, -4, 6, 7}));
    assert_ok(trp_scene_set_background(on->stage.scene, BLUE));
    for (int i = 0; i < 4; i++) {
        const trp_logical_screen logical = {{20, 11}, TRP_SCALING_WHOLE, .pixelated = i >= 2};
        const trp_gl_target target = {.top_first = i % 2 == 0};
        assert_ok(trp_renderer_set_logical_screen(on->stage.renderer, &logical));
        host_clear(on, GREEN);
        assert_ok(trp_gl_draw(on->stage.renderer, &target, &(trp_view){on->stage.scene}, 1));
        const trp_picture *picture = host_read(on, 0, target.top_first);
        assert_int_equal(count_near(picture, (trp_rect){2, 15, 6, 9}, RED), 6 * 9);
        assert_int_equal(count_pixels_of(picture, GREEN), HOST_SIDE * HOST_SIDE - 6 * 9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_PLAIN_HOST(upright_sprites_equal_the_headless_picture_either_way_up),
        ON_HOST(upright_sprites_equal_the_headless_picture_either_way_up, .format = GL_SRGB8_ALPHA8),
        ON_HOST(upright_sprites_equal_the_headless_picture_either_way_up, .samples = 4),
        ON_PLAIN_HOST(turned_and_smoothed_sprites_equal_the_headless_picture),
        ON_HOST(turned_and_smoothed_sprites_equal_the_headless_picture, .format = GL_SRGB8_ALPHA8, .samples = 4),
        ON_PLAIN_HOST(the_hosts_geometry_goes_between_runs_of_layers),
        ON_PLAIN_HOST(a_scissor_takes_the_windows_scale_only_in_the_window),
        ON_PLAIN_HOST(a_readback_waits_for_the_latest_pass_into_a_target_that_is_also_shown),
        ON_PLAIN_HOST(a_renderer_with_no_area_draws_nothing),
        ON_PLAIN_HOST(a_logical_screen_is_drawn_over_the_hosts_picture_and_leaves_the_bars_alone),
        ON_HOST(a_logical_screen_is_drawn_over_the_hosts_picture_and_leaves_the_bars_alone, .samples = 4),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

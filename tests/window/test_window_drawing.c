// What is on the screen, through resizing, minimising and recovery.
#include "support/effects.h"
#include "support/meter.h"
#include "window/show.h"

static const trp_rgba background = {20, 60, 130, 255};
static const trp_rgba orange = {255, 128, 0, 255};

static bool has_size(const show *on, float width, float height) {
    const trp_vec2 size = trp_renderer_screen_size(on->renderer);
    return size.x == width && size.y == height;
}

static void the_screen_equals_a_capture_with_vsync_on_or_off(void **state) {
    show *on = *state;
    assert_on_screen(on);
    assert_true(has_size(on, SHOW_WIDTH, SHOW_HEIGHT));
    assert_pixel(&on->picture, 9, 20, background);
    assert_pixel(&on->picture, 25, 20, (trp_rgba){240, 0, 200, 255});
    assert_pixel(&on->picture, 10, 35, (trp_rgba){0, 240, 200, 255});
    for (uint8_t turn = 0; turn < 4; turn++) {
        assert_ok(trp_window_set_vsync(on->window, turn % 2 != 0));
        const trp_rgba color = {turn * 60, 0, 0, 255};
        assert_ok(trp_scene_set_background(on->scene, color));
        assert_on_screen(on);
        assert_pixel(&on->picture, 0, 0, color);
    }
}

static void drawing_goes_on_after_resizes(void **state) {
    show *on = *state;
    enum { RESIZES = 200 };
    assert_ok(trp_window_set_vsync(on->window, false));
    glfwSetWindowPos(show_glfw(on), 0, 0);
    // Only every so often is the window manager waited for, so that sizes also change in the middle of frames.
    for (int side = 1; side <= RESIZES; side++) {
        glfwSetWindowSize(show_glfw(on), side, side);
        show_frame(on);
        if (side % 50 == 1) {
            repeat_until(show_frame(on), has_size(on, (float)side, (float)side));
            assert_on_screen(on);
        }
    }
    repeat_until(show_frame(on), has_size(on, RESIZES, RESIZES));
    assert_on_screen(on);
    assert_pixel(&on->picture, RESIZES - 1, RESIZES - 1, background);
    assert_pixel(&on->picture, 25, 35, (trp_rgba){240, 240, 200, 255});
}

static void minimise(show *on) {
    xdotool("windowminimize %lu", show_id(on));
    repeat_until(show_frame(on), has_size(on, 0, 0));
}

static void an_image_loaded_while_minimised_shows_afterwards(void **state) {
    show *on = *state;
    assert_on_screen(on);
    minimise(on);
    show_add_square(on, (trp_vec2){50, 50}, orange);
    for (int frame = 0; frame < 10; frame++) {
        show_frame(on);
    }
    xdotool("windowactivate %lu", show_id(on));
    assert_on_screen(on);
    assert_pixel(&on->picture, 50, 50, orange);
}

static void polling_sleeps_while_minimised(void **state) {
    show *on = *state;
    minimise(on);
    // A busy machine only makes for fewer polls.
    int polls = 0;
    for (double seconds = 0; seconds < 0.2; polls++) {
        show_frame(on);
        seconds += trp_window_elapsed(on->window);
    }
    assert_in_range(polls, 1, 50);
}

static void recovery_keeps_the_picture_the_place_and_the_title(void **state) {
    show *on = *state;
    assert_ok(trp_window_set_title(on->window, "Größe"));
    xdotool("windowmove %lu 37 41 windowsize %lu 131 97", show_id(on), show_id(on));
    repeat_until(show_frame(on), has_size(on, 131, 97));
    assert_on_screen(on);
    trp_picture before = on->picture;
    on->picture = (trp_picture){0};

    assert_ok(trp_renderer_recover(on->renderer));
    assert_on_screen(on);
    assert_int_equal(picture_difference(&before, &on->picture), 0);
    const trp_rect place = manager_place(show_glfw(on));
    assert_memory_equal(&place, (&(trp_rect){37, 41, 131, 97}), sizeof place);
    assert_string_equal(xdotool("getwindowname %lu", show_id(on)), "Größe\n");
    repeat_until(show_frame(on), glfwGetWindowAttrib(show_glfw(on), GLFW_FOCUSED));
    xdotool("key r");
    repeat_until(show_frame(on), trp_window_key_pressed(on->window, (trp_key)'R'));
    trp_picture_destroy(&before);
}

static void recovery_leaves_a_minimised_window_minimised(void **state) {
    show *on = *state;
    minimise(on);
    assert_ok(trp_renderer_recover(on->renderer));
    repeat_until(show_frame(on), has_size(on, 0, 0) && manager_place(show_glfw(on)).width == 0);
    xdotool("windowactivate %lu", show_id(on));
    assert_on_screen(on);
    assert_true(has_size(on, SHOW_WIDTH, SHOW_HEIGHT));
}

static void windows_draw_side_by_side_and_close_apart(void **state) {
    show *on = *state;
    show other;
    show_start(&other, TRP_BACKEND_GL);
    xdotool("windowmove %lu 0 0 windowmove %lu 300 0", show_id(on), show_id(&other));
    show_add_square(&other, (trp_vec2){50, 50}, orange);
    assert_on_screen(on);
    assert_on_screen(&other);
    assert_pixel(&on->picture, 50, 50, background);
    assert_pixel(&other.picture, 50, 50, orange);
    show_stop(&other);
    show_add_square(on, (trp_vec2){70, 50}, orange);
    assert_on_screen(on);
    assert_pixel(&on->picture, 70, 50, orange);
}

static void a_window_opens_with_no_description(void **state) {
    (void)state;
    trp_window *window = NULL;
    assert_ok(trp_window_create(NULL, &window));
    assert_string_equal(xdotool("getwindowname %lu", manager_id(trp_window_glfw(window))), "troupe\n");
    assert_true(trp_window_poll(window));
    assert_true(trp_window_elapsed(window) == 0);
    assert_true(trp_window_poll(window));
    assert_true(trp_window_elapsed(window) > 0);
    trp_window_destroy(window);
}

static void an_effect_under_auto_shows_in_the_same_window(void **state) {
    (void)state;
    static const char glsl[] = "vec4 effect(vec2 texel) { return trp_sample(texel).bgra; }";
    show on;
    show_start(&on, TRP_BACKEND_AUTO);
    assert_on_screen(&on);
    const unsigned long id = show_id(&on);
    trp_layer_desc layer = trp_layer_desc_default();
    assert_ok(trp_effect_create(on.renderer, &(trp_effect_desc){glsl, compile_effect(glsl)}, &layer.effect));
    assert_ok(trp_layer_set(on.scene, (trp_layer){0}, &layer));
    assert_on_screen(&on);
    assert_pixel(&on.picture, 25, 20, (trp_rgba){200, 0, 240, 255});
    assert_int_equal(show_id(&on), id);
    show_stop(&on);
}

static void opening_survives_any_failed_allocation(void **state) {
    bool refused = true;
    for (size_t nth = 1; refused; nth++) {
        meter counts = {.fail_at = nth};
        const trp_window_desc desc = {
            .renderer = {.backend = backend_of(state), .size = {8, 8}, .allocator = meter_allocator(&counts)},
        };
        trp_window *window = NULL;
        const trp_result result = trp_window_create(&desc, &window);
        refused = meter_has_refused(&counts);
        assert_int_equal(result, refused ? TRP_ERROR_OUT_OF_MEMORY : TRP_OK);
        trp_window_destroy(window);
        assert_int_equal(counts.blocks, 0);
    }
}

static int start(void **state) {
    (void)state;
    manager_start(1);
    return 0;
}

// An argument picks the tests to run.
int main(int count, char **words) {
    cmocka_set_test_filter(count > 1 ? words[1] : "*");
    const struct CMUnitTest tests[] = {
        WINDOW_EACH(the_screen_equals_a_capture_with_vsync_on_or_off),
        WINDOW_EACH(drawing_goes_on_after_resizes),
        WINDOW_EACH(an_image_loaded_while_minimised_shows_afterwards),
        WINDOW_EACH(polling_sleeps_while_minimised),
        WINDOW_EACH(recovery_keeps_the_picture_the_place_and_the_title),
        WINDOW_EACH(recovery_leaves_a_minimised_window_minimised),
        WINDOW_EACH(windows_draw_side_by_side_and_close_apart),
        cmocka_unit_test(a_window_opens_with_no_description),
        cmocka_unit_test(an_effect_under_auto_shows_in_the_same_window),
        TEST_ON_EACH(opening_survives_any_failed_allocation, NULL, NULL),
    };
    return cmocka_run_group_tests(tests, start, manager_stop);
}

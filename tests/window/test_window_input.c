// Keys and the mouse, from real events, on a screen with two pixels to a screen unit.
#include "window/show.h"

static void poll_window(const show *on) {
    assert_true(trp_window_poll(on->window));
}

static void content_scale_doubles_the_pixels_and_not_the_units(void **state) {
    show *on = *state;
    assert_on_screen(on);
    const trp_vec2 size = trp_renderer_screen_size(on->renderer);
    assert_true(size.x == SHOW_WIDTH && size.y == SHOW_HEIGHT);
    assert_int_equal(on->picture.width, 2 * SHOW_WIDTH);
    assert_pixel(&on->picture, 19, 40, (trp_rgba){20, 60, 130, 255});
    assert_pixel(&on->picture, 21, 41, (trp_rgba){0, 0, 200, 255});
    assert_pixel(&on->picture, 51, 71, (trp_rgba){240, 240, 200, 255});

    assert_ok(trp_renderer_recover(on->renderer));
    assert_on_screen(on);
    assert_int_equal(on->picture.width, 2 * SHOW_WIDTH);
}

static void a_key_is_pressed_once_and_down_while_held(void **state) {
    const show *on = *state;
    const trp_key key = (trp_key)'W';
    xdotool("keydown w");
    repeat_until(poll_window(on), trp_window_key_down(on->window, key));
    assert_true(trp_window_key_pressed(on->window, key));
    poll_window(on);
    assert_true(trp_window_key_down(on->window, key));
    assert_false(trp_window_key_pressed(on->window, key));
    assert_false(trp_window_key_down(on->window, (trp_key)'A'));
    xdotool("keyup w");
    repeat_until(poll_window(on), !trp_window_key_down(on->window, key));
    assert_false(trp_window_key_down(on->window, (trp_key)-1));
    assert_false(trp_window_key_pressed(on->window, (trp_key)100000));
}

static void a_tap_between_polls_counts_for_every_named_key(void **state) {
    const show *on = *state;
    static const trp_key keys[] = {
        TRP_KEY_SPACE, TRP_KEY_MINUS, TRP_KEY_EQUAL, TRP_KEY_ESCAPE, TRP_KEY_ENTER,      TRP_KEY_TAB,
        TRP_KEY_RIGHT, TRP_KEY_LEFT,  TRP_KEY_DOWN,  TRP_KEY_UP,     TRP_KEY_LEFT_SHIFT, (trp_key)'7',
    };
    static const char *const names[COUNT_OF(keys)] = {
        "space", "minus", "equal", "Escape", "Return", "Tab", "Right", "Left", "Down", "Up", "Shift_L", "7",
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        xdotool("key --delay 0 %s", names[i]);
        repeat_until(poll_window(on), trp_window_key_pressed(on->window, keys[i]));
    }
}

static void the_pointer_is_in_screen_units(void **state) {
    const show *on = *state;
    xdotool("mousemove --window %lu 61 90 mousedown 1", show_id(on));
    repeat_until(poll_window(on), trp_window_pointer(on->window).down);
    const trp_pointer pointer = trp_window_pointer(on->window);
    assert_true(pointer.pressed && pointer.position.x == 30.5F && pointer.position.y == 45);
    poll_window(on);
    assert_true(trp_window_pointer(on->window).down && !trp_window_pointer(on->window).pressed);
    xdotool("mouseup 1");
    repeat_until(poll_window(on), !trp_window_pointer(on->window).down);

    xdotool("click --repeat 3 --delay 1 4");
    float notches = 0;
    repeat_until(poll_window(on), (notches += trp_window_pointer(on->window).wheel) == 3);
    poll_window(on);
    assert_true(trp_window_pointer(on->window).wheel == 0);
}

static void input_waits_for_its_own_windows_poll(void **state) {
    const show *on = *state;
    show other;
    show_start(&other, on->backend);
    xdotool("keydown q");
    repeat_until(poll_window(on), glfwGetKey(show_glfw(&other), GLFW_KEY_Q) == GLFW_PRESS);
    xdotool("keyup q");
    assert_false(trp_window_key_pressed(on->window, (trp_key)'Q'));
    poll_window(&other);
    assert_true(trp_window_key_pressed(other.window, (trp_key)'Q'));
    show_stop(&other);
}

static void closing_ends_the_loop_even_across_a_recovery(void **state) {
    const show *on = *state;
    xdotool("key alt+F4");
    repeat_until(0, !trp_window_poll(on->window));
    assert_ok(trp_renderer_recover(on->renderer));
    assert_false(trp_window_poll(on->window));
}

static int start(void **state) {
    (void)state;
    manager_start(2);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WINDOWS(content_scale_doubles_the_pixels_and_not_the_units),
        IN_WINDOWS(a_key_is_pressed_once_and_down_while_held),
        IN_WINDOWS(a_tap_between_polls_counts_for_every_named_key),
        IN_WINDOWS(the_pointer_is_in_screen_units),
        IN_WINDOWS(input_waits_for_its_own_windows_poll),
        IN_WINDOWS(closing_ends_the_loop_even_across_a_recovery),
    };
    return cmocka_run_group_tests(tests, start, manager_stop);
}

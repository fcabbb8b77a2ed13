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
    const trp_key key = TRP_KEY_W;
    xdotool("keydown w");
    repeat_until(poll_window(on), trp_window_key_down(on->window, key));
    assert_true(trp_window_key_pressed(on->window, key));
    poll_window(on);
    assert_true(trp_window_key_down(on->window, key));
    assert_false(trp_window_key_pressed(on->window, key));
    assert_false(trp_window_key_down(on->window, TRP_KEY_A));
    xdotool("keyup w");
    repeat_until(poll_window(on), !trp_window_key_down(on->window, key));
    assert_false(trp_window_key_down(on->window, (trp_key)-1));
    assert_false(trp_window_key_pressed(on->window, (trp_key)100000));
}

static void a_tap_between_polls_counts_for_any_key(void **state) {
    const show *on = *state;
    // The ends of each run of numbers.
    static const struct {
        trp_key key;
        const char *name;
    } keys[] = {
        {TRP_KEY_SPACE, "space"},
        {TRP_KEY_APOSTROPHE, "apostrophe"},
        {TRP_KEY_COMMA, "comma"},
        {TRP_KEY_9, "9"},
        {TRP_KEY_SEMICOLON, "semicolon"},
        {TRP_KEY_EQUAL, "equal"},
        {TRP_KEY_A, "a"},
        {TRP_KEY_RIGHT_BRACKET, "bracketright"},
        {TRP_KEY_GRAVE_ACCENT, "grave"},
        {TRP_KEY_ESCAPE, "Escape"},
        {TRP_KEY_END, "End"},
        {TRP_KEY_PAUSE, "Pause"},
        {TRP_KEY_F12, "F12"},
        {TRP_KEY_KEYPAD_ENTER, "KP_Enter"},
        {TRP_KEY_LEFT_SHIFT, "Shift_L"},
        {TRP_KEY_MENU, "Menu"},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        xdotool("key --delay 0 %s", keys[i].name);
        repeat_until(poll_window(on), trp_window_key_pressed(on->window, keys[i].key));
    }
}

static void each_button_is_pressed_once_and_down_while_held(void **state) {
    const show *on = *state;
    static const int numbers[] = {[TRP_BUTTON_LEFT] = 1, [TRP_BUTTON_MIDDLE] = 2, [TRP_BUTTON_RIGHT] = 3};
    for (trp_button button = TRP_BUTTON_LEFT; button <= TRP_BUTTON_MIDDLE; button++) {
        xdotool("mousemove --window %lu 61 90 mousedown %d", show_id(on), numbers[button]);
        repeat_until(poll_window(on), trp_window_button_down(on->window, button));
        assert_true(trp_window_button_pressed(on->window, button));
        assert_false(trp_window_button_down(on->window, (trp_button)((button + 1) % COUNT_OF(numbers))));
        assert_false(trp_window_key_down(on->window, (trp_key)button));
        poll_window(on);
        assert_true(trp_window_button_down(on->window, button) && !trp_window_button_pressed(on->window, button));
        xdotool("mouseup %d", numbers[button]);
        repeat_until(poll_window(on), !trp_window_button_down(on->window, button));
    }
    assert_false(trp_window_button_pressed(on->window, (trp_button)100000));
}

static void the_pointer_is_in_screen_units(void **state) {
    const show *on = *state;
    xdotool("mousemove --window %lu 61 90 click 1", show_id(on));
    repeat_until(poll_window(on), trp_window_button_pressed(on->window, TRP_BUTTON_LEFT));
    const trp_pointer pointer = trp_window_pointer(on->window);
    assert_true(pointer.position.x == 30.5F && pointer.position.y == 45);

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
    assert_false(trp_window_key_pressed(on->window, TRP_KEY_Q));
    poll_window(&other);
    assert_true(trp_window_key_pressed(other.window, TRP_KEY_Q));
    show_stop(&other);
}

static void closing_ends_the_loop_even_across_a_recovery(void **state) {
    const show *on = *state;
    xdotool("key alt+F4");
    repeat_until(0, !trp_window_poll(on->window));
    assert_ok(trp_renderer_recover(on->renderer));
    assert_false(trp_window_poll(on->window));
}

static void the_host_can_ask_for_closing_and_take_it_back(void **state) {
    const show *on = *state;
    assert_ok(trp_window_set_closing(on->window, true));
    assert_false(trp_window_poll(on->window));
    assert_ok(trp_window_set_closing(on->window, false));
    assert_true(trp_window_poll(on->window));
}

static int start(void **state) {
    (void)state;
    manager_start(2);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_EACH(content_scale_doubles_the_pixels_and_not_the_units),
        WINDOW_ONE(a_key_is_pressed_once_and_down_while_held),
        WINDOW_ONE(a_tap_between_polls_counts_for_any_key),
        WINDOW_ONE(each_button_is_pressed_once_and_down_while_held),
        WINDOW_ONE(the_pointer_is_in_screen_units),
        WINDOW_ONE(input_waits_for_its_own_windows_poll),
        WINDOW_EACH(closing_ends_the_loop_even_across_a_recovery),
        WINDOW_ONE(the_host_can_ask_for_closing_and_take_it_back),
    };
    return cmocka_run_group_tests(tests, start, manager_stop);
}

// A logical screen in a window, on a display with a content scale of 2.
#include "window/show.h"

static const trp_rgba bars = {70, 20, 30, 255};
static const trp_rgba sky = {20, 60, 130, 255};

static void set_screen(const show *on, bool pixelated) {
    const trp_logical_screen logical = {{100, 51}, TRP_SCALING_WHOLE, pixelated, {bars.r, bars.g, bars.b}};
    assert_ok(trp_renderer_set_logical_screen(on->renderer, &logical));
}

static void assert_screen_at(show *on, trp_rect rect) {
    repeat_until(show_frame(on), trp_renderer_screen_rect(on->renderer).width == rect.width);
    assert_on_screen(on);
    const trp_rect whole = {0, 0, on->picture.width, on->picture.height};
    assert_int_equal(count_near(&on->picture, rect, bars), 0);
    assert_int_equal(count_near(&on->picture, whole, bars), whole.width * whole.height - rect.width * rect.height);
    assert_pixel(&on->picture, rect.x + rect.width - 1, rect.y, sky);
}

static void the_screen_and_its_bars_follow_the_windows_size(void **state) {
    show *on = *state;
    for (int pixelated = 0; pixelated < 2; pixelated++) {
        set_screen(on, pixelated);
        glfwSetWindowSize(show_glfw(on), 320, 240);
        assert_screen_at(on, (trp_rect){10, 43, 300, 153});
        glfwSetWindowSize(show_glfw(on), 451, 111);
        assert_screen_at(on, (trp_rect){125, 4, 200, 102});
    }
    assert_ok(trp_renderer_recover(on->renderer));
    assert_screen_at(on, (trp_rect){125, 4, 200, 102});
}

static bool points_at(const show *on, float x, float y) {
    const trp_vec2 pointer = trp_window_pointer(on->window).position;
    return pointer.x == x && pointer.y == y;
}

static bool points_at_an_actor(const show *on) {
    trp_hit hit = {0};
    assert_ok(trp_view_pick(&(trp_view){on->scene}, trp_window_pointer(on->window).position, TRP_PICK_PIXEL, &hit));
    return hit.actor.id != 0;
}

static void the_pointer_is_in_logical_units_and_picks_nothing_in_the_bars(void **state) {
    show *on = *state;
    show_add_square(on, (trp_vec2){-8, -8}, (trp_rgba){255, 0, 0, 255});
    set_screen(on, false);
    xdotool("mousemove --window %lu 40 103", show_id(on));
    repeat_until(show_frame(on), points_at(on, 10, 20));
    assert_true(points_at_an_actor(on));
    xdotool("mousemove --window %lu 7 46", show_id(on));
    repeat_until(show_frame(on), points_at(on, -1, 1));
    assert_false(points_at_an_actor(on));

    assert_ok(trp_renderer_set_logical_screen(on->renderer, NULL));
    assert_true(points_at(on, 3.5F, 23));
    set_screen(on, true);
    glfwSetWindowSize(show_glfw(on), 451, 111);
    assert_screen_at(on, (trp_rect){125, 4, 200, 102});
    xdotool("mousemove --window %lu 146 44", show_id(on));
    repeat_until(show_frame(on), points_at(on, 10.5F, 20));
    assert_true(points_at_an_actor(on));
}

static int start(void **state) {
    (void)state;
    manager_start(2);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_EACH(the_screen_and_its_bars_follow_the_windows_size),
        WINDOW_ONE(the_pointer_is_in_logical_units_and_picks_nothing_in_the_bars),
    };
    return cmocka_run_group_tests(tests, start, manager_stop);
}

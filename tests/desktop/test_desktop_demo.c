// `troupe demo` in a window.
#include "desktop/screen_text.h"
#include "support/demo.h"
#include <unistd.h>

static bool shows_the_usual_view(const trp_picture *screen, void *context) {
    (void)context;
    return share_changed(screen, &usual_demo.picture) < 0.35;
}

// Only the camera moving changes so much of the screen.
static bool has_left_the_usual_view(const trp_picture *screen, void *context) {
    (void)context;
    return share_changed(screen, &usual_demo.picture) > 0.6;
}

static void start_in_window(const char *backend) {
    desktop_start(scratch_path(""), text_of("troupe demo --backend %s --json --validate", backend));
    desktop_await_text(backend);
    desktop_await(shows_the_usual_view, NULL);
}

static demo_figures leave_once_the_view_moves(const char *actions) {
    assert_int_equal(run_command("xdotool %s", actions).status, 0);
    desktop_await(has_left_the_usual_view, NULL);
    assert_int_equal(run_command("xdotool key Escape").status, 0);
    return demo_figures_of(desktop_finish());
}

static void holding_d_walks_the_hero_right_and_the_camera_follows(void **state) {
    const char *backend = trp_backend_name(backend_of(state));
    start_in_window(backend);
    const demo_figures end = leave_once_the_view_moves("keydown d");
    assert_string_equal(end.backend, backend);
    assert_true(end.draw_calls == 1);
    assert_true(end.hero.x > usual_demo.figures.hero.x && end.hero.y == usual_demo.figures.hero.y);
}

static void the_wheel_zooms_and_leaves_the_hero_alone(void **state) {
    start_in_window(trp_backend_name(backend_of(state)));
    const demo_figures end = leave_once_the_view_moves("click --repeat 3 --delay 10 5");
    assert_memory_equal(&end.hero, &usual_demo.figures.hero, sizeof(trp_vec2));
}

static void seconds_closes_the_window_and_saves_nothing(void **state) {
    (void)state;
    desktop_start(scratch_path("empty/"), "troupe demo --seconds 0.2 --size 320x200 --json");
    assert_true(demo_figures_of(desktop_finish()).draw_calls == 1);
    assert_int_not_equal(access(scratch_path("empty/demo.png"), F_OK), 0);
}

static void a_window_has_up_to_16384_pixels_a_side(void **state) {
    (void)state;
    need_usual_limits();
    const char *command = "troupe demo --actors 0 --seconds 0 --json --backend vulkan";
    assert_int_equal(json_number_at(json_printed_by(run_command("%s --size 16384x8", command)), "width"), 16384);
    assert_int_equal(run_command("test -e demo.png").status, 1);
    assert_exit(run_command("%s --size 16385x8", command), 2, "16384");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESKTOP_EACH(holding_d_walks_the_hero_right_and_the_camera_follows),
        DESKTOP_ONE(the_wheel_zooms_and_leaves_the_hero_alone),
        DESKTOP_ONE(seconds_closes_the_window_and_saves_nothing),
        DESKTOP_ONE(a_window_has_up_to_16384_pixels_a_side),
    };
    return cmocka_run_group_tests(tests, run_usual_demo, free_usual_demo);
}

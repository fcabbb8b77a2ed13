// The sample game, played by hand.
#include "desktop/desktop.h"
#include "support/stage.h"

static const trp_rgba sand = {0xe8, 0xcc, 0x98, 255}, follower_wool = {255, 211, 216, 255};

static bool shows_the_meadow(const trp_picture *screen, void *context) {
    (void)context;
    return count_near(screen, (trp_rect){0, 0, screen->width, screen->height}, sand) > 10000 &&
           count_near(screen, (trp_rect){0, 0, screen->width, screen->height}, follower_wool) == 0;
}

static bool shows_followers(const trp_picture *screen, void *context) {
    (void)context;
    return count_near(screen, (trp_rect){0, 0, screen->width, screen->height}, follower_wool) > 200;
}

static void a_player_can_call_sheep_restart_and_quit_in_a_window(void **state) {
    desktop_start("/", text_of("game --backend %s --size 640x360", trp_backend_name(backend_of(state))));
    desktop_await(shows_the_meadow, NULL);
    assert_int_equal(run_command("xdotool search --name '^Fold$' mousemove --window %%1 500 266 click 1").status, 0);
    desktop_await(shows_followers, NULL);
    assert_int_equal(run_command("xdotool key r").status, 0);
    desktop_await(shows_the_meadow, NULL);
    assert_int_equal(run_command("xdotool key Escape").status, 0);
    const command_run run = desktop_finish();
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESKTOP_ONE(a_player_can_call_sheep_restart_and_quit_in_a_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// samples/sdl_host.c, run as its README says.
#include "desktop/desktop.h"
#include "support/command_output.h"

#include <stdlib.h>

static const trp_rgba hill = {102, 178, 76, 255};
static const trp_rgba fence = {153, 102, 51, 255};
static const trp_rgba hero_red = {0xe0, 0x3c, 0x48, 255};

static bool is(const trp_picture *screen, int32_t x, int32_t y, trp_rgba color) {
    const trp_rgba pixel = pixel_at(screen, x, y);
    return count_differing_pixels(&(trp_picture){1, 1, (uint8_t[]){pixel.r, pixel.g, pixel.b, pixel.a}},
                                  &(trp_picture){1, 1, &color.r}, 1) == 0;
}

// The hero stands in the middle: before the hill, and behind the fence.
static bool shows_the_hero_between_them(const trp_picture *screen, void *context) {
    (void)context;
    return count_pixels_of(screen, hero_red) > 500 && is(screen, 340, 400, hill) && !is(screen, 640, 380, hill) &&
           is(screen, 640, 470, fence) && is(screen, 128, 470, fence);
}

static void the_sdl_host_draws_under_and_over_the_sprite(void **state) {
    (void)state;
    // SDL leaves a block of D-Bus behind.
    setenv("LSAN_OPTIONS", text_of("suppressions=%s", write_text("leaks", "leak:libdbus-1.so\n")), 1);
    desktop_start(SOURCE_FOLDER, "sdl_host");
    desktop_await(shows_the_hero_between_them, NULL);
    assert_int_equal(run_command("xdotool key Escape").status, 0);
    assert_exit(desktop_finish(), 0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESKTOP_ONE(the_sdl_host_draws_under_and_over_the_sprite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

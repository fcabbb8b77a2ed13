// The programs in samples/ that open a window, run as their README says.
#include "desktop/desktop.h"
#include "support/command_output.h"

static const trp_rgba meadow = {112, 176, 92, 255};
static const trp_rgba hero_red = {0xe0, 0x3c, 0x48, 255};
static const trp_rgba fox_fur = {0xf8, 0x96, 0x4c, 255};
static const trp_rgba sheep_face = {0xf0, 0xc8, 0xb0, 255};

// The top row that holds anything but meadow, which rises and falls as the hero walks.
static int32_t top_of_hero(const trp_picture *screen) {
    for (int32_t y = 0; y < screen->height; y++) {
        const trp_picture row = {screen->width, 1, screen->rgba + (size_t)y * (size_t)screen->width * 4};
        if (count_pixels_of(&row, meadow) < (size_t)screen->width) {
            return y;
        }
    }
    return -1;
}

static bool hero_is_at_another_height(const trp_picture *screen, void *context) {
    const int32_t top = top_of_hero(screen);
    return top > 0 && top != *(int32_t *)context && count_pixels_of(screen, hero_red) > 500;
}

static void hello_shows_a_character_that_keeps_walking(void **state) {
    (void)state;
    desktop_start(SOURCE_FOLDER, "hello");
    int32_t top = 0;
    for (int pose = 0; pose < 6; pose++) {
        top = top_of_hero(desktop_await(hero_is_at_another_height, &top));
    }
}

static bool shows_every_character(const trp_picture *screen, void *context) {
    (void)context;
    return count_pixels_of(screen, meadow) > 800000 && count_pixels_of(screen, hero_red) > 500 &&
           count_pixels_of(screen, fox_fur) > 500 && count_pixels_of(screen, sheep_face) > 500;
}

static void loading_switches_to_the_level_once_it_is_whole(void **state) {
    (void)state;
    desktop_start(SOURCE_FOLDER, "loading");
    desktop_await(shows_every_character, NULL);
    assert_int_equal(run_command("xdotool key Escape").status, 0);
    const command_run run = desktop_finish();
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out, "Loaded 3 of 3 images\n");
}

static void loading_names_an_image_that_fails(void **state) {
    (void)state;
    const char *damage = "mkdir samples && cp -r '%s/samples/art' samples && truncate -s 100 samples/art/fox.png";
    assert_int_equal(run_command(damage, SOURCE_FOLDER).status, 0);
    desktop_start(scratch_path(""), "loading");
    const command_run run = desktop_finish();
    assert_int_equal(run.status, 1);
    assert_string_equal(run.out, "Loaded 2 of 3 images\n");
    assert_contains(run.err, "fox.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESKTOP_ONE(hello_shows_a_character_that_keeps_walking),
        DESKTOP_ONE(loading_switches_to_the_level_once_it_is_whole),
        DESKTOP_ONE(loading_names_an_image_that_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

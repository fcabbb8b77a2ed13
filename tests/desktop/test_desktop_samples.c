// The programs in samples/ that open a window, run as their README says.
#include "desktop/desktop.h"
#include "support/command_output.h"
#include "support/fonts.h"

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

static void leave_with_escape(void) {
    assert_int_equal(run_command("xdotool key Escape").status, 0);
    assert_exit(desktop_finish(), 0, "");
}

static bool shows_sheep_in(const trp_picture *screen, void *area) {
    return count_near(screen, *(const trp_rect *)area, sheep_face) > 100;
}

static bool shows_no_sheep_in(const trp_picture *screen, void *area) {
    return count_near(screen, *(const trp_rect *)area, sheep_face) == 0;
}

// Every sheep falls at an x of under 1,000, and only the first lands under 120.
static void motion_has_sheep_land_and_trot_off_and_others_take_their_place(void **state) {
    (void)state;
    trp_rect landing = {0, 120, 135, 100};
    desktop_start(SOURCE_FOLDER, "motion");
    desktop_await(shows_sheep_in, &landing);
    desktop_await(shows_sheep_in, &(trp_rect){1000, 0, 280, 720});
    desktop_await(shows_no_sheep_in, &landing);
    desktop_await(shows_sheep_in, &landing);
    leave_with_escape();
}

static bool shows_equipped_knights_on_both_sides(const trp_picture *screen, void *context) {
    (void)context;
    static const trp_rgba parts[] = {{255, 224, 112, 255}, {232, 240, 255, 255}, {255, 255, 255, 255}};
    bool shown = count_pixels_of(screen, hero_red) > 500;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        shown = shown && count_near(screen, (trp_rect){0, 0, 400, 720}, parts[i]) > 100 &&
                count_near(screen, (trp_rect){880, 0, 400, 720}, parts[i]) > 100;
    }
    return shown;
}

static void family_takes_bars_swords_and_names_round_with_the_knights(void **state) {
    (void)state;
    desktop_start(SOURCE_FOLDER, "family");
    desktop_await(shows_equipped_knights_on_both_sides, NULL);
    leave_with_escape();
}

static bool shows_rows_only_in_the_list(const trp_picture *screen, void *context) {
    (void)context;
    const trp_rgba card = {72, 88, 128, 255};
    return count_near(screen, (trp_rect){170, 140, 260, 420}, card) > 50000 &&
           count_near(screen, (trp_rect){170, 560, 260, 160}, card) == 0;
}

static bool shows_a_marked_row(const trp_picture *screen, void *context) {
    (void)context;
    return count_near(screen, (trp_rect){170, 140, 260, 420}, (trp_rgba){190, 110, 70, 255}) > 5000;
}

static void lists_clips_its_rows_and_marks_the_one_that_is_clicked(void **state) {
    (void)state;
    desktop_start(SOURCE_FOLDER, "lists");
    desktop_await(shows_rows_only_in_the_list, NULL);
    assert_int_equal(run_command("xdotool mousemove 400 270 click 1").status, 0);
    desktop_await(shows_a_marked_row, NULL);
    leave_with_escape();
}

static bool shows_an_outlined_title(const trp_picture *screen, void *context) {
    (void)context;
    return count_pixels_of(screen, (trp_rgba){255, 208, 64, 255}) > 2000 &&
           count_pixels_of(screen, (trp_rgba){96, 32, 0, 255}) > 2000 && count_pixels_of(screen, WHITE) > 300;
}

static void text_shows_a_title_and_a_paragraph_in_the_font_that_it_is_given(void **state) {
    (void)state;
    desktop_start(SOURCE_FOLDER, "text " DEJAVU);
    desktop_await(shows_an_outlined_title, NULL);
    leave_with_escape();
}

static bool is_lit_in(const trp_picture *screen, void *area) {
    const trp_rgba night = {16, 14, 36, 255};
    const trp_rect lit = *(const trp_rect *)area;
    return count_pixels_of(screen, night) > 400000 &&
           count_near(screen, lit, night) < (size_t)lit.width * (size_t)lit.height * 9 / 10;
}

// The clicks go on, since a slow look at the screen could miss one firework.
static bool is_lit_by_clicks(const trp_picture *screen, void *context) {
    (void)context;
    assert_int_equal(run_command("xdotool mousemove 640 100 click 1").status, 0);
    return is_lit_in(screen, &(trp_rect){590, 50, 100, 150});
}

static void particles_shows_a_fire_and_a_firework_at_each_click(void **state) {
    (void)state;
    desktop_start(SOURCE_FOLDER, "particles");
    desktop_await(is_lit_in, &(trp_rect){600, 500, 80, 30});
    desktop_await(is_lit_by_clicks, NULL);
    leave_with_escape();
}

static bool shows_the_hero(const trp_picture *screen, void *wanted) {
    const size_t red = count_pixels_of(screen, hero_red);
    return count_near(screen, (trp_rect){0, 0, 100, 100}, (trp_rgba){0, 0, 0, 255}) == 0 &&
           (*(const bool *)wanted ? red > 200 : red < 50);
}

static bool shows_the_forests_edge(const trp_picture *screen, void *context) {
    (void)context;
    return count_pixels_of(screen, (trp_rgba){0, 0, 0, 255}) == 1280 * 720 - 512 * 512;
}

static void tilemap_hides_the_hero_behind_a_new_tree_until_it_is_felled(void **state) {
    (void)state;
    desktop_start(SOURCE_FOLDER, "tilemap");
    desktop_await(shows_the_hero, &(bool){true});
    assert_int_equal(run_command("xdotool mousemove 620 440 click 3").status, 0);
    desktop_await(shows_the_hero, &(bool){false});
    assert_int_equal(run_command("xdotool mousemove 620 300 click 1").status, 0);
    desktop_await(shows_the_hero, &(bool){true});
    assert_int_equal(run_command("xdotool click --repeat 20 --delay 20 5").status, 0);
    desktop_await(shows_the_forests_edge, NULL);
    leave_with_escape();
}

static bool shows_meadow_in(const trp_picture *screen, void *pixels) {
    const size_t shown = count_pixels_of(screen, meadow);
    return shown < *(const size_t *)pixels && shown > *(const size_t *)pixels * 9 / 10;
}

static void logical_size_goes_from_whole_to_fitted_scaling(void **state) {
    (void)state;
    desktop_start(SOURCE_FOLDER, "logical_size");
    desktop_await(shows_meadow_in, &(size_t){(size_t)800 * 450});
    assert_int_equal(run_command("xdotool key space").status, 0);
    desktop_await(shows_meadow_in, &(size_t){(size_t)900 * 506});
    leave_with_escape();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESKTOP_ONE(hello_shows_a_character_that_keeps_walking),
        DESKTOP_ONE(loading_switches_to_the_level_once_it_is_whole),
        DESKTOP_ONE(loading_names_an_image_that_fails),
        DESKTOP_ONE(logical_size_goes_from_whole_to_fitted_scaling),
        DESKTOP_ONE(motion_has_sheep_land_and_trot_off_and_others_take_their_place),
        DESKTOP_ONE(family_takes_bars_swords_and_names_round_with_the_knights),
        DESKTOP_ONE(lists_clips_its_rows_and_marks_the_one_that_is_clicked),
        DESKTOP_ONE(text_shows_a_title_and_a_paragraph_in_the_font_that_it_is_given),
        DESKTOP_ONE(particles_shows_a_fire_and_a_firework_at_each_click),
        DESKTOP_ONE(tilemap_hides_the_hero_behind_a_new_tree_until_it_is_felled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// `troupe view` on a virtual display, with real keys, a real mouse and real edits. Each step waits for its picture.
#include "desktop/screen_text.h"
#include "support/hero_scenes.h"
#include <string.h>

/// The window lies in the screen's top left corner.
enum { WIDTH = 640, HEIGHT = 480 };

static const trp_rgba yellow = {255, 255, 0, 255};
static const trp_rgba alarm_red = {150, 24, 32, 255};

typedef struct patch {
    trp_rgba color;
    trp_rect box; ///< Zero if the colour is nowhere.
} patch;

static trp_rect box_of(const trp_picture *screen, trp_rgba color) {
    trp_point least = {WIDTH, HEIGHT};
    trp_point most = {-1, -1};
    for (int32_t y = 0; y < HEIGHT; y++) {
        const trp_rgba *row = (const trp_rgba *)screen->rgba + (ptrdiff_t)y * screen->width;
        for (int32_t x = 0; x < WIDTH; x++) {
            if (row[x].r == color.r && row[x].g == color.g && row[x].b == color.b) {
                least = (trp_point){x < least.x ? x : least.x, y < least.y ? y : least.y};
                most = (trp_point){x > most.x ? x : most.x, y};
            }
        }
    }
    return most.x < 0 ? (trp_rect){0} : (trp_rect){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

static bool shows_patch(const trp_picture *screen, void *context) {
    const patch *wanted = context;
    const trp_rect found = box_of(screen, wanted->color);
    return memcmp(&found, &wanted->box, sizeof found) == 0;
}

static const trp_picture *await_square(trp_rgba color, int32_t x, int32_t y, int32_t side) {
    return desktop_await(shows_patch, &(patch){color, {x, y, side, side}});
}

static void await_none(trp_rgba color) {
    await_square(color, 0, 0, 0);
}

static void act(const char *actions) {
    assert_exit(run_command("xdotool %s", actions), 0, "");
}

static void edit(const char *command) {
    assert_exit(run_command("%s", command), 0, "");
}

/// An image like hero.png, with one yellow square and two blue.
static void write_yellow_square(const char *name, size_t square) {
    trp_rgba pixels[12 * 4];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = i % 12 / 4 == square ? yellow : HERO_BLUE;
    }
    write_png(name, 12, 4, pixels);
}

static void start(void **state, const char *words) {
    write_hero_scenes(state);
    // With no window manager, keys go to the window under the pointer.
    act("mousemove 320 240");
    desktop_start(scratch_path(""), text_of("troupe view %s --size %dx%d --backend %s --validate", words, WIDTH, HEIGHT,
                                            trp_backend_name(backend_of(state))));
}

static command_run leave(void) {
    act("key Escape");
    const command_run run = desktop_finish();
    assert_exit(run, 0, "");
    return run;
}

static bool red_has_moved_left(const trp_picture *screen, void *context) {
    (void)context;
    const trp_rect red = box_of(screen, HERO_RED);
    return red.x < 224 && (red.width == 0 || red.y == 176);
}

static void the_mouse_and_keys_pan_zoom_and_fit(void **state) {
    start(state, "map.tmx");
    await_square(HERO_RED, 224, 176, 64);
    act("mousemove 240 200 click --repeat 2 5");
    await_square(HERO_RED, 232, 188, 32);
    // The statistics going shows that the press has been seen, before the pointer moves on.
    desktop_await_text("draw calls");
    act("mousedown 1 key i");
    desktop_await_no_text("draw calls");
    act("mousemove 290 230");
    await_square(HERO_RED, 282, 218, 32);
    act("mouseup 1 key 1");
    await_square(HERO_RED, 315, 237, 4);
    act("key f");
    await_square(HERO_RED, 224, 176, 64);
    act("key Right");
    desktop_await(red_has_moved_left, NULL);
    assert_string_equal(leave().out, "");
}

static void edits_to_any_file_show_and_keep_the_camera(void **state) {
    start(state, "map.tmx --zoom 8 --camera 0,0");
    await_square(HERO_RED, 320, 240, 32);
    act("click --repeat 2 4");
    await_square(HERO_RED, 320, 240, 64);
    write_text("map.tmx", hero_map("0,1,3,0,0,2"));
    await_square(HERO_RED, 384, 240, 64);
    write_text("saved.tmp", hero_map("0,0,3,1,0,2"));
    edit("mv saved.tmp map.tmx");
    await_square(HERO_RED, 320, 304, 64);

    write_yellow_square("other.png", 0);
    edit("sed -i s/hero.png/other.png/ tiles.tsx");
    await_square(yellow, 320, 304, 64);
    edit("cp hero.png other.png");
    await_square(HERO_RED, 320, 304, 64);

    write_yellow_square("other.png", 1);
    edit("cp other.png map.tmx");
    await_square(yellow, 384, 240, 64);
    leave();
}

static void await_error_over_the_red_square(const char *text) {
    const trp_picture *screen = desktop_await_text(text);
    assert_int_equal(box_of(screen, alarm_red).width, WIDTH);
    assert_true(shows_patch(screen, &(patch){HERO_RED, {224, 176, 64, 64}}));
}

static void a_broken_edit_shows_the_error_and_keeps_the_last_good_picture(void **state) {
    start(state, "map.tmx");
    await_square(HERO_RED, 224, 176, 64);
    write_text("map.tmx", "<map orientation='orthogonal'><layer>");
    await_error_over_the_red_square("map.tmx");
    write_text("map.tmx", hero_map("1,0,3,0,2,0"));
    await_square(HERO_GREEN, 288, 240, 64);
    await_none(alarm_red);

    edit("mv hero.png whole.png && head -c 45 whole.png >hero.png");
    await_error_over_the_red_square("hero.png");
    edit("rm tiles.tsx && mv whole.png hero.png");
    await_error_over_the_red_square("tiles.tsx");
    write_hero_scenes(state);
    await_square(HERO_GREEN, 352, 240, 64);
    await_none(alarm_red);
    assert_contains(leave().err, "troupe: map.tmx");
}

static void an_image_too_small_for_its_sheet_does_not_replace_the_old_one(void **state) {
    start(state, "hero.json --clip walk --paused");
    await_square(HERO_RED, 272, 192, 64);
    write_png("hero.png", 1, 1, &yellow);
    const trp_picture *screen = desktop_await_text("outside");
    assert_true(shows_patch(screen, &(patch){HERO_RED, {272, 192, 64, 64}}));
    leave();
}

static void a_sheets_clips_are_paused_stepped_and_chosen(void **state) {
    start(state, "hero.json --clip walk --paused");
    await_square(HERO_RED, 272, 192, 64);
    act("key period");
    desktop_await_text("0.100 s, paused");
    await_square(HERO_GREEN, 304, 224, 64);
    // The clip and the moment outlast an edit.
    write_yellow_square("hero.png", 1);
    await_square(yellow, 304, 224, 64);
    act("key Tab");
    desktop_await_text("shrink (3 of 4)");
    act("key bracketleft");
    desktop_await_text("walk (2 of 4)");
    act("key space");
    desktop_await_no_text("paused");
    act("key space");
    desktop_await_text("paused");
    leave();
}

static void a_click_names_an_instance_and_tab_changes_the_layout(void **state) {
    start(state, "game.json --paused");
    await_square(HERO_RED, 192, 240, 64);
    act("mousemove 220 270 click 1");
    desktop_await_text("Walker");
    await_none(HERO_RED);
    act("mousemove 400 200 click 1");
    await_square(HERO_RED, 192, 240, 64);
    desktop_await_no_text("Walker");
    act("key Tab");
    await_square(HERO_BLUE, 288, 208, 64);
    // The layout outlasts an edit.
    edit("sed -i 's/\"x\": 12/\"x\": 16/' game.json");
    await_square(HERO_BLUE, 352, 208, 64);
    assert_string_equal(leave().out, "id: bob; class: Walker; layer: people; at: 6, 6; frame: 2; clip: walk; "
                                     "size: 4 x 4; image: hero.png\n");
}

static void the_statistics_leave_out_the_overlay_itself(void **state) {
    start(state, "map.tmx --paused");
    desktop_await_text("actors     3 ");
    desktop_await_text("drawn      3 ");
    desktop_await_text("draw calls 1 ");
    desktop_await_text("uploaded   0.0 KiB");
    act("key h");
    desktop_await_no_text("Drag pan");
    leave();
}

static void a_scene_that_is_broken_at_the_start_closes_the_window(void **state) {
    write_text("cut.tmx", "<map orientation='orthogonal'><layer>");
    start(state, "cut.tmx");
    assert_exit(desktop_finish(), 1, "cut.tmx");
}

static void a_bad_file_or_no_display_is_a_failure(void **state) {
    write_hero_scenes(state);
    const char *view = "env -u DISPLAY -u WAYLAND_DISPLAY troupe view";
    assert_exit(run_command("%s nothing.tmx", view), 1, "nothing.tmx");
    assert_exit(run_command("%s map.tmx", view), 1, "display");
    assert_exit(run_command("%s", view), 2, "FILE is missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESKTOP_EACH(the_mouse_and_keys_pan_zoom_and_fit),
        DESKTOP_ONE(edits_to_any_file_show_and_keep_the_camera),
        DESKTOP_ONE(a_broken_edit_shows_the_error_and_keeps_the_last_good_picture),
        DESKTOP_ONE(an_image_too_small_for_its_sheet_does_not_replace_the_old_one),
        DESKTOP_ONE(a_sheets_clips_are_paused_stepped_and_chosen),
        DESKTOP_ONE(a_click_names_an_instance_and_tab_changes_the_layout),
        DESKTOP_ONE(the_statistics_leave_out_the_overlay_itself),
        DESKTOP_ONE(a_scene_that_is_broken_at_the_start_closes_the_window),
        cmocka_unit_test(a_bad_file_or_no_display_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The sample game, played from walkthrough.txt and by itself.
#include "support/files.h"
#include "support/stage.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const trp_rgba night = {36, 28, 60, 255}, gold = {255, 224, 112, 255}, cream = {255, 244, 220, 255};
static const trp_rgba sand = {0xe8, 0xcc, 0x98, 255}, water = {0x54, 0xb4, 0xc8, 255}, wool = {255, 252, 244, 255};
static const trp_rgb hover_tint = {255, 216, 64}, follower_tint = {255, 214, 226}, dusk = {0xbc, 0xb4, 0xec};

static const trp_rect whole = {0, 0, 640, 360}, banner = {200, 240, 240, 60};
static const trp_rect score_bar = {14, 54, 120, 1}, fold_on_minimap = {562, 32, 18, 10};

// The lines that the walkthrough prints.
typedef enum moment {
    LOADING,
    STARTED,
    CALLED_ONE,
    CALLED_MANY,
    AT_THE_FENCE,
    FIRST_HOME,
    CLEARED,
    LOADING_RIVER,
    RIVER,
    WON,
    LOADING_AGAIN,
    STARTED_AGAIN,
    RESTARTING,
    RESTARTED,
    MOMENTS,
} moment;

typedef struct report {
    char phase[16];
    int level, x, y, sheep, following, home, goal;
    double seconds;
} report;

static command_run walk;

static int walk_through(void **state) {
    (void)state;
    walk = run_command(
        "env -u DISPLAY game --headless --backend %s --size 640x360 --script '%s/tests/game/walkthrough.txt'",
        trp_backend_name(USUAL_BACKEND), SOURCE_FOLDER);
    assert_string_equal(walk.err, "");
    assert_int_equal(walk.status, 0);
    return 0;
}

static report report_at(moment when, const char *phase, int level) {
    const char *line = walk.out;
    for (moment before = LOADING; before < when; before++) {
        line = strchr(line, '\n');
        assert_non_null(line++);
    }
    report read = {0};
    assert_int_equal(sscanf(line, "%15[a-z]: level %d, %lf s, at %d %d, %d sheep, %d following, %d of %d home",
                            read.phase, &read.level, &read.seconds, &read.x, &read.y, &read.sheep, &read.following,
                            &read.home, &read.goal),
                     9);
    assert_string_equal(read.phase, phase);
    assert_int_equal(read.level, level);
    return read;
}

static trp_picture load_picture(const char *path) {
    trp_picture picture = {0};
    assert_ok(trp_picture_load(path, NULL, &picture));
    return picture;
}

static trp_rgba tinted(trp_rgba color, trp_rgb tint) {
    return (trp_rgba){(uint8_t)((color.r * tint.r + 127) / 255), (uint8_t)((color.g * tint.g + 127) / 255),
                      (uint8_t)((color.b * tint.b + 127) / 255), 255};
}

// How many pixels of a colour lie in part of a saved picture.
static size_t seen(const char *name, trp_rect area, trp_rgba color) {
    trp_picture picture = load_picture(scratch_path(text_of("%s.png", name)));
    const size_t count = count_near(&picture, area, color);
    trp_picture_destroy(&picture);
    return count;
}

static void a_call_spreads_only_once_the_hop_has_completed(void **state) {
    (void)state;
    assert_int_equal(report_at(STARTED, "playing", 1).following, 0);
    assert_int_equal(report_at(CALLED_ONE, "playing", 1).following, 1);
    assert_in_range(report_at(CALLED_MANY, "playing", 1).following, 50, 190);
}

static void a_fence_stops_the_shepherd_and_the_gate_lets_the_flock_in(void **state) {
    (void)state;
    const report stopped = report_at(AT_THE_FENCE, "playing", 1);
    assert_int_equal(stopped.x, 960 - 84);
    assert_in_range(stopped.y, 34 * 16, 34 * 16 + 3);
    assert_int_equal(stopped.home, 0);
    const report inside = report_at(FIRST_HOME, "playing", 1);
    assert_true(inside.x == 960 && inside.y == 448);
    assert_int_equal(inside.home, stopped.following);
    assert_int_equal(inside.following, 0);
}

static void two_full_folds_win_and_the_game_starts_again(void **state) {
    (void)state;
    const report cleared = report_at(CLEARED, "cleared", 1);
    assert_true(cleared.sheep == 2400 && cleared.goal == 300 && cleared.home >= 300);
    report_at(LOADING_RIVER, "loading", 2);
    const report river = report_at(RIVER, "playing", 2);
    assert_true(river.sheep == 3000 && river.home == 0 && river.seconds == cleared.seconds);
    const report won = report_at(WON, "won", 2);
    assert_true(won.goal == 600 && won.home >= 600);
    for (moment when = LOADING_AGAIN; when < MOMENTS; when++) {
        const report again = report_at(when, when == STARTED_AGAIN || when == RESTARTED ? "playing" : "loading", 1);
        assert_true(again.seconds == 0 && again.home == 0 && again.following == 0 && again.sheep == 2400);
    }
}

static void the_loading_screen_shows_its_progress_and_no_level(void **state) {
    (void)state;
    assert_int_equal(seen("loading", (trp_rect){214, 188, 106, 1}, gold), 106);
    assert_int_equal(seen("loading", (trp_rect){320, 188, 106, 1}, gold), 0);
    assert_in_range(seen("loading", whole, night), 220000, 640 * 360);
    assert_in_range(seen("loading", (trp_rect){220, 100, 200, 40}, cream), 400, 2000);
}

static void the_level_shows_its_map_and_the_minimap_shows_it_small(void **state) {
    (void)state;
    assert_int_equal(seen("start", (trp_rect){310, 110, 20, 20}, sand), 400);
    assert_in_range(seen("start", (trp_rect){30, 270, 100, 40}, water), 3800, 4000);
    assert_in_range(seen("start", (trp_rect){380, 170, 260, 190}, wool), 4000, 20000);
    assert_in_range(seen("start", (trp_rect){603, 27, 8, 4}, water), 24, 32);
    assert_int_equal(seen("start", (trp_rect){570, 47, 2, 2}, gold), 4);

    const trp_rgba dot = {255, 255, 255, 255};
    assert_int_equal(seen("start", fold_on_minimap, dot), 0);
    assert_in_range(seen("cleared", fold_on_minimap, dot), 90, 180);

    assert_in_range(seen("river", whole, wool), 1, 40); // Only the shepherd's helmet escapes the dusk.
    assert_in_range(seen("river", whole, tinted(wool, dusk)), 1000, 20000);
    assert_int_equal(seen("river", (trp_rect){603, 27, 8, 4}, water), 0);
}

static void the_sheep_under_the_pointer_is_gold_and_followers_are_pink(void **state) {
    (void)state;
    assert_int_equal(seen("start", whole, tinted(wool, hover_tint)), 0);
    const size_t lit = seen("hover", (trp_rect){480, 240, 40, 56}, tinted(wool, hover_tint));
    assert_in_range(lit, 20, 150);
    assert_int_equal(seen("hover", whole, tinted(wool, hover_tint)), lit);
    assert_int_equal(seen("hover", whole, tinted(wool, follower_tint)), 0);
    assert_in_range(seen("called", whole, tinted(wool, follower_tint)), 2000, 20000);
}

static void the_hud_shows_the_score_and_the_banners(void **state) {
    (void)state;
    const trp_rgba pink = {240, 130, 160, 255};
    const int following = report_at(CALLED_MANY, "playing", 1).following;
    assert_int_equal(seen("start", score_bar, night), 120);
    assert_in_range(seen("called", score_bar, pink), following * 120 / 300, following * 120 / 300 + 1);
    assert_int_equal(seen("cleared", score_bar, gold), 120);
    assert_int_equal(seen("river", banner, cream), 0);
    assert_in_range(seen("cleared", banner, cream), 800, 3000);
    assert_in_range(seen("won", banner, cream), 800, 3000);
}

static void a_soak_reports_its_memory_and_leaves_the_cache_empty(void **state) {
    (void)state;
    const command_run run = run_command("game --headless --backend null --soak 0.5 --fps 10");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "frame 1: ");
    assert_contains(run.out, " KiB resident, 0 images, 0 views, 0 leases, 0 pages, 0 device bytes\n");
}

static void its_trace_makes_a_report_with_its_own_zone(void **state) {
    (void)state;
    const command_run run = run_command("game --headless --backend cpu --size 320x180 --soak 0.3 --trace fold.json && "
                                        "troupe report fold.json -o fold.html && cat fold.html");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "<h2>Fold</h2>");
    assert_contains(run.out, "<span>update</span>");
    assert_contains(run.out, "<span>screen, view 0</span>");
}

static void bad_options_and_scripts_are_refused(void **state) {
    (void)state;
    static const char *const options[] = {"--headless",      "--size",    "--size 3",
                                          "--backend metal", "--soak -1", "--soak 1 --script a"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const command_run run = run_command("game %s", options[i]);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, "Usage");
    }
    static const char *const scripts[][2] = {{"# Fine.\n\nclick 1\n", "bad.txt:3: not a command: click 1\n"},
                                             {"wait nan\n", "bad.txt:1: not a command"},
                                             {"until won 0.1\n", "bad.txt:1: the game is not won"}};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const command_run run =
            run_command("game --headless --backend null --script '%s'", write_text("bad.txt", scripts[i][0]));
        assert_int_equal(run.status, 1);
        assert_contains(run.err, scripts[i][1]);
    }
}

static void the_art_is_what_the_generators_paint(void **state) {
    (void)state;
    static const char *const names[] = {"hero", "fox", "sheep", "ground", "props", "hud"};
    const command_run run = run_command("make_art . && make_game_art . && for sheet in hero fox sheep; do "
                                        "cmp $sheet.json '%s'/samples/game/assets/$sheet.json || exit; done",
                                        SOURCE_FOLDER);
    assert_int_equal(run.status, 0);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        trp_picture fresh = load_picture(scratch_path(text_of("%s.png", names[i])));
        trp_picture kept = load_picture(text_of("%s/samples/game/assets/%s.png", SOURCE_FOLDER, names[i]));
        assert_int_equal(picture_difference(&fresh, &kept), 0);
        trp_picture_destroy(&fresh);
        trp_picture_destroy(&kept);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_spreads_only_once_the_hop_has_completed),
        cmocka_unit_test(a_fence_stops_the_shepherd_and_the_gate_lets_the_flock_in),
        cmocka_unit_test(two_full_folds_win_and_the_game_starts_again),
        cmocka_unit_test(the_loading_screen_shows_its_progress_and_no_level),
        cmocka_unit_test(the_level_shows_its_map_and_the_minimap_shows_it_small),
        cmocka_unit_test(the_sheep_under_the_pointer_is_gold_and_followers_are_pink),
        cmocka_unit_test(the_hud_shows_the_score_and_the_banners),
        cmocka_unit_test(a_soak_reports_its_memory_and_leaves_the_cache_empty),
        cmocka_unit_test(its_trace_makes_a_report_with_its_own_zone),
        cmocka_unit_test(bad_options_and_scripts_are_refused),
        cmocka_unit_test(the_art_is_what_the_generators_paint),
    };
    return cmocka_run_group_tests(tests, walk_through, NULL);
}

// `troupe demo`, as a picture and in a window.
#include "support/command_output.h"
#include "support/screen_text.h"
#include "support/stage.h"

#include <unistd.h>

static const trp_rgba pointer_gold = {0xff, 0xe0, 0x70, 255};

typedef struct outcome {
    double actors, draw_calls, images;
    trp_vec2 hero;
    const char *backend;
} outcome;

static outcome outcome_of(command_run run) {
    const cJSON *json = json_printed_by(run);
    const cJSON *hero = cJSON_GetObjectItem(json, "hero");
    assert_int_equal(cJSON_GetArraySize(hero), 2);
    return (outcome){
        .actors = json_number_at(json, "actors"),
        .draw_calls = json_number_at(json, "draw_calls"),
        .images = json_number_at(json, "images"),
        .hero = {(float)cJSON_GetArrayItem(hero, 0)->valuedouble, (float)cJSON_GetArrayItem(hero, 1)->valuedouble},
        .backend = text_of("%s", json_text_at(json, "backend")),
    };
}

typedef struct photograph {
    outcome figures;
    trp_picture picture;
} photograph;

static photograph take(const char *options) {
    photograph taken = {outcome_of(run_command("troupe demo -o taken.png --json --validate %s", options))};
    assert_ok(trp_picture_load(scratch_path("taken.png"), NULL, &taken.picture));
    return taken;
}

// The share of pixels that differ by more than rounding.
static double share_changed(const trp_picture *first, const trp_picture *second) {
    return (double)count_differing_pixels(first, second, 2) / first->width / first->height;
}

// Painting the village takes a while under the sanitizers, so the tests share one picture to compare with.
static photograph usual;

static int take_usual(void **state) {
    (void)state;
    usual = take("--backend gl --seconds 1");
    return 0;
}

static int free_usual(void **state) {
    (void)state;
    trp_picture_destroy(&usual.picture);
    return 0;
}

static void thousands_of_actors_take_one_draw_call_and_one_image(void **state) {
    (void)state;
    assert_true(usual.figures.actors > 4000);
    assert_true(usual.figures.draw_calls == 1 && usual.figures.images == 1);
    assert_int_equal(usual.picture.width, 1280);
    assert_int_equal(usual.picture.height, 720);
}

static void the_backends_draw_the_same_village(void **state) {
    (void)state;
    photograph other = take("--backend vulkan --seconds 1");
    assert_string_equal(other.figures.backend, "vulkan");
    assert_true(other.figures.draw_calls == 1);
    assert_in_range(picture_difference(&usual.picture, &other.picture), 0, 2);
    trp_picture_destroy(&other.picture);
}

static void with_no_display_it_saves_the_same_picture_as_demo_png(void **state) {
    (void)state;
    const command_run run = run_command("env -u DISPLAY -u WAYLAND_DISPLAY troupe demo --backend gl --seconds 1");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "demo.png");
    assert_contains(run.out, "draw calls");
    trp_picture picture = {0};
    assert_ok(trp_picture_load(scratch_path("demo.png"), NULL, &picture));
    assert_int_equal(picture_difference(&usual.picture, &picture), 0);
    trp_picture_destroy(&picture);
}

static void the_crowd_moves_while_the_hero_stands(void **state) {
    (void)state;
    photograph later = take("--backend gl --seconds 4");
    const double changed = share_changed(&usual.picture, &later.picture);
    assert_true(changed > 0.1 && changed < 0.5);
    assert_memory_equal(&later.figures.hero, &usual.figures.hero, sizeof(trp_vec2));
    trp_picture_destroy(&later.picture);
}

static void with_no_crowd_the_scenery_and_the_hero_remain(void **state) {
    (void)state;
    photograph empty = take("--backend gl --actors 0 --seconds 0.1 --size 161x121");
    assert_true(empty.figures.actors == usual.figures.actors - 4000);
    assert_int_equal(empty.picture.width, 161);
    assert_true(count_pixels_of(&empty.picture, pointer_gold) > 100);
    trp_picture_destroy(&empty.picture);
}

static void a_picture_that_cannot_be_saved_is_a_failure(void **state) {
    (void)state;
    const command_run run = run_command("troupe demo --seconds 0 --size 8x8 -o missing/village.png");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "missing/village.png");
    assert_string_equal(run.out, "");
}

static void values_out_of_range_are_wrong_usage(void **state) {
    (void)state;
    static const char *const mistakes[] = {"--actors -1", "--seconds -1", "--seconds nan", "--zoom 0", "village"};
    for (size_t index = 0; index < COUNT_OF(mistakes); index++) {
        assert_int_equal(run_command("troupe demo %s", mistakes[index]).status, 2);
    }
}

static bool shows_the_usual_view(const trp_picture *screen, void *context) {
    (void)context;
    return share_changed(screen, &usual.picture) < 0.35;
}

// Only the camera moving changes so much of the screen.
static bool has_left_the_usual_view(const trp_picture *screen, void *context) {
    (void)context;
    return share_changed(screen, &usual.picture) > 0.6;
}

static void start_in_window(const char *backend) {
    desktop_start(scratch_path(""), text_of("troupe demo --backend %s --json --validate", backend));
    desktop_await_text(backend);
    desktop_await(shows_the_usual_view, NULL);
}

static outcome leave_once_the_view_moves(const char *actions) {
    assert_int_equal(run_command("xdotool %s", actions).status, 0);
    desktop_await(has_left_the_usual_view, NULL);
    assert_int_equal(run_command("xdotool key Escape").status, 0);
    return outcome_of(desktop_finish());
}

static void holding_d_walks_the_hero_right_and_the_camera_follows(void **state) {
    start_in_window(*state);
    const outcome end = leave_once_the_view_moves("keydown d");
    assert_string_equal(end.backend, *state);
    assert_true(end.draw_calls == 1);
    assert_true(end.hero.x > usual.figures.hero.x && end.hero.y == usual.figures.hero.y);
}

static void the_wheel_zooms_and_leaves_the_hero_alone(void **state) {
    (void)state;
    start_in_window("gl");
    const outcome end = leave_once_the_view_moves("click --repeat 3 --delay 10 5");
    assert_memory_equal(&end.hero, &usual.figures.hero, sizeof(trp_vec2));
}

static void seconds_closes_the_window_and_saves_nothing(void **state) {
    (void)state;
    desktop_start(scratch_path("empty/"), "troupe demo --seconds 0.2 --size 320x200 --json");
    assert_true(outcome_of(desktop_finish()).draw_calls == 1);
    assert_int_not_equal(access(scratch_path("empty/demo.png"), F_OK), 0);
}

static void with_no_display_it_replaces_only_a_picture_of_its_own(void **state) {
    (void)state;
    const char *art = write_text("taken/demo.png", "mine");
    const command_run run = run_command("cd taken; for i in 1 2; do env -u DISPLAY -u WAYLAND_DISPLAY troupe demo "
                                        "--actors 0 --seconds 0 --size 64x64 >/dev/null; done; ls");
    assert_contains(run.err, "saving demo-2.png");
    assert_string_equal(run.out, "demo-2.png\ndemo.png\n");
    assert_string_equal(read_bytes(art).data, "mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thousands_of_actors_take_one_draw_call_and_one_image),
        cmocka_unit_test(the_backends_draw_the_same_village),
        cmocka_unit_test(with_no_display_it_saves_the_same_picture_as_demo_png),
        cmocka_unit_test(the_crowd_moves_while_the_hero_stands),
        cmocka_unit_test(with_no_crowd_the_scenery_and_the_hero_remain),
        cmocka_unit_test(a_picture_that_cannot_be_saved_is_a_failure),
        cmocka_unit_test(values_out_of_range_are_wrong_usage),
        ON_DESKTOP(holding_d_walks_the_hero_right_and_the_camera_follows, "gl"),
        ON_DESKTOP(holding_d_walks_the_hero_right_and_the_camera_follows, "vulkan"),
        cmocka_unit_test_setup_teardown(the_wheel_zooms_and_leaves_the_hero_alone, desktop_open, desktop_close),
        cmocka_unit_test_setup_teardown(seconds_closes_the_window_and_saves_nothing, desktop_open, desktop_close),
        cmocka_unit_test(with_no_display_it_replaces_only_a_picture_of_its_own),
    };
    return cmocka_run_group_tests(tests, take_usual, free_usual);
}

// `troupe bench`. Nothing here depends on how long anything takes.
#include "support/command_output.h"
#include <math.h>
#include <string.h>

static void assert_timing(const cJSON *result, const char *key) {
    const cJSON *timing = cJSON_GetObjectItemCaseSensitive(result, key);
    assert_true(json_number_at(timing, "median") >= 0);
    assert_true(json_number_at(timing, "median") <= json_number_at(timing, "p95"));
    assert_true(json_number_at(timing, "p95") <= json_number_at(timing, "max"));
}

static void with_no_name_every_scene_runs_in_one_draw_call(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int images;
        bool moves;
    } scenes[] = {{"crowd", 1, true},  {"smoke", 1, true}, {"swarm", 1, true}, {"mixed", 16, true},
                  {"world", 1, false}, {"army", 4, true},  {"idle", 1, false}, {"churn", 4, false}};
    const cJSON *list =
        json_printed_by(run_command("troupe bench --backend null --actors 2000 --frames 5 --rounds 2 --json"));
    assert_int_equal(cJSON_GetArraySize(list), COUNT_OF(scenes));
    const cJSON *result = list->child;
    for (size_t i = 0; i < COUNT_OF(scenes); i++, result = result->next) {
        assert_string_equal(json_text_at(result, "scene"), scenes[i].name);
        assert_int_equal(json_number_at(result, "actors"), 2000);
        assert_int_equal(json_number_at(result, "images"), scenes[i].images);
        assert_int_equal(json_number_at(result, "draw_calls"), 1);
        assert_int_equal(json_number_at(result, "upload_bytes") >= 2000 * sizeof(trp_vec2), scenes[i].moves);
        assert_timing(result, "frame_ms");
        assert_timing(result, "cpu_ms");
        assert_true(cJSON_IsNull(cJSON_GetObjectItemCaseSensitive(result, "gpu_ms")));
    }
}

static const cJSON *bench_on_null(const char *words) {
    return json_printed_by(run_command("troupe bench %s --backend null --times-only --rounds 1 --json", words))->child;
}

// The later frame is past the life of every bullet and spark that the scene began with.
static void bullets_and_sparks_are_full_in_the_first_frame_and_stay_so(void **state) {
    (void)state;
    for (int warmup = 0; warmup <= 140; warmup += 140) {
        const cJSON *bullets = bench_on_null(text_of("bullets sparks --actors 2001 --warmup %d --frames 1", warmup));
        const cJSON *sparks = bullets->next;
        assert_int_equal(json_number_at(bullets, "actors"), 2001);
        assert_in_range(json_number_at(bullets, "drawn"), 1980, 2001);
        assert_in_range(json_number_at(sparks, "drawn"), 1980, 2020);
        assert_true(json_number_at(sparks, "pixels_shaded") > 0.9 * json_number_at(bullets, "pixels_shaded"));
    }
}

static void sparks_and_march_move_with_no_upload(void **state) {
    (void)state;
    static const char *const scenes[] = {"sparks", "march"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        for (int later = 0; later < 2; later++) {
            // One actor has no order to keep, and 125 frames bring its clip round to the same cell.
            const cJSON *list =
                json_printed_by(run_command("troupe bench %s --actors %d --backend gl --occlusion off "
                                            "--times-only --rounds 1 --warmup %d --frames 1 -o %d.png --json",
                                            scenes[i], i == 0 ? 100 : 1, 5 + 125 * later, later));
            assert_int_equal(json_number_at(list->child, "upload_bytes"), 0);
        }
        assert_true(count_differing_pixels(scratch_picture("0.png"), scratch_picture("1.png"), 0) > 50);
    }
}

static void tiles_draws_as_much_whatever_the_size_of_its_map(void **state) {
    (void)state;
    const double small = json_number_at(bench_on_null("tiles --actors 65536 --frames 1"), "drawn");
    assert_in_range(small, 80 * 45, 4 * 80 * 45);
    assert_int_equal(json_number_at(bench_on_null("tiles --actors 1048576 --frames 1"), "drawn"), small);
    assert_exit(run_command("troupe bench tiles --backend null --actors 64 --find-max 60"), 1, "--find-max is for");
}

static void each_self_moving_scene_can_be_scaled_down_to_one_actor(void **state) {
    (void)state;
    const cJSON *result = bench_on_null("bullets sparks march --actors 8 --frames 1 --find-max 1e9 --report a.html");
    for (int scene = 0; scene < 3; scene++, result = result->next) {
        assert_int_equal(json_number_at(result, "max_actors"), 0);
    }
}

static void the_ordering_is_reported_with_what_the_device_ordered(void **state) {
    (void)state;
    assert_string_equal(json_text_at(bench_on_null("march --actors 10 --frames 1"), "ordering"), "auto");
    const char *bench =
        "troupe bench march --actors 2000 --backend vulkan --times-only --rounds 1 --warmup 1 --frames 1";
    const cJSON *result = json_printed_by(run_command("%s --ordering host --json", bench))->child;
    assert_string_equal(json_text_at(result, "ordering"), "host");
    assert_int_equal(json_number_at(result, "device_ordered"), 0);
    result = json_printed_by(run_command("%s --ordering device --json", bench))->child;
    assert_string_equal(json_text_at(result, "ordering"), "device");
    assert_int_equal(json_number_at(result, "device_ordered"), 2000);
    const command_run run = run_command("%s --ordering device", bench);
    assert_contains(run.out, ", ordering device, ");
    assert_contains(run.out, "hidden on device   Mpixels");
    assert_contains(run.out, " 0      2000 ");
}

static void the_table_has_a_row_for_each_scene(void **state) {
    (void)state;
    const command_run run = run_command("troupe bench smoke hero.json --backend null --actors 10");
    assert_exit(run, 0, "");
    assert_contains(run.out, "\nscene       actors    drawn calls  frame ms");
    assert_contains(run.out, "\nsmoke           10       10     1 ");
    assert_contains(run.out, "\nhero.json       10       10     1 ");
}

// By xorshift32 from seed 1, the first actor starts at (0.0806, 11.3381), moves by (0.46562, -1.71353), has
// the tint (199, 150, 146) and is 101 ms into its loop.
static void the_last_frame_is_the_scene_as_defined(void **state) {
    (void)state;
    const cJSON *list = json_printed_by(
        run_command("troupe bench crowd --actors 1 --warmup 20 --frames 30 --rounds 2 -o last.png --json"));
    assert_timing(list->child, "gpu_ms");
    // After 7 steps up it is off the screen, and turns. The time is 49 x 16 ms, which with its offset is cell 7.
    const double center_x = 0.0806 + 50 * 0.46562;
    const double center_y = 11.3381 + (43 - 7) * 1.71353;
    const trp_picture *picture = scratch_picture("last.png");
    assert_true(picture->width == 1280 && picture->height == 720);
    for (int32_t y = 40; y < 110; y++) {
        for (int32_t x = 0; x < 60; x++) {
            const int column = (int)floor(x + 0.5 - center_x + 16);
            const int row = (int)floor(y + 0.5 - center_y + 16);
            const bool inside = hypot((column - 15.5) / (32 * 0.44), (row - 15.5) / (32 * 0.45)) < 1;
            const trp_rgba color = {199, (uint8_t)((128 + 127 * column / 32) * 150 / 255),
                                    (uint8_t)((128 + 127 * row / 32) * 146 / 255), 255};
            assert_pixel(picture, x, y, inside ? color : (trp_rgba){0, 0, 0, 255});
        }
    }
}

static void json_is_valid_and_harmless_whatever_a_name_holds(void **state) {
    (void)state;
    const char *name = "a\033\x7f\xc2\x9b\xff\"勇者";
    const command_run run =
        run_command("cp hero.png '%s' && troupe bench '%s' --backend null --actors 1 --json", name, name);
    assert_contains(run.out, "\"a\\u001b\\u007f\\u009b\\ufffd\\\"勇者\"");
    assert_int_equal(cJSON_GetArraySize(json_printed_by(run)), 1);
}

static void an_unknown_name_is_refused_before_any_scene_runs(void **state) {
    (void)state;
    const command_run run = run_command("troupe bench crowd crwod --backend null --actors 1");
    assert_exit(run, 1, "crwod: no such file or scene");
    assert_string_equal(run.out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_name_every_scene_runs_in_one_draw_call),
        cmocka_unit_test(bullets_and_sparks_are_full_in_the_first_frame_and_stay_so),
        cmocka_unit_test(sparks_and_march_move_with_no_upload),
        cmocka_unit_test(tiles_draws_as_much_whatever_the_size_of_its_map),
        cmocka_unit_test(each_self_moving_scene_can_be_scaled_down_to_one_actor),
        cmocka_unit_test(the_ordering_is_reported_with_what_the_device_ordered),
        cmocka_unit_test(the_table_has_a_row_for_each_scene),
        cmocka_unit_test(the_last_frame_is_the_scene_as_defined),
        cmocka_unit_test(json_is_valid_and_harmless_whatever_a_name_holds),
        cmocka_unit_test(an_unknown_name_is_refused_before_any_scene_runs),
    };
    return cmocka_run_group_tests(tests, write_hero_sheet, NULL);
}

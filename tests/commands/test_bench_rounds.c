// Rounds, sweeps, throughput, CSV and baselines in `troupe bench`. A baseline's times are made up, and so far from any
// real one that nothing here depends on how long anything takes.
#include "support/command_output.h"
#include "support/props.h"

#include <math.h>
#include <string.h>

#define QUICK "--backend null --times-only --warmup 0 --frames 2"
#define SMOKE "troupe bench smoke --actors 10 " QUICK
#define STORED "'" SOURCE_FOLDER "'/tests/commands/stored/"

static const cJSON *item_at(const cJSON *object, const char *key) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    assert_non_null(item);
    return item;
}

static const cJSON *bench(const char *words) {
    return json_printed_by(run_command("troupe bench %s --json", words))->child;
}

static void each_figure_is_the_median_of_its_rounds_and_lies_between_its_bounds(void **state) {
    (void)state;
    const cJSON *result = bench("smoke --actors 10 --frames 2 --rounds 5");
    const cJSON *frame = item_at(result, "frame_ms");
    int below = 0;
    int above = 0;
    assert_int_equal(cJSON_GetArraySize(item_at(result, "round_ms")), 5);
    for (const cJSON *round = item_at(result, "round_ms")->child; round != NULL; round = round->next) {
        below += round->valuedouble < json_number_at(frame, "median");
        above += round->valuedouble > json_number_at(frame, "median");
        assert_true(round->valuedouble >= json_number_at(frame, "median_low"));
        assert_true(round->valuedouble <= json_number_at(frame, "median_high"));
    }
    assert_true(below <= 2 && above <= 2 && below + above > 0);
    assert_true(json_number_at(result, "sprites_per_second_low") <= json_number_at(result, "sprites_per_second"));
    assert_true(json_number_at(result, "sprites_per_second_high") >= json_number_at(result, "sprites_per_second"));
    assert_true(json_number_at(item_at(result, "share_ms_low"), "cpu") <=
                json_number_at(item_at(result, "share_ms"), "cpu"));
    assert_contains(run_command(SMOKE).out, " ±0.");
}

static void one_round_gives_no_bounds_and_no_verdict(void **state) {
    (void)state;
    const cJSON *result = bench("smoke --actors 10 --backend null --rounds 1");
    assert_true(cJSON_IsNull(item_at(item_at(result, "frame_ms"), "median_low")));
    assert_string_equal(json_text_at(result, "bound"), "unclear");
    const command_run run = run_command("troupe bench smoke --actors 10 --backend null --rounds 1");
    assert_contains(run.out, "unclear (too few rounds)");
    assert_null(strstr(run.out, "±"));
}

static void a_piped_file_serves_every_round_and_combination(void **state) {
    (void)state;
    const command_run run = run_command("cat hero.png | troupe bench /dev/stdin --sweep actors=3,4 --frames 1 --json");
    assert_int_equal(json_number_at(json_printed_by(run)->child->next, "actors"), 4);
}

static void size_sprite_filter_and_blend_change_what_is_drawn(void **state) {
    (void)state;
    const char *scene = "pixels --actors 1 --sprite 6 --size 40000x9";
    assert_exit(run_command("troupe bench %s", scene), 2, "--size takes");
    scene = "pixels --actors 2 --size 300x200 --times-only --rounds 1 --frames 1";
    const cJSON *result = bench(text_of("%s --sprite 6 -o plain.png", scene));
    assert_true(json_number_at(result, "width") == 300 && json_number_at(result, "height") == 200);
    const double small = json_number_at(result, "pixels_shaded");
    assert_in_range(small, 6 * 6, 2 * 6 * 6);
    assert_true(json_number_at(bench(text_of("%s --sprite 12", scene)), "pixels_shaded") > 3 * small);
    static const char *const others[] = {"--filter linear", "--blend multiply"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        bench(text_of("%s --sprite 6 %s -o other.png", scene, others[i]));
        assert_true(count_differing_pixels(scratch_picture("plain.png"), scratch_picture("other.png"), 0) > 4);
    }
    assert_exit(run_command("troupe bench crowd hero.json --sprite 8"), 1, "hero.json: --sprite and --blend are for");
}

static void every_scene_keeps_its_actors_on_a_screen_of_any_size(void **state) {
    (void)state;
    const cJSON *result = bench("crowd army bullets sparks march hero.json --actors 500 --size 200x300 --occlusion off "
                                "--backend null --times-only --rounds 1 --warmup 100 --frames 1");
    for (; result != NULL; result = result->next) {
        assert_true(json_number_at(result, "pixels_shaded") > 500 * 4);
    }
}

static void a_sweep_runs_every_combination_with_the_last_key_changing_fastest(void **state) {
    (void)state;
    const cJSON *result = bench("crowd smoke --sweep actors=7,9 --sweep size=64x32,16x8 --sweep backend=null,cpu "
                                "--frames 1 --rounds 2 --csv s.csv");
    for (int i = 0; i < 16; i++, result = result->next) {
        const char *backend = i % 2 == 0 ? "null" : "cpu";
        const int actors = i / 4 % 2 == 0 ? 7 : 9;
        const int width = i / 2 % 2 == 0 ? 64 : 16;
        assert_string_equal(json_text_at(result, "label"),
                            text_of("%s actors=%d size=%dx%d backend=%s", i < 8 ? "crowd" : "smoke", actors, width,
                                    width / 2, backend));
        assert_string_equal(json_text_at(result, "backend"), backend);
        assert_true(json_number_at(result, "actors") == actors && json_number_at(result, "width") == width);
    }
    assert_null(result);
    const command_run rows =
        run_command("python3 -c \"import csv; print([(r['scene'], r['actors'], r['width'], r['backend'], "
                    "float(r['frame_ms_high']) > 0, "
                    "None in r or None in r.values()) for r in csv.DictReader(open('s.csv'))][13:])\"");
    assert_string_equal(rows.out,
                        "[('smoke', '9', '64', 'cpu', True, False), ('smoke', '9', '16', 'null', True, False), "
                        "('smoke', '9', '16', 'cpu', True, False)]\n");
}

static void the_report_plots_a_line_for_each_combination_of_the_other_sweeps(void **state) {
    (void)state;
    assert_exit(
        run_command("troupe bench smoke " QUICK " --sweep actors=30,10,20 --sweep occlusion=on,off --report s.html"), 0,
        "");
    const char *page = read_bytes(scratch_path("s.html")).data;
    assert_int_equal(count_text(page, "Frame time by "), 1);
    assert_int_equal(count_text(page, "<title>20 actors: "), 2);
    assert_true(strstr(page, "<title>10 actors") < strstr(page, "<title>30 actors"));
    assert_contains(page, "</i>occlusion=off</span>");
    assert_contains(page, "<span>actors=20 occlusion=on</span>");
}

static void a_wrong_sweep_or_mix_of_options_is_refused_before_anything_runs(void **state) {
    (void)state;
    static const char *const mistakes[][2] = {
        {"--sweep actors", "takes KEY=V1,V2"},
        {"--sweep json=1", "is one of actors|sprite|"},
        {"--sweep actors=1,x", "--sweep actors takes a whole number from 1 to 16000000, not \"x\""},
        {"--sweep actors=1,", "not \"\""},
        {"--sweep actors=00000000000000000000001000", "not \"00000"},
        {"--sweep filter=linear,linear", "has linear twice"},
        {"--sweep sprite=1 --sweep sprite=2", "swept twice"},
        {"--sweep actors=$(seq -s, 65)", "more than 64 values"},
        {"--sweep actors=$(seq -s, 64) --sweep sprite=$(seq -s, 17)", "more than 1024 combinations"},
        {"--fail-over 5", "needs a --baseline"},
        {"--baseline hero.json --csv ./hero.json", "a file of their own"},
        {"--throughput crowd", "--throughput picks"},
        {"--throughput --sweep actors=1,2", "--throughput picks"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_exit(run_command("troupe bench %s", mistakes[i][0]), 2, mistakes[i][1]);
    }
    assert_exit(run_command("troupe bench crowd uploads --actors 5000"), 1, "uploads takes at most 2048");
}

static void no_name_in_the_csv_starts_a_formula_or_leaves_its_cell(void **state) {
    (void)state;
    static const char *const names[][2] = {
        {"=1+1", "'=1+1"},
        {"+1", "'+1"},
        {"-1", "'-1"},
        {"@SUM(A1)", "'@SUM(A1)"},
        {" =1", "' =1"},
        {"\t=1", "\\x09=1"},
        {"\r=1", "\\x0d=1"},
        {"＝1", "'＝1"},
        {"007", "'007"},
        {"1.png", "1.png"},
        {"a\",=1\n=2", "a\",=1\\x0a=2"},
        {"勇者", "勇者"},
    };
    const char *words = "";
    const char *expected = "";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_exit(run_command("cp hero.png './%s'", names[i][0]), 0, "");
        words = text_of("%s '%s'", words, names[i][0]);
        expected = text_of("%s%s|%s\n", expected, names[i][1], names[i][1]);
    }
    assert_exit(run_command("troupe bench --actors 1 --rounds 1 " QUICK " --csv n.csv -- %s", words), 0, "");
    assert_string_equal(run_command("python3 -X utf8 -c \"import csv\nfor r in csv.DictReader(open('n.csv')): "
                                    "print(r['scene'] + '|' + r['label'])\"")
                            .out,
                        expected);
}

static void throughput_gives_each_rate_from_a_scene_that_does_that_work(void **state) {
    (void)state;
    static const char *const probes[][4] = {
        {"sprites", "drawn", "nearest", "normal"},        {"uploads", "upload_bytes", "nearest", "normal"},
        {"calls", "draw_calls", "nearest", "normal"},     {"pixels", "pixels_shaded", "nearest", "normal"},
        {"linear", "pixels_shaded", "linear", "normal"},  {"pixel-art", "pixels_shaded", "pixel-art", "normal"},
        {"add", "pixels_shaded", "nearest", "add"},       {"multiply", "pixels_shaded", "nearest", "multiply"},
        {"screen", "pixels_shaded", "nearest", "screen"},
    };
    const cJSON *result = bench("--throughput --backend cpu --rounds 2 --warmup 1 --frames 1 --report t.html");
    double plain = 0;
    for (size_t i = 0; i < COUNT_OF(probes); i++, result = result->next) {
        const cJSON *settings = item_at(result, "settings");
        const cJSON *throughput = item_at(result, "throughput");
        const double rate = json_number_at(throughput, "per_second");
        const double work = json_number_at(result, probes[i][1]);
        assert_string_equal(json_text_at(result, "label"), probes[i][0]);
        assert_true(work >= json_number_at(settings, "actors") && json_number_at(result, "hidden") == 0);
        assert_near(rate * json_number_at(item_at(result, "frame_ms"), "median") / 1000, work, work / 20);
        assert_string_equal(json_text_at(settings, "filter"), probes[i][2]);
        assert_string_equal(json_text_at(settings, "blend"), probes[i][3]);
        plain = i == 3 ? rate : plain;
        assert_true(i <= 3 || fabs(json_number_at(throughput, "relative_cost") * rate / plain - 1) < 1e-3);
    }
    assert_contains(read_bytes(scratch_path("t.html")).data, "<td>upload bytes<td>");
}

static void write_baseline(const char *rounds) {
    write_text("old.json",
               text_of("[{\"scene\": \"smoke\", \"round_ms\": [%s], \"settings\": {\"actors\": 10}}]", rounds));
}

static void the_gate_fails_only_a_scene_that_is_surely_slower_and_still_saves_its_results(void **state) {
    (void)state;
    write_baseline("1e-7, 1e-7, 1e-7, 2e-7, 1e-7");
    command_run run = run_command(SMOKE " --baseline old.json --fail-over 25 --report gate.html");
    assert_exit(run, 1, "troupe: 1 scene is more than 25% slower than in old.json");
    assert_contains(run.out, "  slower, FAILED\n");
    assert_contains(read_bytes(scratch_path("gate.html")).data, "slower, <b>failed</b>");
    run = run_command(SMOKE " --baseline old.json");
    assert_exit(run, 0, "");
    assert_contains(run.out, "  slower\n");

    write_baseline("1e6, 1e6, 1e6, 1e6, 1e6");
    const cJSON *change = item_at(bench("smoke --actors 10 " QUICK " --baseline old.json --fail-over 0"), "baseline");
    assert_string_equal(json_text_at(change, "change"), "faster");
    assert_true(cJSON_IsFalse(item_at(change, "failed")) && json_number_at(change, "frame_ms") == 1e6);

    write_baseline("1e-7, 1e-7, 1e-7, 1e6, 1e6");
    run = run_command(SMOKE " --baseline old.json --fail-over 25");
    assert_exit(run, 0, "");
    assert_contains(run.out, "  unclear\n");
}

static void a_run_matches_its_own_json_and_is_warned_of_what_differs(void **state) {
    (void)state;
    const char *odd = "odd\xff\033.png";
    const char *scenes = text_of("smoke '%s' --sweep actors=3,4 " QUICK, odd);
    assert_exit(run_command("cp hero.png '%s' && troupe bench %s --json > own.json", odd, scenes), 0, "");
    command_run run = run_command("troupe bench %s --baseline own.json", scenes);
    assert_string_equal(run.err, "");
    assert_null(strstr(run.out, "new"));
    run = run_command("troupe bench crowd %s --backend cpu --size 64x720 --baseline own.json", scenes);
    assert_exit(run, 0, "warning: own.json has no \"crowd actors=4\"");
    assert_contains(run.err, "warning: smoke actors=3: backend differs: \"null\" in own.json, and \"cpu\" now\n");
    assert_int_equal(count_text(run.err, " differs: "), count_text(run.err, "software differs") + 3);
    assert_int_equal(count_text(run.out, "; other backend, device, "), 4);
}

static void a_baseline_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    static const char *const savers[] = {"cat", "sed 's/$/\\r/'", "sed '1s/^/\\xef\\xbb\\xbf/'", "iconv -t UTF-16",
                                         "{ printf '\\376\\377'; iconv -t UTF-16BE; }"};
    write_baseline("1e6,\n1e6, 1e6");
    for (size_t i = 0; i < COUNT_OF(savers); i++) {
        const command_run run = run_command("cat old.json | %s | " SMOKE " --baseline /dev/stdin", savers[i]);
        assert_string_equal(run.err, "");
        assert_contains(run.out, "  faster\n");
    }
    const command_run run = run_command(SMOKE " --baseline " STORED "bench-1.6.json --fail-over 1e6");
    assert_exit(run, 0, "has one round of \"smoke\", whose noise is unknown");
    assert_contains(run.err, "backend differs");
}

static void a_bad_baseline_is_an_error_that_names_it_before_anything_runs(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"", "is empty"},
        {"[\n{\"scene\": \"smo", "line 2: is not valid JSON"},
        {"[]\n[]", "line 2: more follows"},
        {"scene,label\n", "line 1: is not valid JSON"},
        {"\xff\xfe[", "cannot be read as UTF-16"},
        {"{\"traceEvents\": []}", "is not the list"},
        {"[]", "has none of this run's scenes"},
        {"[1]", "[0] has no \"scene\""},
        {"[{\"scene\": \"smoke\"}]", "[0] \"smoke\": needs"},
        {"[{\"scene\": \"smoke\", \"round_ms\": [1, 0]}]", "[0] \"smoke\": needs"},
        {"[{\"scene\": \"smoke\", \"round_ms\": [1e999]}]", "[0] \"smoke\": needs"},
        {"[{\"scene\": \"smoke\", \"round_ms\": [1]}]", "its rounds of \"smoke\" (1) and this run's (4) are too few"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_text("bad.json", files[i][0]);
        const command_run run = run_command(SMOKE " --rounds 4 --baseline bad.json --fail-over 25");
        assert_exit(run, 1, text_of("troupe: bad.json: %s", files[i][1]));
        assert_string_equal(run.out, "");
    }
    assert_exit(run_command(SMOKE " --baseline absent.json"), 1, "absent.json: cannot open");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_figure_is_the_median_of_its_rounds_and_lies_between_its_bounds),
        cmocka_unit_test(one_round_gives_no_bounds_and_no_verdict),
        cmocka_unit_test(a_piped_file_serves_every_round_and_combination),
        cmocka_unit_test(size_sprite_filter_and_blend_change_what_is_drawn),
        cmocka_unit_test(every_scene_keeps_its_actors_on_a_screen_of_any_size),
        cmocka_unit_test(a_sweep_runs_every_combination_with_the_last_key_changing_fastest),
        cmocka_unit_test(the_report_plots_a_line_for_each_combination_of_the_other_sweeps),
        cmocka_unit_test(a_wrong_sweep_or_mix_of_options_is_refused_before_anything_runs),
        cmocka_unit_test(no_name_in_the_csv_starts_a_formula_or_leaves_its_cell),
        cmocka_unit_test(throughput_gives_each_rate_from_a_scene_that_does_that_work),
        cmocka_unit_test(the_gate_fails_only_a_scene_that_is_surely_slower_and_still_saves_its_results),
        cmocka_unit_test(a_run_matches_its_own_json_and_is_warned_of_what_differs),
        cmocka_unit_test(a_baseline_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_bad_baseline_is_an_error_that_names_it_before_anything_runs),
    };
    return cmocka_run_group_tests(tests, write_hero_sheet, NULL);
}

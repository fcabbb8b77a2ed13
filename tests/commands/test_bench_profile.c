// What `troupe bench` says of where a frame goes, and its trace and report. Nothing here depends on how long anything
// takes.
#include "cli/bench/search.h"
#include "support/command_output.h"
#include "support/props.h"

#include <math.h>
#include <string.h>

// Markup, an escape sequence, a byte that is not UTF-8, and text.
#define ODD_NAME "<img src=x onerror=\"a\">&amp;\\\033\xff勇者"

// 3 x 2 tiles of 4 px, twice over in part.
static const char map[] =
    "<map orientation='orthogonal' width='3' height='2' tilewidth='4' tileheight='4'>"
    "<tileset firstgid='1' name='t' tilewidth='4' tileheight='4' tilecount='3' columns='3'>"
    "<image source='hero.png' width='12' height='4'/></tileset>"
    "<layer name='ground' width='3' height='2'><data encoding='csv'>1,1,1,2,2,0</data></layer>"
    "<layer name='top' width='3' height='2'><data encoding='csv'>3,0,0,0,0,0</data></layer></map>";

static int write_files(void **state) {
    write_text("map.tmx", map);
    return write_hero_sheet(state);
}

static const cJSON *item_at(const cJSON *object, const char *key) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    assert_non_null(item);
    return item;
}

static const cJSON *bench(const char *words) {
    return json_printed_by(run_command("troupe bench --rounds 1 %s --json", words))->child;
}

static void every_actor_and_draw_call_is_accounted_for(void **state) {
    (void)state;
    const cJSON *result = bench("world crowd --backend null --actors 20000 --frames 1 --warmup 1 --occlusion on");
    for (int scene = 0; scene < 2; scene++, result = result->next) {
        const double drawn = json_number_at(result, "drawn");
        assert_int_equal(drawn + json_number_at(result, "culled") + json_number_at(result, "hidden"), 20000);
        assert_true(json_number_at(result, scene == 0 ? "culled" : "hidden") > 10000);
        assert_int_equal(json_number_at(item_at(result, "draw_causes"), "view"), 1);
        assert_int_equal(json_number_at(item_at(result, "draw_causes"), "blend"), 0);
        const double whole = json_number_at(item_at(result, "frame_ms"), "median");
        assert_near(json_number_at(result, "sprites_per_second") * whole / 1000, drawn, drawn / 100);
        const double pixels = json_number_at(result, "pixels_shaded");
        assert_near(json_number_at(result, "pixels_per_second") * whole / 1000, pixels, pixels / 100);
        double staged = 0;
        for (const cJSON *part = item_at(result, "stage_ms")->child; part != NULL; part = part->next) {
            staged += json_number_at(part, "median");
        }
        assert_true(staged > 0 && staged <= whole + 1e-5);
    }
}

static void the_shares_add_up_to_the_stages(void **state) {
    const bool draws = backend_of(state) != TRP_BACKEND_NULL;
    const cJSON *result =
        bench(text_of("smoke --actors 50 --frames 1 --warmup 1 --backend %s", trp_backend_name(backend_of(state))));
    const cJSON *shares = item_at(result, "share_ms");
    double sum = 0;
    for (const cJSON *share = shares->child; share != NULL; share = share->next) {
        assert_true(share->valuedouble >= 0);
        sum += share->valuedouble;
    }
    assert_int_equal(json_number_at(shares, "vertices") + json_number_at(shares, "fill") > 0, draws);
    for (const cJSON *part = item_at(result, "stage_ms")->child; part != NULL; part = part->next) {
        const bool on_device = strcmp(part->string, "submit") == 0 || strcmp(part->string, "wait") == 0;
        sum -= !draws && on_device ? 0 : json_number_at(part, "median");
    }
    assert_near(sum, 0, 1e-4);
}

static void with_times_only_there_is_no_bound(void **state) {
    (void)state;
    assert_null(cJSON_GetObjectItem(bench("smoke --actors 5 --backend null --times-only"), "bound"));
}

static void a_scene_file_is_drawn_as_it_is(void **state) {
    (void)state;
    const cJSON *result = bench("map.tmx --frames 2 --occlusion off -o map.png");
    assert_int_equal(json_number_at(result, "actors"), 6);
    assert_int_equal(json_number_at(result, "pixels_shaded"), 6 * 4 * 4);
    assert_int_equal(json_number_at(result, "upload_bytes"), 0);
    assert_true(json_number_at(result, "width") == 12 && json_number_at(result, "height") == 8);
    assert_exit(run_command("troupe render map.tmx -o rendered.png"), 0, "");
    assert_int_equal(picture_difference(scratch_picture("map.png"), scratch_picture("rendered.png")), 0);
    assert_exit(run_command("troupe bench map.tmx --backend null --actors 5"), 1, "--actors is for");
    assert_exit(run_command("troupe bench map.tmx --backend null --find-max 60"), 1, "--find-max is for");
}

// A frame takes `fixed` of the budget, and the rest at `truth` actors.
static uint32_t search_from(uint32_t actors, double truth, double fixed) {
    search found = {.most = 16000000};
    for (int tries = 0; actors > 0; tries++) {
        assert_true(actors <= found.most && tries < 28);
        actors = next_guess(&found, actors, fixed + (1 - fixed) * actors / truth);
    }
    return search_answer(&found);
}

static void the_search_finds_the_truth_and_more_closely_from_a_good_guess(void **state) {
    (void)state;
    const double truths[] = {0.5, 1.5, 2.5, 7.5, 999.5, 1000.5, 123456.5, 15999999.5, 16000000.5, 4e9};
    const uint32_t starts[] = {1, 1000, 16000000};
    for (size_t i = 0; i < COUNT_OF(truths) * COUNT_OF(starts); i++) {
        const double truth = truths[i / COUNT_OF(starts)];
        const uint32_t start = starts[i % COUNT_OF(starts)];
        const double reachable = floor(fmin(truth, 16000000));
        assert_int_equal(search_from(start, truth, 0), reachable);
        for (int tenths = 3; tenths <= 9; tenths += 3) {
            uint32_t found = start;
            for (int round = 0; round < 3; round++) {
                found = search_from(found > 0 ? found : 1, truth, tenths / 10.0);
            }
            assert_near(found, reachable, 0.03 * reachable + 1);
        }
    }
}

static void the_search_reports_its_runs_in_order_and_no_actor_at_an_impossible_rate(void **state) {
    (void)state;
    const cJSON *result = bench("army --backend null --actors 64 --frames 3 --find-max 2000");
    double previous = 0;
    for (const cJSON *run = item_at(result, "scaling")->child; run != NULL; run = run->next) {
        assert_true(json_number_at(run, "actors") > previous);
        previous = json_number_at(run, "actors");
    }
    assert_true(json_number_at(result, "max_actors") < 1.4 * previous);
    const command_run run = run_command("troupe bench army --backend null --actors 64 --find-max 1000000000");
    assert_contains(run.out, "drawn  occlusion\narmy             0        0        0        0  off\n");
}

static void the_most_actors_are_all_drawn_unless_occlusion_is_asked_for(void **state) {
    (void)state;
    const char *words = "crowd --backend null --size 32x32 --actors 2000 --warmup 0 --frames 1 --find-max 200";
    const cJSON *result = bench(words);
    assert_int_equal(json_number_at(result, "hidden"), 0);
    assert_true(json_number_at(result, "max_drawn") == json_number_at(result, "max_actors"));
    result = bench(text_of("%s --occlusion on", words));
    assert_true(json_number_at(result, "hidden") > 1000 && json_number_at(result, "max_drawn") < 500);
}

static bool is_event(const cJSON *event, const char *phase, const char *name) {
    return strcmp(json_text_at(event, "ph"), phase) == 0 &&
           (name == NULL || strcmp(json_text_at(event, "name"), name) == 0);
}

static void the_trace_has_each_frame_with_its_stages_inside_and_names_as_text(void **state) {
    (void)state;
    assert_exit(run_command("cp hero.png '%s' && troupe bench army '%s' --backend null --actors 9 --frames 4 --trace t",
                            ODD_NAME, ODD_NAME),
                0, "");
    const command_run trace = run_command("cat t");
    assert_null(strpbrk(trace.out, "\033\xff"));
    const char *names[] = {"army", "<img src=x onerror=\"a\">&amp;\\\033\xef\xbf\xbd勇者"};
    size_t frames[2] = {0};
    size_t sorts = 0;
    double starts[2][4] = {0};
    double ends[2][4] = {0};
    for (const cJSON *event = item_at(json_printed_by(trace), "traceEvents")->child; event != NULL;
         event = event->next) {
        const size_t scene = json_number_at(event, "pid") == 1 ? 0 : 1;
        if (is_event(event, "M", "process_name")) {
            assert_string_equal(json_text_at(item_at(event, "args"), "name"), names[scene]);
        } else if (is_event(event, "X", "frame")) {
            assert_in_range(frames[scene], 0, 3);
            starts[scene][frames[scene]] = json_number_at(event, "ts");
            ends[scene][frames[scene]++] = json_number_at(event, "ts") + json_number_at(event, "dur");
        } else if (is_event(event, "X", NULL)) {
            size_t holders = 0;
            for (size_t i = 0; i < 4; i++) {
                holders += json_number_at(event, "ts") >= starts[scene][i] - 1e-2 &&
                           json_number_at(event, "ts") + json_number_at(event, "dur") <= ends[scene][i] + 1e-2;
            }
            assert_int_equal(holders, 1);
            sorts += scene == 0 && is_event(event, "X", "sort");
        }
    }
    assert_true(frames[0] == 4 && frames[1] == 4 && sorts >= 4);
    assert_int_equal(count_text(trace.out, "process_name"), 2);
}

static void the_report_needs_no_other_file_and_keeps_names_as_text(void **state) {
    (void)state;
    assert_exit(
        run_command("cp hero.png '%s' && troupe bench '%s' --actors 9 --frames 1 --report r.html", ODD_NAME, ODD_NAME),
        0, "");
    const char *page = read_bytes(scratch_path("r.html")).data;
    assert_int_equal(count_text(page, "&#60;img src=x onerror=&#34;a&#34;&#62;&#38;amp;\\\\x1b\\xff勇者"), 2);
    static const char *const absent[] = {"<img", "<script", "<link", "url(", "http:", "https:", "nan", "inf"};
    for (size_t i = 0; i < COUNT_OF(absent); i++) {
        assert_int_equal(count_text(page, absent[i]), 0);
    }
    assert_int_equal(count_text(page, "<svg"), 3);
    assert_contains(page, "prefers-color-scheme:dark");
    const bool software = cJSON_IsTrue(item_at(bench("smoke --actors 1 --frames 1 --times-only"), "software"));
    assert_int_equal(count_text(page, "This is a software device"), software);
}

static void the_heat_map_shows_how_often_each_place_is_shaded(void **state) {
    (void)state;
    const cJSON *result = bench("map.tmx --backend null --occlusion off --report map.html");
    const char *page = read_bytes(scratch_path("map.html")).data;
    assert_contains(page, "'heat0' d='M8 4h4M8 5h4M8 6h4M8 7h4'");
    assert_contains(page, "'heat1' d='M4 0h8M4 1h8M4 2h8M4 3h8M0 4h8M0 5h8M0 6h8M0 7h8'");
    assert_contains(page, "'heat2' d='M0 0h4M0 1h4M0 2h4M0 3h4'");
    assert_contains(page, "1.00 on average, 2 at most");
    assert_int_equal(json_number_at(cJSON_GetArrayItem(item_at(result, "scaling"), 2), "pixels"), 6 * 4);
}

static void a_file_that_cannot_be_saved_is_refused_before_any_scene_runs_and_no_input_is_lost(void **state) {
    (void)state;
    const command_run run = run_command("troupe bench crowd --backend null --actors 1 --report nowhere/r.html");
    assert_exit(run, 1, "nowhere/r.html: cannot write");
    assert_string_equal(run.out, "");
    assert_exit(run_command("troupe bench crowd --trace same --report same"), 2, "a file of their own");
    assert_exit(run_command("troupe bench map.tmx --backend null --report map.tmx"), 1, "is what is being drawn");
    assert_exit(run_command("troupe bench hero.json --backend null --actors 1 --trace hero.png"), 1, "being drawn");
    assert_string_equal(read_bytes(scratch_path("map.tmx")).data, map);
}

static void a_report_that_fails_to_be_written_leaves_the_old_one(void **state) {
    (void)state;
    const char *path = write_text("full/r.html", "old");
    assert_exit(
        run_command("ulimit -f 2; troupe bench crowd --backend null --actors 1 --report full/r.html >/dev/null"), 1,
        "full/r.html: cannot write");
    assert_string_equal(read_bytes(path).data, "old");
    assert_string_equal(run_command("ls -A full").out, "r.html\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_actor_and_draw_call_is_accounted_for),
        TEST_ON(TRP_BACKEND_NULL, the_shares_add_up_to_the_stages, NULL, NULL),
        TEST_ON_EACH(the_shares_add_up_to_the_stages, NULL, NULL),
        cmocka_unit_test(with_times_only_there_is_no_bound),
        cmocka_unit_test(a_scene_file_is_drawn_as_it_is),
        cmocka_unit_test(the_search_finds_the_truth_and_more_closely_from_a_good_guess),
        cmocka_unit_test(the_search_reports_its_runs_in_order_and_no_actor_at_an_impossible_rate),
        cmocka_unit_test(the_most_actors_are_all_drawn_unless_occlusion_is_asked_for),
        cmocka_unit_test(the_trace_has_each_frame_with_its_stages_inside_and_names_as_text),
        cmocka_unit_test(the_report_needs_no_other_file_and_keeps_names_as_text),
        cmocka_unit_test(the_heat_map_shows_how_often_each_place_is_shaded),
        cmocka_unit_test(a_file_that_cannot_be_saved_is_refused_before_any_scene_runs_and_no_input_is_lost),
        cmocka_unit_test(a_report_that_fails_to_be_written_leaves_the_old_one),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}

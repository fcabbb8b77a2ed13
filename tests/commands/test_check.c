// `troupe check`. test_random_scenes draws each of its scenes on each backend.
#include "conformance/scenes.h"
#include "support/command_output.h"
#include <string.h>

static const cJSON *scene_at(const cJSON *printed, int index) {
    const cJSON *scene = cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(printed, "scenes"), index);
    assert_non_null(scene);
    return scene;
}

static void skip_unless_on_mesa(void) {
    if (run_command("troupe devices | grep -E '^gl +0 +llvmpipe'").status != 0) {
        skip();
    }
}

/// Runs the check on OpenGL with `statement` at the end of each fragment shader. Mesa can write out the shaders that it
/// is given, and read others in their place.
static command_run check_with_broken_shader(const char *statement, const char *arguments) {
    skip_unless_on_mesa();
    const char *check = text_of("MESA_SHADER_CACHE_DISABLE=true troupe check --backend gl %s", arguments);
    assert_exit(run_command("rm -rf shaders && mkdir shaders && MESA_SHADER_DUMP_PATH=shaders %s", check), 0, "");
    write_text("ending.glsl", text_of("\nvoid main() { right(); %s }\n", statement));
    assert_exit(run_command("for file in shaders/FS_*; do sed -i 's/void main()/void right()/' $file && "
                            "cat ending.glsl >> $file || exit 1; done"),
                0, "");
    return run_command("MESA_SHADER_READ_PATH=shaders %s", check);
}

/// Picture number `index` of a page.
static const trp_picture *picture_in(const char *page, int index) {
    assert_exit(run_command("grep -o 'base64,[A-Za-z0-9+/=]*' %s | sed -n '%ds/base64,//p' | base64 -d > inline.png",
                            page, index + 1),
                0, "");
    return scratch_picture("inline.png");
}

static void every_scene_gets_a_line_and_the_verdict_names_the_device(void **state) {
    (void)state;
    const char *device =
        text_of("%s", json_text_at(json_printed_by(run_command("troupe check plain --backend gl --json")), "device"));
    const command_run run = run_command("troupe check --backend gl --validate");
    assert_exit(run, 0, "");
    for (size_t i = 0; i < conformance_scene_count; i++) {
        assert_contains(run.out, text_of("passed   %s ", conformance_scenes[i].name));
    }
    assert_int_equal(count_text(run.out, "\n"), conformance_scene_count + 1);
    assert_contains(run.out, text_of("\nPassed on gl 0, %s", device));
}

static void json_lists_the_scenes_that_were_named(void **state) {
    (void)state;
    const cJSON *printed = json_printed_by(run_command("troupe check views plain --backend vulkan --device 0 --json"));
    assert_string_equal(json_text_at(printed, "backend"), "vulkan");
    assert_true(cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(printed, "passed")));
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItemCaseSensitive(printed, "scenes")), 2);
    assert_string_equal(json_text_at(scene_at(printed, 0), "name"), "views");
    assert_string_equal(json_text_at(scene_at(printed, 1), "status"), "passed");
    assert_true(json_number_at(scene_at(printed, 1), "checked_pixels") > 1000);
}

static void a_shader_that_is_one_level_off_fails_the_check(void **state) {
    (void)state;
    const command_run run = check_with_broken_shader("trp_color.g += 1.0 / 255.0;", "plain --json");
    assert_exit(run, 1, "1 of 1 scenes failed");
    cJSON *printed = cJSON_Parse(run.out);
    assert_true(cJSON_IsFalse(cJSON_GetObjectItemCaseSensitive(printed, "passed")));
    assert_string_equal(json_text_at(scene_at(printed, 0), "status"), "failed");
    assert_true(json_number_at(scene_at(printed, 0), "wrong_pixels") > 1000);
    cJSON_Delete(printed);
}

static void a_shader_that_does_not_compile_fails_its_scene_and_the_rest_still_run(void **state) {
    (void)state;
    const command_run run = check_with_broken_shader("no_such_name;", "plain views --report refused.html");
    assert_exit(run, 1, "2 of 2 scenes failed");
    assert_int_equal(count_text(run.out, "FAILED   "), 2);
    assert_contains(run.out, "no_such_name");
    assert_contains(read_bytes(scratch_path("refused.html")).data, "no_such_name&#39;");
}

static void the_report_shows_failures_first_with_their_pixels_marked(void **state) {
    (void)state;
    const command_run run =
        check_with_broken_shader("if (trp_color.a < 1.0 && gl_FragCoord.x < 40.0) trp_color.rgb = trp_color.gbr;",
                                 "plain readback --report a.html");
    assert_exit(run, 1, "1 of 2 scenes failed; a.html shows");
    assert_contains(run.out, "\nFAILED on gl 0, ");
    const char *page = read_bytes(scratch_path("a.html")).data;
    assert_non_null(strstr(page, "id='readback'"));
    assert_contains(strstr(page, "id='readback'"), "id='plain'");
    assert_int_equal(count_text(page, "src="), 6);

    const trp_rgba red = {255, 48, 48, 255};
    const trp_picture *marked = picture_in("a.html", 2);
    assert_contains(run.out, text_of(": %zu wrong pixels", count_pixels_of(marked, red)));
    assert_int_equal(count_near(marked, (trp_rect){40, 0, marked->width - 40, marked->height}, red), 0);
    assert_true(count_differing_pixels(picture_in("a.html", 0), picture_in("a.html", 1), 16) > 0);
    assert_int_equal(count_differing_pixels(picture_in("a.html", 3), picture_in("a.html", 4), 0), 0);
    assert_int_equal(count_pixels_of(picture_in("a.html", 5), red), 0);
}

static void the_report_escapes_the_name_of_the_device(void **state) {
    (void)state;
    skip_unless_on_mesa();
    // Mesa leaks the name that this replaces.
    assert_exit(run_command("ASAN_OPTIONS=detect_leaks=0 force_gl_renderer='<script>&' troupe check plain --backend gl "
                            "--report named.html"),
                0, "");
    const char *page = read_bytes(scratch_path("named.html")).data;
    assert_contains(page, "&#60;script&#62;&#38;");
    assert_null(strstr(page, "<script"));
}

static void an_effect_that_the_backend_cannot_compile_is_skipped_and_says_why(void **state) {
    (void)state;
    write_text("lacking/libshaderc_shared.so.1", "");
    write_text("lacking/libshaderc.so.1", "");
    const command_run run = run_command("LD_LIBRARY_PATH=lacking troupe check effect effect-glsl --backend vulkan");
    assert_exit(run, 0, "");
    assert_contains(run.out, "skipped  effect-glsl ");
    assert_contains(run.out, "libshaderc");
    assert_contains(run.out, ": 1 passed, 0 failed, 1 skipped\n");
}

static void what_cannot_work_is_refused_before_any_scene_runs(void **state) {
    (void)state;
    static const struct {
        const char *words, *message;
        int status;
    } mistakes[] = {
        {"--backend null", "--backend takes one of auto|vulkan|gl", 2},
        {"--occlusion off", "no option \"--occlusion\"", 2},
        {"plain tie", "no scene \"tie\"; choose from plain, packed", 2},
        {"--device 99", "99", 1},
        {"--report absent/a.html", "cannot write", 1},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const command_run run = run_command("troupe check %s", mistakes[i].words);
        assert_exit(run, mistakes[i].status, mistakes[i].message);
        assert_string_equal(run.out, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_gets_a_line_and_the_verdict_names_the_device),
        cmocka_unit_test(json_lists_the_scenes_that_were_named),
        cmocka_unit_test(a_shader_that_is_one_level_off_fails_the_check),
        cmocka_unit_test(a_shader_that_does_not_compile_fails_its_scene_and_the_rest_still_run),
        cmocka_unit_test(the_report_shows_failures_first_with_their_pixels_marked),
        cmocka_unit_test(the_report_escapes_the_name_of_the_device),
        cmocka_unit_test(an_effect_that_the_backend_cannot_compile_is_skipped_and_says_why),
        cmocka_unit_test(what_cannot_work_is_refused_before_any_scene_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

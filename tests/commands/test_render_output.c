// Sequences from `troupe render`, and what it leaves when it cannot finish.
#include "support/command_output.h"
#include <string.h>

static void a_sequence_in_four_ranges_is_the_sequence_in_one(void **state) {
    (void)state;
    const char *command = "troupe render hero.json --crowd 50 --size 32x24 --fps 30 -o -";
    const command_run whole = run_command("%s --frames 0..39", command);
    const command_run parts = run_command("for range in 0..0 1..6 7..32 33..39; do %s --frames $range; done", command);
    assert_exit(whole, 0, "");
    assert_string_equal(whole.err, "");
    const size_t picture_size = sizeof(trp_rgba[32 * 24]);
    assert_int_equal(whole.out_size, 40 * picture_size);
    assert_int_equal(parts.out_size, whole.out_size);
    assert_memory_equal(whole.out, parts.out, whole.out_size);
    assert_memory_not_equal(whole.out, whole.out + picture_size, picture_size);
}

static void each_numbered_picture_holds_its_own_frame(void **state) {
    (void)state;
    const char *command = "troupe render hero.json --crowd 50 --size 32x24 --frames 0..39";
    const command_run raw = run_command("%s -o film/%%d.png && %s -o -", command, command);
    const size_t picture_size = sizeof(trp_rgba[32 * 24]);
    assert_int_equal(raw.out_size, 40 * picture_size);
    for (size_t i = 0; i < 40; i++) {
        assert_memory_equal(scratch_picture(text_of("film/%zu.png", i))->rgba, raw.out + i * picture_size,
                            picture_size);
    }
}

static void a_sequence_ends_at_the_picture_that_cannot_be_written(void **state) {
    (void)state;
    assert_exit(run_command("mkdir -p cut/2.png && troupe render hero.json --frames 0..99 -o cut/%%d.png"), 1,
                "cut/2.png");
    assert_string_equal(run_command("ls -A cut").out, "0.png\n1.png\n2.png\n");
}

static void at_a_clips_own_rate_each_picture_is_the_next_frame(void **state) {
    (void)state;
    const command_run run = run_command("troupe render hero.json --clip walk --size 1x1 --frames 0..99 --fps 10 -o -");
    const trp_rgba colors[] = {HERO_RED, HERO_GREEN};
    assert_int_equal(run.out_size, 100 * sizeof(trp_rgba));
    for (size_t i = 0; i < 100; i++) {
        assert_memory_equal(run.out + i * sizeof(trp_rgba), &colors[i % 2], sizeof(trp_rgba));
    }
}

static void numbered_pictures_share_a_size_and_get_their_folder(void **state) {
    (void)state;
    assert_exit(run_command("troupe render hero.json --clip shrink --frames 1..2 --fps 20 -o 'a/b/%%%%%%03d.png'"), 0,
                "");
    assert_string_equal(run_command("ls a/b").out, "%001.png\n%002.png\n");
    assert_int_equal(count_pixels_of(scratch_picture("a/b/%001.png"), HERO_GREEN), 16);
    const trp_picture *small = scratch_picture("a/b/%002.png");
    assert_true(small->width == 4 && small->height == 4);
    assert_int_equal(count_pixels_of(small, HERO_BLUE), 4);
    assert_pixel(small, 1, 2, HERO_BLUE);
    assert_pixel(small, 2, 3, HERO_BLUE);
}

static void a_terminal_gets_a_progress_bar_and_no_raw_pixels(void **state) {
    (void)state;
    assert_contains(run_command("script -qec 'troupe render hero.json --frames 0..3 -o %%d.png' /dev/null").out, "1/4");
    assert_int_equal(run_command("script -qec 'troupe render hero.json -o -' /dev/null").status, 2);
}

static void bad_input_names_its_cause_exits_1_and_writes_nothing(void **state) {
    (void)state;
    write_text("cut.json", "{\"texture\": \"hero.png\",\n\"frames\": [");
    write_text("wide.json", "{\"texture\": \"hero.png\", \"frames\": ["
                            "{\"name\": \"wide\", \"rect\": {\"x\": 8, \"y\": 0, \"w\": 8, \"h\": 4}}]}");
    write_bytes("broken.png", read_bytes(scratch_path("hero.png")).data, 48);
    static const struct {
        const char *words, *message;
    } failures[] = {
        {"absent.json", "absent.json"},
        {"cut.json", "cut.json"},
        {"wide.json", "ends outside"},
        {"hero.json --image broken.png --placeholders", "broken.png"},
        {"hero.json --frame jump", "no frame named \"jump\""},
        {"hero.json --index 3", "no frame 3; the last is 2"},
        {"hero.json --clip jump", "no clip named \"jump\""},
        {"hero.json --grid 4x4", "--grid is for a bare image"},
        {"hero.png --grid 5x4", "does not divide"},
        {"hero.png --size 100000x100000", "over the limit"},
    };
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        const command_run run = run_command("troupe render %s -o never.png --json", failures[i].words);
        assert_exit(run, 1, failures[i].message);
        assert_string_equal(run.out, "");
    }
    assert_int_equal(run_command("test -e never.png").status, 1);
}

static void the_picture_never_replaces_what_it_is_drawn_from(void **state) {
    (void)state;
    assert_exit(run_command("troupe render hero.json -o ./hero.png"), 1, "another name");
    assert_exit(run_command("troupe render hero.json -o hero.json"), 1, "another name");
    assert_int_equal(count_pixels_of(scratch_picture("hero.png"), HERO_BLUE), 16);
}

static void a_write_that_fails_half_way_leaves_the_old_file_and_no_other(void **state) {
    (void)state;
    const char *path = write_text("full/old.png", "old");
    assert_exit(run_command("ulimit -f 2; MESA_SHADER_CACHE_DISABLE=true "
                            "troupe render hero.json --crowd 500 --size 128x128 -o full/old.png"),
                1, "cannot write");
    assert_string_equal(run_command("ls -A full").out, "old.png\n");
    assert_string_equal(read_bytes(path).data, "old");
}

static void a_closed_pipe_ends_the_sequence_with_exit_1(void **state) {
    (void)state;
    const command_run run = run_command(
        "{ troupe render hero.json --scale 16 --frames 0..2000000000 -o -; echo status $? >&2; } | head -c 1");
    assert_exit(run, 0, "cannot write to standard output");
    assert_contains(run.err, "status 1\n");
}

// A background job ignores SIGINT, so the watcher goes there and the command takes the shell's place.
static void ctrl_c_leaves_only_whole_pictures(void **state) {
    (void)state;
    const command_run run = run_command(
        "sh -c '{ while kill -0 $$ && ! test -e stop/1.png; do sleep 0.01; done; kill -INT $$; } & "
        "exec env --default-signal=INT troupe render hero.json --scale 16 --frames 0..9999 -o stop/%%d.png'");
    assert_int_equal(run.status, 130);
    const char *names = run_command("ls -A stop").out;
    assert_contains(names, "1.png\n");
    assert_null(strstr(names, ".part"));
    for (const char *line = names; *line != '\0'; line = strchr(line, '\n') + 1) {
        assert_int_equal(scratch_picture(text_of("stop/%.*s", (int)strcspn(line, "\n"), line))->height, 64);
    }
}

static void no_file_that_the_sheet_names_is_overwritten(void **state) {
    (void)state;
    static const char pack[] = "{\"frames\": {\"%s\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}}, "
                               "\"meta\": {\"image\": \"%s\", \"related_multi_packs\": [\"two.json\"]}}";
    write_text("one.json", text_of(pack, "a", "HERO.png"));
    write_text("two.json", text_of(pack, "b", "second.png"));
    const char *before = run_command("cp hero.png skin.png; cp hero.png second.png; cksum *.*").out;
    static const char *const commands[] = {
        "render hero.json --image skin.png -o hero.png",
        "render hero.json --image skin.png -o skin.png",
        "render one.json --image skin.png -o hero.png",
        "render one.json -o two.json",
        "render one.json -o second.png",
        "bench hero.json --image skin.png --backend null --actors 1 --trace hero.png",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_exit(run_command("troupe %s", commands[i]), 1, "is what is being drawn");
    }
    assert_string_equal(run_command("cksum *.*").out, before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sequence_in_four_ranges_is_the_sequence_in_one),
        cmocka_unit_test(each_numbered_picture_holds_its_own_frame),
        cmocka_unit_test(a_sequence_ends_at_the_picture_that_cannot_be_written),
        cmocka_unit_test(at_a_clips_own_rate_each_picture_is_the_next_frame),
        cmocka_unit_test(numbered_pictures_share_a_size_and_get_their_folder),
        cmocka_unit_test(a_terminal_gets_a_progress_bar_and_no_raw_pixels),
        cmocka_unit_test(bad_input_names_its_cause_exits_1_and_writes_nothing),
        cmocka_unit_test(the_picture_never_replaces_what_it_is_drawn_from),
        cmocka_unit_test(a_write_that_fails_half_way_leaves_the_old_file_and_no_other),
        cmocka_unit_test(a_closed_pipe_ends_the_sequence_with_exit_1),
        cmocka_unit_test(ctrl_c_leaves_only_whole_pictures),
        cmocka_unit_test(no_file_that_the_sheet_names_is_overwritten),
    };
    return cmocka_run_group_tests(tests, write_hero_sheet, NULL);
}

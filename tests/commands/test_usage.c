// What all subcommands share: help, mistakes in the command line, and safe printing.
#include "support/command_output.h"
#include <string.h>

static void every_listed_command_has_help_with_an_example(void **state) {
    (void)state;
    const command_run listed = run_command("troupe --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\) .*/\\1/p'");
    assert_contains(listed.out, "render\n");
    for (const char *line = listed.out; *line != '\0'; line = strchr(line, '\n') + 1) {
        const char *name = text_of("%.*s", (int)strcspn(line, "\n"), line);
        const command_run help = run_command("troupe %s --help", name);
        assert_exit(help, 0, "");
        assert_contains(help.out, "\nExample");
        assert_contains(strstr(help.out, "\nExample"), text_of("  troupe %s", strcmp(name, "help") != 0 ? name : ""));
    }
    assert_contains(run_command("troupe help render").out, "--crowd N");
}

static void the_manual_names_every_option(void **state) {
    (void)state;
    const char *manual = read_bytes(SOURCE_FOLDER "/docs/command.md").data;
    const command_run options = run_command("for name in $(troupe --help | sed -n 's/^  \\([a-z]*\\)   .*/\\1/p'); do "
                                            "troupe $name --help; done | sed -n 's/^  \\(-[-a-z]*\\).*/\\1/p'");
    assert_contains(options.out, "--warmup\n");
    for (const char *line = options.out; *line != '\0'; line = strchr(line, '\n') + 1) {
        assert_contains(manual, text_of("`%.*s", (int)strcspn(line, "\n"), line));
    }
}

static void version_is_the_librarys(void **state) {
    (void)state;
    assert_string_equal(run_command("troupe --version").out, text_of("troupe %s\n", trp_version()));
}

static void wrong_usage_exits_2_and_names_the_mistake(void **state) {
    (void)state;
    static const struct {
        const char *words, *message;
    } mistakes[] = {
        {"", "Usage: troupe COMMAND"},
        {"paint", "no command \"paint\""},
        {"--paint", "no option \"--paint\""},
        {"devices extra", "did not expect \"extra\""},
        {"devices --js", "no option \"--js\""},
        {"devices --json=yes", "--json takes no value"},
        {"render -o a.png", "FILE is missing"},
        {"render a.json", "-o is missing"},
        {"render a.json -o", "-o needs a value"},
        {"bench --frames 0", "--frames takes a whole number from 1 to"},
        {"bench --backend null -o a.png", "draws no picture"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const command_run run = run_command("troupe %s", mistakes[i].words);
        assert_exit(run, 2, mistakes[i].message);
        assert_string_equal(run.out, "");
    }
}

static void a_value_outside_its_type_or_range_is_refused(void **state) {
    (void)state;
    static const char *const values[] = {
        "--crowd 0",     "--crowd -1",     "--crowd 1e3",        "--crowd 18446744073709551617",
        "--crowd ''",    "--zoom 0",       "--zoom nan",         "--time inf",
        "--time -1",     "--time 1s",      "--size 0x4",         "--size 4",
        "--size 4x4x4",  "--grid 4x-4",    "--camera 1",         "--camera 1,1e39",
        "--filter near", "--backend null", "--background 12345", "--background 12345g",
        "--frames 5..4", "--frames 5",
    };
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const char *message = text_of("%.*s takes ", (int)strcspn(values[i], " "), values[i]);
        assert_exit(run_command("troupe render a.json -o a.png %s", values[i]), 2, message);
    }
}

static void options_that_contradict_each_other_are_refused(void **state) {
    (void)state;
    assert_exit(run_command("troupe render a.json -o a.png --frame 1 --clip walk"), 2, "only one of");
    assert_exit(run_command("troupe render a.json -o a.png --seed 2"), 2, "--seed goes with --crowd");
    assert_exit(run_command("troupe render a.json -o a.png --fps 2"), 2, "--fps goes with --frames");
    assert_exit(run_command("troupe render a.json -o %%d.png --frames 0..1 --time 1"), 2, "not both");
    assert_exit(run_command("troupe render a.json -o - --json"), 2, "cannot share");
}

static void a_sequence_takes_only_a_pattern_with_one_number(void **state) {
    (void)state;
    static const char *const patterns[] = {"a.png", "%s.png", "%d%n", "%d%d", "%d%", "%%d", "%999999d", "%*d", "%ld"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        assert_exit(run_command("troupe render a.json --frames 0..1 -o '%s'", patterns[i]), 2, "needs one %d");
    }
}

static void words_after_two_dashes_are_files(void **state) {
    (void)state;
    assert_exit(run_command("troupe render --output=a.png -- --help"), 1, "/--help");
}

static void control_characters_and_stray_bytes_are_shown_as_escapes(void **state) {
    (void)state;
    const command_run run = run_command("troupe render '%s' -o a.png", "\033[2J\r\xc2\x9b\xff\xc0\x80\xe2\x81\xa9勇者");
    assert_exit(run, 1, "\\x1b[2J\\x0d\\u009b\\xff\\xc0\\x80\\u2069勇者");
}

static void output_that_is_not_written_is_a_failure(void **state) {
    (void)state;
    assert_exit(run_command("troupe --help >/dev/full"), 1, "cannot write to standard output");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listed_command_has_help_with_an_example),
        cmocka_unit_test(the_manual_names_every_option),
        cmocka_unit_test(version_is_the_librarys),
        cmocka_unit_test(wrong_usage_exits_2_and_names_the_mistake),
        cmocka_unit_test(a_value_outside_its_type_or_range_is_refused),
        cmocka_unit_test(options_that_contradict_each_other_are_refused),
        cmocka_unit_test(a_sequence_takes_only_a_pattern_with_one_number),
        cmocka_unit_test(words_after_two_dashes_are_files),
        cmocka_unit_test(control_characters_and_stray_bytes_are_shown_as_escapes),
        cmocka_unit_test(output_that_is_not_written_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Every `troupe` command in the shell examples of the manual works as written, from the repository's root.
#include "desktop/desktop.h"
#include "support/command_output.h"
#include <string.h>

#define FIND_EXAMPLES                                                                                                  \
    "cd '" SOURCE_FOLDER "' && sed -n '/^```sh$/,/^```$/p' README.md docs/*.md $(find samples -name README.md) | "     \
    "sed -e 's/  *# .*//' -e ':join' -e '/[|\\\\]$/{N;s/\\\\*\\n/ /;b join' -e '}' | "                                 \
    "grep -E '(^|[ /'\\''])troupe (--|[a-z]+( |$))' | awk '!seen[$0]++'"

static bool opens_window(const char *example) {
    return strstr(example, "troupe view") != NULL ||
           (strstr(example, "troupe demo") != NULL && strstr(example, " -o ") == NULL);
}

static bool is_drawn_on(const trp_picture *screen, void *context) {
    (void)context;
    return count_pixels_of(screen, (trp_rgba){0, 0, 0, 255}) < (size_t)screen->width * (size_t)screen->height / 2;
}

static command_run run_in_window(const char *example) {
    // With no window manager, keys go to the window under the pointer.
    assert_exit(run_command("xdotool mousemove 320 240"), 0, "");
    desktop_start(scratch_path(""), strstr(example, "troupe "));
    desktop_await(is_drawn_on, NULL);
    assert_exit(run_command("xdotool key Escape"), 0, "");
    return desktop_finish();
}

static command_run run_in_shell(const char *example) {
    // A benchmark is cut short, and its gate opened wide, since its figures are not looked at.
    const char *brevity = strstr(example, "troupe bench") ? " --warmup 0 --frames 1 --rounds 3" : "";
    const char *leniency = strstr(example, "--fail-over") ? " --fail-over 1e6" : "";
    write_text("example.sh", text_of("%s%s%s", example, brevity, leniency));
    return run_command("bash -o pipefail example.sh");
}

static void check_output_exists(const char *example) {
    const char *flag = strstr(example, " -o ");
    const char *name = flag != NULL ? flag + strlen(" -o ") : "-";
    if (name[0] != '-') {
        name += name[0] == '\'';
        assert_exit(run_command("find '%.*s' -type f -size +0 | grep -q .", (int)strcspn(name, " '%"), name), 0, "");
    }
}

static void every_example_succeeds_with_no_warning_and_writes_its_file(void **state) {
    (void)state;
    assert_exit(
        run_command("ln -s '" SOURCE_FOLDER "/samples' samples; mkdir build; ln -s '" PROGRAM_FOLDER "' build/bin"), 0,
        "");
    const char *examples = run_command("%s", FIND_EXAMPLES).out;
    assert_contains(examples, "| parallel 'troupe render");
    assert_contains(examples, " ffmpeg ");
    for (const char *line = examples; *line != '\0'; line = strchr(line, '\n') + 1) {
        const char *example = text_of("%.*s", (int)strcspn(line, "\n"), line);
        print_message("%s\n", example);
        const command_run run = opens_window(example) ? run_in_window(example) : run_in_shell(example);
        assert_exit(run, 0, "");
        assert_null(strstr(run.err, "troupe: "));
        check_output_exists(example);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESKTOP_ONE(every_example_succeeds_with_no_warning_and_writes_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

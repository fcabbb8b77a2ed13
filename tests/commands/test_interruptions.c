// What the commands leave when a signal ends them, or their output is refused.
// NOLINTNEXTLINE(bugprone-reserved-identifier): for F_SETSIG.
#define _GNU_SOURCE
#include "support/command_output.h"
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct writer {
    const char *words;
    const char *files; ///< What it writes in out/, with spaces between.
} writer;

#define QUICK_BENCH "bench hero.json --backend null --actors 5 --frames 2 --rounds 1 --times-only"

static const writer writers[] = {
    {"pack hero.png -o out/a.json", "a.json a.png"},
    {QUICK_BENCH " --report out/a.html", "a.html"},
    {QUICK_BENCH " --trace out/a.json", "a.json"},
    {"render hero.json -o out/a.png", "a.png"},
};

// pack replaces only a picture of its own.
static void write_old_files(const writer *command) {
    assert_exit(run_command("test -d old || (mkdir old && troupe pack %s -o old/a.json)",
                            write_png("dot.png", 1, 1, &HERO_RED)),
                0, "");
    assert_exit(run_command("rm -rf out; mkdir out; cd out; for name in %s; do echo old >$name; done", command->files),
                0, "");
    if (command == writers) {
        assert_exit(run_command("cp old/a.png out"), 0, "");
    }
}

// Asserts that the folder holds only the command's files, and that all are old or all are whole.
static bool files_are_new(const writer *command) {
    assert_string_equal(run_command("echo $(ls -A out)").out, text_of("%s\n", command->files));
    if (run_command("for f in out/*; do grep -qx old $f || cmp -s $f old/a.png || exit 1; done").status == 0) {
        return false;
    }
    for (const char *line = run_command("ls out").out; *line != '\0'; line = strchr(line, '\n') + 1) {
        const char *name = text_of("out/%.*s", (int)strcspn(line, "\n"), line);
        const char *text = read_bytes(scratch_path(name)).data;
        if (strstr(name, ".png") != NULL) {
            assert_int_not_equal(scratch_picture(name)->width, 0);
        } else if (strstr(name, ".json") != NULL) {
            json_printed_by(run_command("cat %s", name));
        } else {
            assert_contains(text, "</html>");
        }
    }
    return true;
}

// The kernel sends the signal from within the very call that causes the event, so the moment is exact.
static int run_until(const char *prelude, const char *words, const char *watched, uint32_t event, int number) {
    const char *path = scratch_path(watched);
    const char *line =
        text_of("cd '%s'; %s exec '%s/troupe' %s >/dev/null 2>&1", scratch_path(""), prelude, PROGRAM_FOLDER, words);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        const int watch = inotify_init();
        signal(number, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        if (inotify_add_watch(watch, path, event | IN_ONESHOT) >= 0 && fcntl(watch, F_SETFL, O_ASYNC) == 0 &&
            fcntl(watch, F_SETOWN, getpid()) == 0 && fcntl(watch, F_SETSIG, number) == 0) {
            execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        }
        _exit(127);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static void a_signal_before_a_file_is_written_ends_the_command_at_once_and_keeps_the_old(void **state) {
    (void)state;
    for (const writer *command = writers; command < writers + COUNT_OF(writers); command++) {
        write_old_files(command);
        assert_int_equal(run_until("", command->words, "hero.png", IN_ACCESS, SIGTERM), 128 + SIGTERM);
        assert_false(files_are_new(command));
        assert_int_equal(run_until("", command->words, "out", IN_CREATE, SIGINT), 128 + SIGINT);
        assert_false(files_are_new(command));
    }
}

static void a_signal_while_files_are_replaced_waits_for_all_of_them(void **state) {
    (void)state;
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const writer *both[] = {&writers[0], &writers[i % COUNT_OF(writers)]};
        for (size_t j = 0; j < COUNT_OF(both); j++) {
            write_old_files(both[j]);
            assert_int_equal(run_until("", both[j]->words, "out", IN_MOVED_TO, signals[i]), 128 + signals[i]);
            assert_true(files_are_new(both[j]));
        }
    }
}

static void a_signal_that_the_caller_ignores_stays_ignored(void **state) {
    (void)state;
    write_old_files(writers);
    assert_int_equal(run_until("trap '' HUP;", writers->words, "out", IN_CREATE, SIGHUP), 0);
    assert_true(files_are_new(writers));
}

static void a_signal_ends_a_command_that_a_pipe_has_blocked(void **state) {
    (void)state;
    assert_exit(run_command("mkfifo stuck"), 0, "");
    const int stuck = open(scratch_path("stuck"), O_RDWR | O_NONBLOCK | O_CLOEXEC);
    while (write(stuck, "full", 4) > 0) {
    }
    assert_int_equal(run_until("", QUICK_BENCH " --trace stuck", "stuck", IN_OPEN, SIGINT), 128 + SIGINT);
    close(stuck);
}

static void a_full_disk_is_reported_under_the_files_own_name_and_keeps_the_old(void **state) {
    (void)state;
    for (const writer *command = writers; command < writers + COUNT_OF(writers); command++) {
        write_old_files(command);
        // The limit holds for stderr too, unless that is a pipe, and for a coverage build's counters.
        const command_run run =
            run_command("(ulimit -f 0; MESA_SHADER_CACHE_DISABLE=true troupe %s 2>&1 >/dev/null; echo status $?) | "
                        "grep -v ^libgcov >&2",
                        command->words);
        assert_exit(run, 0, ": cannot write: File too large\nstatus 1\n");
        assert_contains(run.err, "troupe: out/a.");
        assert_false(files_are_new(command));
    }
    assert_exit(run_command("troupe render hero.json -o /dev/full"), 1, "/dev/full: cannot write: No space left");
    assert_exit(run_command("troupe " QUICK_BENCH " --trace /dev/full"), 1, "/dev/full: cannot write: No space left");
}

static void a_replaced_file_keeps_its_permissions_and_a_link_stays_a_link(void **state) {
    (void)state;
    assert_exit(run_command("mkdir -p kept/far; echo old >kept/a.json; chmod 600 kept/a.json; "
                            "ln -s far/new.png kept/a.png; troupe pack hero.png -o kept/a.json"),
                0, "");
    assert_string_equal(run_command("stat -c '%%a' kept/a.json; readlink kept/a.png").out, "600\nfar/new.png\n");
    assert_int_equal(count_pixels_of(scratch_picture("kept/far/new.png"), HERO_RED), 16);
    assert_exit(run_command("ln -s loop.png loop.png; troupe pack hero.png -o loop.json"), 1, "symbolic links");
}

static void a_dash_is_not_taken_for_a_files_name(void **state) {
    (void)state;
    assert_exit(run_command("troupe " QUICK_BENCH " --trace -"), 1, "only `troupe render` writes to -");
    assert_exit(run_command("troupe demo -o -"), 1, "only `troupe render` writes to -");
}

static void the_longest_name_that_a_file_can_have_is_saved(void **state) {
    (void)state;
    assert_exit(run_command("troupe pack hero.png -o %0250d.json", 0), 0, "");
    assert_int_equal(count_pixels_of(scratch_picture(text_of("%0250d.png", 0)), HERO_RED), 16);
    assert_exit(run_command("troupe pack hero.png -o %0251d.json", 0), 1, "name too long");
    assert_int_equal(run_command("ls -d %0251d.png || ls -d .troupe*", 0).out_size, 0);
}

static void bench_stops_when_nobody_reads_it_unless_it_has_a_file_to_save(void **state) {
    (void)state;
    write_text("broken.json", "{");
    assert_exit(run_command("troupe " QUICK_BENCH " broken.json >/dev/full"), 1, "standard output: No space left");
    write_old_files(&writers[1]);
    assert_exit(run_command("troupe %s >/dev/full", writers[1].words), 1, "standard output: No space left");
    assert_true(files_are_new(&writers[1]));
}

// The command waits for its file on a pipe, while the shell looks at what it has open.
static void a_closed_stream_is_not_given_to_the_next_file(void **state) {
    (void)state;
    const command_run run = run_command("mkfifo late; exec 8<>late; troupe inspect late 8>&- >&- & "
                                        "until ls -l /proc/$!/fd | grep -q 'lr-x.*late' || ! kill -0 $!; do :; done; "
                                        "readlink /proc/$!/fd/1; cat hero.json >&8; exec 8>&-; wait $!");
    assert_exit(run, 1, "cannot write to standard output");
    assert_string_equal(run.out, "/dev/null\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signal_before_a_file_is_written_ends_the_command_at_once_and_keeps_the_old),
        cmocka_unit_test(a_signal_while_files_are_replaced_waits_for_all_of_them),
        cmocka_unit_test(a_signal_that_the_caller_ignores_stays_ignored),
        cmocka_unit_test(a_signal_ends_a_command_that_a_pipe_has_blocked),
        cmocka_unit_test(a_full_disk_is_reported_under_the_files_own_name_and_keeps_the_old),
        cmocka_unit_test(a_replaced_file_keeps_its_permissions_and_a_link_stays_a_link),
        cmocka_unit_test(a_dash_is_not_taken_for_a_files_name),
        cmocka_unit_test(the_longest_name_that_a_file_can_have_is_saved),
        cmocka_unit_test(bench_stops_when_nobody_reads_it_unless_it_has_a_file_to_save),
        cmocka_unit_test(a_closed_stream_is_not_given_to_the_next_file),
    };
    return cmocka_run_group_tests(tests, write_hero_sheet, NULL);
}

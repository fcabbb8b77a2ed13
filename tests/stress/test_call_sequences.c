// Seeded sequences of public calls, with bad arguments, failing memory and a failing device; episode.h has the rules.
// TROUPE_TEST_SEEDS asks for more of them, and TROUPE_TEST_FIRST_SEED for others. An argument, such as '*vulkan', picks
// the tests to run; the CPU plays one seed in 4, and a driver one in 60.
#include "stress/episode.h"
#include "stress/journal.h"
#include "support/files.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STEPS = 400, USUAL_SEEDS = 60, SEEDS_FOR_EACH_REAL_ONE = 60, MOST_REPORTS = 8, SECONDS_TO_CALL_A_HANG = 300 };

static struct sigaction usual_crash_action;

static uint32_t number_from(const char *variable, uint32_t usual) {
    const char *asked = getenv(variable);
    return asked != NULL ? (uint32_t)strtoul(asked, NULL, 10) : usual;
}

static bool survives(trp_backend backend, uint32_t first, uint32_t end) {
    fflush(NULL);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        // cmocka's handlers would go on to the next test, and hide a sanitizer's report.
        const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
        for (size_t i = 0; i < COUNT_OF(crashes); i++) {
            sigaction(crashes[i], &usual_crash_action, NULL);
        }
        for (uint32_t seed = first; seed < end; seed++) {
            alarm(SECONDS_TO_CALL_A_HANG);
            play_episode(backend, seed, seed % 16 == 0 ? 4 * STEPS : STEPS);
        }
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (status != 0) {
        fprintf(stderr, "%s\nseed %u failed on %s, with wait status %d, after the calls above\n", the_journal()->text,
                the_journal()->seed, trp_backend_name(backend), status);
    }
    return status == 0;
}

static size_t count_calls(void) {
    size_t calls = 0;
    for (size_t i = 0; i < MOST_FUNCTIONS; i++) {
        calls += the_journal()->functions[i].calls;
    }
    return calls;
}

static void play_seeds(trp_backend backend, uint32_t divisor) {
    const uint32_t count = (number_from("TROUPE_TEST_SEEDS", USUAL_SEEDS) + divisor - 1) / divisor;
    uint32_t first = number_from("TROUPE_TEST_FIRST_SEED", 1);
    const uint32_t end = first + count;
    const size_t calls_before = count_calls();
    size_t failures = 0;
    while (first < end && failures < MOST_REPORTS && !survives(backend, first, end)) {
        first = the_journal()->seed + 1;
        failures++;
    }
    assert_int_equal(failures, 0);
    print_message("%u sequences, %zu calls\n", count, count_calls() - calls_before);
}

static void no_sequence_breaks_a_rule_on_the_null_backend(void **state) {
    (void)state;
    play_seeds(TRP_BACKEND_NULL, 1);
}

static void no_sequence_breaks_a_rule(void **state) {
    play_seeds(backend_of(state), backend_of(state) == TRP_BACKEND_CPU ? 4 : SEEDS_FOR_EACH_REAL_ONE);
}

// The functions of io.h are left out: only the episode's reader and decoder can call them, on any thread.
static void the_sequences_make_every_core_call_succeed(void **state) {
    (void)state;
    if (number_from("TROUPE_TEST_SEEDS", USUAL_SEEDS) < USUAL_SEEDS) {
        skip();
    }
    const char *names =
        run_command("cd '" SOURCE_FOLDER "/include/troupe' && sed -n 's/^TRP_API[^(]*[ *]\\(trp_[a-z_]*\\)"
                    "(.*/\\1/p' $(sed -n '/\"io.h\"/d; s/^#include \"\\(.*\\)\"/\\1/p' troupe.h)")
            .out;
    assert_contains(names, "trp_actor_create\n");
    size_t missed = 0;
    for (const char *line = names; *line != '\0'; line = strchr(line, '\n') + 1) {
        const function_tally *tally = tally_of(text_of("%.*s", (int)strcspn(line, "\n"), line));
        if (tally->calls == tally->failures) {
            print_error("%s never succeeded, in %zu calls; give it a step in tests/stress\n", tally->name,
                        tally->calls);
            missed++;
        }
    }
    assert_int_equal(missed, 0);
}

int main(int count, char **words) {
    cmocka_set_test_filter(count > 1 ? words[1] : "*");
    sigaction(SIGSEGV, NULL, &usual_crash_action);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_sequence_breaks_a_rule_on_the_null_backend),
        TEST_ON_EACH(no_sequence_breaks_a_rule, NULL, NULL),
        cmocka_unit_test(the_sequences_make_every_core_call_succeed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

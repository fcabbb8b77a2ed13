// The rules that hold for every call.
#include "stress/journal.h"
#include "stress/values.h"
#include <stdlib.h>
#include <string.h>

enum { UNTOUCHED = 0xa5 };

static struct {
    function_tally *tally;
    bool settles, sabotaged;
    observation before;
    uint8_t *output;
    size_t output_size;
    uint8_t output_before[512];
} current;

void insist(bool holds, const char *rule) {
    if (!holds) {
        note("\nbroken: %s", rule);
        _Exit(EXIT_FAILURE);
    }
}

static void sabotage(void) {
    spy *watcher = &run.renderer->watcher;
    if (one_in(3)) {
        watcher->fail_at = watcher->calls + 1 + below(4);
        watcher->failure = ONE_OF(trp_result, TRP_ERROR_OUT_OF_MEMORY, TRP_ERROR_DEVICE, TRP_ERROR_DEVICE_LOST);
        note(" [device call %zu gives %s]", watcher->fail_at - watcher->calls, trp_result_name(watcher->failure));
        return;
    }
    const size_t delay = 1 + below(ONE_OF(uint32_t, 2, 8, 40, 300));
    run.memory.keep_failing = one_in(2);
    run.memory.fail_at = run.memory.requests + delay;
    note(" [allocation %zu%s fails]", delay, run.memory.keep_failing ? " on" : "");
}

static void enter(const char *text) {
    note("\n%.*s", (int)strcspn(text, "("), text);
    current.tally = tally_of(text);
    current.tally->calls++;
}

void begin_plain_call(const char *text) {
    enter(text);
}

void begin_call(const char *text, bool settles) {
    current.settles = settles || run.observes_particles;
    run.call_settles = settles;
    current.output_size = 0;
    current.before = observe();
    enter(text);
    current.sabotaged = roll_chance(&run.rolls, run.fault_chance);
    if (current.sabotaged) {
        sabotage();
    }
    trp_error_set(TRP_OK, "%s", "");
}

void *watch_output(void *output, size_t size) {
    INSIST(size <= sizeof current.output_before);
    current.output = output;
    current.output_size = size;
    memcpy(current.output_before, output, size);
    return memset(output, UNTOUCHED, size);
}

static void check_output_untouched(void) {
    for (size_t i = 0; i < current.output_size; i++) {
        insist(current.output[i] == UNTOUCHED, "a failed call leaves its output alone");
        current.output[i] = current.output_before[i];
    }
}

static void check_result_deserved(trp_result result, verdict expected) {
    const bool excused = expected.invalid || expected.unsure || current.sabotaged;
    insist(result <= TRP_ERROR_DEVICE_LOST, "a result is one of trp_result");
    insist(result == TRP_OK || trp_error_message()[0] != '\0', "a failure has a message");
    insist(result != TRP_OK || !expected.invalid, "an invalid value is refused");
    insist(result != TRP_OK || !expected.stale, "a stale handle is refused");
    insist(result == TRP_ERROR_DISPOSED || !expected.stale || excused, "a stale handle gives DISPOSED");
    insist(result != TRP_ERROR_DISPOSED || expected.stale || expected.unsure, "only a stale handle gives DISPOSED");
}

static void check_unchanged(bool lifts) {
    static const char *const rules[ASPECTS] = {"a failed call changes no count of actors",
                                               "a failed call changes no property",
                                               "a failed call changes no motion or lifetime",
                                               "a failed call changes no family",
                                               "a failed call changes no pose",
                                               "a failed call changes no emitter or particle",
                                               "a failed call changes no lease",
                                               "a failed call changes no playback",
                                               "a failed call changes no frame",
                                               "a failed call changes no image's status"};
    const observation after = observe();
    for (aspect part = 0; part < (current.settles ? LEASES : ASPECTS); part++) {
        const bool counts_actors = part == ACTOR_COUNT || part == LEASES;
        insist(after.digests[part] == current.before.digests[part] || (lifts && counts_actors), rules[part]);
    }
}

bool end_call(trp_result result) {
    run.memory.fail_at = 0;
    run.renderer->watcher.fail_at = 0;
    if (result != TRP_OK) {
        note(" -> %s: %.160s", trp_result_name(result), trp_error_message());
        current.tally->failures++;
    }
    check_result_deserved(result, run.expected);
    const bool lifts = run.expected.lifts;
    run.expected = (verdict){0};
    insist(run.renderer->watcher.faults == 0, "the device's contract is kept");
    if (result != TRP_OK) {
        check_output_untouched();
        check_unchanged(lifts);
    }
    return result == TRP_OK;
}

#include "support/scripts.h"

command_run run_script(const char *script, const char *arguments) {
    return run_command("python3 '%s/tests/project/%s' %s", SOURCE_FOLDER, script, arguments);
}

void assert_passes(command_run run) {
    if (run.status != 0) {
        fail_msg("%s", run.err);
    }
}

void assert_finds(command_run run, const char *fault) {
    assert_int_equal(run.status, 1);
    assert_contains(run.err, fault);
}

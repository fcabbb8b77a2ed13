// Running the checks in tests/project.
#ifndef SUPPORT_SCRIPTS_H
#define SUPPORT_SCRIPTS_H

#include "support/check.h"
#include "support/files.h"

command_run run_script(const char *script, const char *arguments);

void assert_passes(command_run run);
void assert_finds(command_run run, const char *fault);

#endif

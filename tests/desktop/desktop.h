// A virtual display of a test's own, with one program running on it, seen and driven as a user would.
#ifndef DESKTOP_DESKTOP_H
#define DESKTOP_DESKTOP_H

#include "support/check.h"
#include "support/files.h"

/// A cmocka set-up and tear-down. Between them DISPLAY names a black Xvfb screen of 1280 x 720, for xdotool too.
int desktop_open(void **state);
int desktop_close(void **state);

/// Entries for a cmocka test list, on a desktop. backend_of() gives the backend.
#define DESKTOP_ONE(test) TEST_ON(USUAL_BACKEND, test, desktop_open, desktop_close)
#define DESKTOP_EACH(test) TEST_ON_EACH(test, desktop_open, desktop_close)

/// Starts a built program, given with its arguments, in `folder`.
void desktop_start(const char *folder, const char *command);

/// Waits for that program to end.
command_run desktop_finish(void);

/// Looks at the screen until `wanted` holds. Fails if the program ends first, or after a generous wait.
/// The picture is valid until the next call.
const trp_picture *desktop_await(bool (*wanted)(const trp_picture *screen, void *context), void *context);

#endif

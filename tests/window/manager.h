// The X server that a window test runs on, seen from outside the library.
#ifndef WINDOW_MANAGER_H
#define WINDOW_MANAGER_H

#include "support/check.h"

struct GLFWwindow;

/// Starts a window manager, on a screen with that many pixels to a screen unit. Call it before any window is made.
void manager_start(int content_scale);
/// A cmocka group teardown.
int manager_stop(void **state);

/// The window's number, as xdotool takes it.
unsigned long manager_id(struct GLFWwindow *window);

/// Where the window's contents are on the screen. All zero while it is not shown.
trp_rect manager_place(struct GLFWwindow *window);

/// Whether the window is of the picture's size and the screen shows its colours there.
bool manager_shows(struct GLFWwindow *window, const trp_picture *picture);

#define xdotool(...) manager_xdotool(text_of(__VA_ARGS__))
/// Returns what it printed.
const char *manager_xdotool(const char *arguments);

/// Repeats `step` until `condition` holds, since the server and the window manager take their own time.
#define repeat_until(step, condition)                                                                                  \
    for (int tries = 0; (void)(step), !(condition); tries++) {                                                         \
        manager_pause(tries, #condition);                                                                              \
    }
/// Sleeps briefly, or fails the test if `awaited` is long overdue.
void manager_pause(int tries, const char *awaited);

#endif

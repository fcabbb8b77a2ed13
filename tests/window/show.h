// A window with a small scene in it, for each test, with validation on.
#ifndef WINDOW_SHOW_H
#define WINDOW_SHOW_H

#include "support/files.h"
#include "support/stage.h"
#include "window/manager.h"
#include <troupe/window.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

enum { SHOW_WIDTH = 160, SHOW_HEIGHT = 120 };

typedef struct show {
    trp_backend backend;
    trp_window *window;
    trp_renderer *renderer;
    trp_scene *scene;    ///< Opaque, with a 16 x 16 sprite at (10, 20) that looks different every way up.
    trp_picture picture; ///< The capture that the screen last matched.
} show;

/// Entries for a cmocka test list. `*state` is a show. A backend that cannot start fails the test, and so does a
/// validation message.
#define WINDOW_ONE(test) TEST_ON(USUAL_BACKEND, test, show_open, show_close)
#define WINDOW_EACH(test) TEST_ON_EACH(test, show_open, show_close)

int show_open(void **state);
int show_close(void **state);

/// For a test that needs a second window.
void show_start(show *on, trp_backend backend);
void show_stop(show *on);

/// Adds a 16 x 16 sprite of one colour.
void show_add_square(show *on, trp_vec2 position, trp_rgba color);

/// Polls and draws.
void show_frame(show *on);

/// Draws until the screen equals a capture of the scene.
void assert_on_screen(show *on);

GLFWwindow *show_glfw(const show *on);
unsigned long show_id(const show *on);

#endif

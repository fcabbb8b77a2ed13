// What the files of the window library share.
#ifndef TRP_WINDOW_STATE_H
#define TRP_WINDOW_STATE_H

#include "device.h"
#include "platform/current_context.h"
#include "window/frame_callback.h"
#include "window/glfw.h"
#include <troupe/window.h>

/// How often a loop goes round while its window is out of sight, and the display does not hold it back.
#define TRP_HIDDEN_FRAME_SECONDS (1.0 / 60)

typedef struct trp_input {
    bool down[GLFW_KEY_LAST + 1];
    bool pressed[GLFW_KEY_LAST + 1];
    trp_vec2 cursor; ///< Pixels.
    float wheel;
} trp_input;

/// What a paced device's `ops` point to: its backend's, but for `draw`.
typedef struct trp_paced_ops {
    trp_device_ops ops;
    trp_window *window;
} trp_paced_ops;

/// Times are those of trp_os_seconds().
typedef struct trp_pacing {
    trp_frame_callback callback;
    double requested_at, presented_at;
    double turn_at; ///< When the latest frame's wait ended.
    const trp_device_ops *backend;
    trp_paced_ops paced;
} trp_pacing;

struct trp_window {
    trp_allocator allocator;
    trp_renderer *renderer;
    char *title;
    trp_size first_size; ///< Screen units.

    GLFWwindow *glfw;           ///< Outlives its device, so that it stays on screen while a lost one is opened again.
    GLFWwindow *displaced_glfw; ///< What GLFW takes to be current, which is wrong if the host uses another library.
    trp_current_context displaced;
    int swap_interval;      ///< Of the OpenGL context; negative until it is set.
    bool has_spare_context; ///< The CPU backend has the window, whose OpenGL context is as good as new.
    trp_wayland wayland;
    trp_pacing pacing; ///< Only on Wayland.

    trp_size pixels; ///< What the renderer was last told.
    float content_scale;
    double polled_at; ///< 0 before the first poll.
    double elapsed;

    /// Polling any window delivers the events of all, so each gathers its own until its next poll.
    trp_input gathered, input;
};

static inline bool trp_window_is_on_wayland(const trp_window *window) {
    return window->wayland.display != NULL;
}

/// Fails with TRP_ERROR_NO_DEVICE: "`what`: GLFW's reason".
trp_result trp_window_glfw_failure(const char *what);

/// Makes a GLFW window by the hints that are set, like the one it has and in its place. It is hidden if it is the
/// first.
trp_result trp_window_replace_glfw(trp_window *window);

/// A trp_device_opener's `open`, whose context is a trp_window.
trp_result trp_window_open_device(void *context, trp_backend backend, const trp_device_options *options,
                                  trp_device **device);

/// Has a device's frames wait for the Wayland compositor, and skips most of them while the window is out of sight.
void trp_window_pace(trp_window *window, trp_device *device);

/// Starts gathering the input of a new GLFW window.
void trp_window_listen(trp_window *window);

/// Makes what has been gathered the window's input.
void trp_window_take_input(trp_window *window);

#endif

// What the files of the window library share.
#ifndef TRP_WINDOW_STATE_H
#define TRP_WINDOW_STATE_H

#include "device.h"
#include <troupe/window.h>

// GLFW declares its Vulkan calls only after Vulkan's header.
#if TRP_HAS_VULKAN
#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>
#endif

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct trp_input {
    bool down[GLFW_KEY_LAST + 1];
    bool pressed[GLFW_KEY_LAST + 1];
    trp_pointer pointer;
} trp_input;

struct trp_window {
    trp_allocator allocator;
    trp_renderer *renderer;
    char *title;
    trp_size first_size; ///< Screen units.

    GLFWwindow *glfw; ///< Outlives its device, so that it stays on screen while a lost one is opened again.
    GLFWwindow *previous_context;
    int swap_interval; ///< Of the OpenGL context; negative until it is set.

    trp_size pixels; ///< What the renderer was last told.
    float content_scale;
    double polled_at; ///< 0 before the first poll.
    double elapsed;

    /// Polling any window delivers the events of all, so each gathers its own until its next poll.
    trp_input gathered, input;
};

/// Fails with TRP_ERROR_NO_DEVICE: "`what`: GLFW's reason".
trp_result trp_window_glfw_failure(const char *what);

/// Makes a GLFW window by the hints that are set, like the one it has and in its place. It is hidden if it is the
/// first.
trp_result trp_window_replace_glfw(trp_window *window);

/// A trp_device_opener's `open`, whose context is a trp_window.
trp_result trp_window_open_device(void *context, trp_backend backend, const trp_device_options *options,
                                  trp_device **device);

/// Starts gathering the input of a new GLFW window.
void trp_window_listen(trp_window *window);

/// Makes what has been gathered the window's input.
void trp_window_take_input(trp_window *window);

#endif

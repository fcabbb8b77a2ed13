// A Wayland compositor's word that it is time for a surface's next frame, through the libwayland that GLFW has loaded.
#ifndef TRP_FRAME_CALLBACK_H
#define TRP_FRAME_CALLBACK_H

#include "window/glfw.h"
#include <troupe/base.h>

/// Starts all zero.
typedef struct trp_frame_callback {
    struct wl_display *display;   ///< Null unless it is open.
    struct wl_event_queue *queue; ///< Its own, so that waiting delivers no input.
    struct wl_proxy *awaited;     ///< Null once the compositor has answered.
} trp_frame_callback;

/// Leaves it closed, which is no failure, unless GLFW runs on Wayland.
trp_result trp_frame_callback_open(trp_frame_callback *callback);
void trp_frame_callback_close(trp_frame_callback *callback);

/// Asks to be told when the window's next frame has been shown. None may be awaited.
void trp_frame_callback_request(trp_frame_callback *callback, GLFWwindow *glfw);

/// Takes in the answer, waiting for it until trp_os_seconds() reaches `deadline`.
void trp_frame_callback_wait(trp_frame_callback *callback, double deadline);

/// Stops awaiting the answer, if any.
void trp_frame_callback_cancel(trp_frame_callback *callback);

#endif

// A Wayland compositor's word that it is time for a surface's next frame.
#ifndef TRP_FRAME_CALLBACK_H
#define TRP_FRAME_CALLBACK_H

#include "window/wayland.h"

/// Starts all zero.
typedef struct trp_frame_callback {
    struct wl_proxy *awaited; ///< Null once the compositor has answered.
} trp_frame_callback;

/// Asks to be told when the window's next frame has been shown. None may be awaited.
void trp_frame_callback_request(trp_frame_callback *callback, const trp_wayland *wayland, GLFWwindow *glfw);

/// Takes in the answer, waiting for it until trp_os_seconds() reaches `deadline`.
void trp_frame_callback_wait(trp_frame_callback *callback, const trp_wayland *wayland, double deadline);

/// Stops awaiting the answer, if any.
void trp_frame_callback_cancel(trp_frame_callback *callback);

#endif

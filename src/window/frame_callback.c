#include "window/frame_callback.h"

#include "base/os.h"

enum { SURFACE_FRAME = 3 }; ///< The request's number in wl_surface.

typedef struct listener {
    void (*done)(void *data, struct wl_proxy *proxy, uint32_t milliseconds);
} listener;

void trp_frame_callback_cancel(trp_frame_callback *callback) {
    if (callback->awaited != NULL) {
        trp_wl.proxy_destroy(callback->awaited);
        callback->awaited = NULL;
    }
}

static void on_done(void *data, struct wl_proxy *proxy, uint32_t milliseconds) {
    (void)proxy;
    (void)milliseconds;
    trp_frame_callback_cancel(data);
}

void trp_frame_callback_request(trp_frame_callback *callback, const trp_wayland *wayland, GLFWwindow *glfw) {
    static const listener events = {on_done};
    callback->awaited =
        trp_wayland_make(wayland, trp_glfw_wayland_surface(glfw), SURFACE_FRAME, trp_wl.callback_interface);
    if (callback->awaited != NULL) {
        trp_wl.proxy_add_listener(callback->awaited, &events, callback);
    }
}

void trp_frame_callback_wait(trp_frame_callback *callback, const trp_wayland *wayland, double deadline) {
    while (callback->awaited != NULL && trp_wayland_take_events(wayland, deadline) && trp_os_seconds() < deadline) {
    }
}

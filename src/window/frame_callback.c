// The calls are declared here, so that a build needs nothing of Wayland's.
#include "window/frame_callback.h"

#include "base/error.h"
#include "base/os.h"

enum { SURFACE_FRAME = 3 }; ///< The request's number in wl_surface.

typedef struct listener {
    void (*done)(void *data, struct wl_proxy *proxy, uint32_t milliseconds);
} listener;

static struct {
    struct wl_event_queue *(*display_create_queue)(struct wl_display *);
    int (*display_get_fd)(struct wl_display *);
    int (*display_flush)(struct wl_display *);
    int (*display_prepare_read_queue)(struct wl_display *, struct wl_event_queue *);
    int (*display_read_events)(struct wl_display *);
    void (*display_cancel_read)(struct wl_display *);
    int (*display_dispatch_queue_pending)(struct wl_display *, struct wl_event_queue *);
    void (*event_queue_destroy)(struct wl_event_queue *);
    struct wl_proxy *(*proxy_create_wrapper)(void *);
    void (*proxy_wrapper_destroy)(void *);
    void (*proxy_set_queue)(struct wl_proxy *, struct wl_event_queue *);
    struct wl_proxy *(*proxy_marshal_constructor)(struct wl_proxy *, uint32_t, const void *, ...);
    int (*proxy_add_listener)(struct wl_proxy *, const listener *, void *);
    void (*proxy_destroy)(struct wl_proxy *);
    const void *callback_interface;
} wl;

#define FIND(name) trp_os_load_function(library, "wl_" #name, &wl.name)

static bool find_functions(void) {
    void *library = trp_os_find_library("libwayland-client.so.0");
    return library != NULL && FIND(display_create_queue) && FIND(display_get_fd) && FIND(display_flush) &&
           FIND(display_prepare_read_queue) && FIND(display_read_events) && FIND(display_cancel_read) &&
           FIND(display_dispatch_queue_pending) && FIND(event_queue_destroy) && FIND(proxy_create_wrapper) &&
           FIND(proxy_wrapper_destroy) && FIND(proxy_set_queue) && FIND(proxy_marshal_constructor) &&
           FIND(proxy_add_listener) && FIND(proxy_destroy) && FIND(callback_interface);
}

trp_result trp_frame_callback_open(trp_frame_callback *callback) {
    struct wl_display *display = trp_glfw_wayland_display();
    if (display == NULL) {
        return TRP_OK;
    }
    if (!find_functions()) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "a window on Wayland needs libwayland-client.so.0, of 1.11 or later");
    }
    callback->queue = wl.display_create_queue(display);
    if (callback->queue == NULL) {
        return TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "libwayland is out of memory");
    }
    callback->display = display;
    return TRP_OK;
}

void trp_frame_callback_close(trp_frame_callback *callback) {
    if (callback->display != NULL) {
        trp_frame_callback_cancel(callback);
        wl.event_queue_destroy(callback->queue);
    }
}

void trp_frame_callback_cancel(trp_frame_callback *callback) {
    if (callback->awaited != NULL) {
        wl.proxy_destroy(callback->awaited);
        callback->awaited = NULL;
    }
}

static void on_done(void *data, struct wl_proxy *proxy, uint32_t milliseconds) {
    (void)proxy;
    (void)milliseconds;
    trp_frame_callback_cancel(data);
}

void trp_frame_callback_request(trp_frame_callback *callback, GLFWwindow *glfw) {
    static const listener events = {on_done};
    // What is made through a wrapper is in the wrapper's queue from the start, and the surface stays in GLFW's.
    struct wl_proxy *surface = wl.proxy_create_wrapper(trp_glfw_wayland_surface(glfw));
    if (surface == NULL) {
        return;
    }
    wl.proxy_set_queue(surface, callback->queue);
    callback->awaited = wl.proxy_marshal_constructor(surface, SURFACE_FRAME, wl.callback_interface, NULL);
    wl.proxy_wrapper_destroy(surface);
    if (callback->awaited != NULL) {
        wl.proxy_add_listener(callback->awaited, &events, callback);
    }
}

// Returns false if the connection has failed. A driver's thread may be reading from it too, hence the steps.
static bool take_events(const trp_frame_callback *callback, double deadline) {
    struct wl_display *display = callback->display;
    if (wl.display_prepare_read_queue(display, callback->queue) == 0) {
        wl.display_flush(display);
        if (trp_os_wait_for_input(wl.display_get_fd(display), deadline)) {
            wl.display_read_events(display);
        } else {
            wl.display_cancel_read(display);
        }
    }
    return wl.display_dispatch_queue_pending(display, callback->queue) >= 0;
}

void trp_frame_callback_wait(trp_frame_callback *callback, double deadline) {
    while (callback->awaited != NULL && take_events(callback, deadline) && trp_os_seconds() < deadline) {
    }
}

#include "window/wayland.h"

#include "base/error.h"
#include "base/os.h"

trp_wayland_calls trp_wl;

#define FIND(name) trp_os_load_function(library, "wl_" #name, &trp_wl.name)

static bool find_functions(void) {
    void *library = trp_os_find_library("libwayland-client.so.0");
    return library != NULL && FIND(display_create_queue) && FIND(display_get_fd) && FIND(display_flush) &&
           FIND(display_roundtrip_queue) && FIND(display_prepare_read_queue) && FIND(display_read_events) &&
           FIND(display_cancel_read) && FIND(display_dispatch_queue_pending) && FIND(event_queue_destroy) &&
           FIND(proxy_create_wrapper) && FIND(proxy_wrapper_destroy) && FIND(proxy_set_queue) && FIND(proxy_marshal) &&
           FIND(proxy_marshal_constructor) && FIND(proxy_add_listener) && FIND(proxy_destroy) &&
           FIND(callback_interface) && FIND(registry_interface) && FIND(shm_interface) && FIND(shm_pool_interface) &&
           FIND(buffer_interface);
}

trp_result trp_wayland_open(trp_wayland *wayland) {
    struct wl_display *display = trp_glfw_wayland_display();
    if (display == NULL) {
        return TRP_OK;
    }
    if (!find_functions()) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "a window on Wayland needs libwayland-client.so.0, of 1.11 or later");
    }
    wayland->queue = trp_wl.display_create_queue(display);
    if (wayland->queue == NULL) {
        return TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "libwayland is out of memory");
    }
    wayland->display = display;
    return TRP_OK;
}

void trp_wayland_close(trp_wayland *wayland) {
    if (wayland->display != NULL) {
        trp_wl.event_queue_destroy(wayland->queue);
    }
}

struct wl_proxy *trp_wayland_make(const trp_wayland *wayland, void *maker, uint32_t request, const void *interface) {
    // What is made through a wrapper is in the wrapper's queue from the start, and the maker stays in GLFW's.
    struct wl_proxy *wrapper = trp_wl.proxy_create_wrapper(maker);
    if (wrapper == NULL) {
        return NULL;
    }
    trp_wl.proxy_set_queue(wrapper, wayland->queue);
    struct wl_proxy *made = trp_wl.proxy_marshal_constructor(wrapper, request, interface, NULL);
    trp_wl.proxy_wrapper_destroy(wrapper);
    return made;
}

// A driver's thread may be reading from the connection too, hence the steps.
bool trp_wayland_take_events(const trp_wayland *wayland, double deadline) {
    struct wl_display *display = wayland->display;
    if (trp_wl.display_prepare_read_queue(display, wayland->queue) == 0) {
        trp_wl.display_flush(display);
        if (trp_os_wait_for_input(trp_wl.display_get_fd(display), deadline)) {
            trp_wl.display_read_events(display);
        } else {
            trp_wl.display_cancel_read(display);
        }
    }
    return trp_wl.display_dispatch_queue_pending(display, wayland->queue) >= 0;
}

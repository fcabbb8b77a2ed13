// The libwayland that GLFW has loaded. Its calls are declared here, so that a build needs nothing of Wayland's.
#ifndef TRP_WAYLAND_H
#define TRP_WAYLAND_H

#include "window/glfw.h"
#include <troupe/base.h>

struct wl_event_queue;
struct wl_proxy;

typedef struct trp_wayland_calls {
    struct wl_event_queue *(*display_create_queue)(struct wl_display *);
    int (*display_get_fd)(struct wl_display *);
    int (*display_flush)(struct wl_display *);
    int (*display_roundtrip_queue)(struct wl_display *, struct wl_event_queue *);
    int (*display_prepare_read_queue)(struct wl_display *, struct wl_event_queue *);
    int (*display_read_events)(struct wl_display *);
    void (*display_cancel_read)(struct wl_display *);
    int (*display_dispatch_queue_pending)(struct wl_display *, struct wl_event_queue *);
    void (*event_queue_destroy)(struct wl_event_queue *);
    struct wl_proxy *(*proxy_create_wrapper)(void *);
    void (*proxy_wrapper_destroy)(void *);
    void (*proxy_set_queue)(struct wl_proxy *, struct wl_event_queue *);
    void (*proxy_marshal)(void *proxy, uint32_t request, ...);
    struct wl_proxy *(*proxy_marshal_constructor)(struct wl_proxy *, uint32_t request, const void *interface, ...);
    int (*proxy_add_listener)(struct wl_proxy *, const void *listener, void *data);
    void (*proxy_destroy)(struct wl_proxy *);
    const void *callback_interface, *registry_interface, *shm_interface, *shm_pool_interface, *buffer_interface;
} trp_wayland_calls;

/// Set once a connection is open.
extern trp_wayland_calls trp_wl;

/// Starts all zero.
typedef struct trp_wayland {
    struct wl_display *display;   ///< Null unless it is open.
    struct wl_event_queue *queue; ///< Its own, so that waiting delivers no input.
} trp_wayland;

/// Leaves it closed, which is no failure, unless GLFW runs on Wayland.
trp_result trp_wayland_open(trp_wayland *wayland);
void trp_wayland_close(trp_wayland *wayland);

/// Sends one of GLFW's objects a request that only makes another, whose events come to this queue. May give null.
struct wl_proxy *trp_wayland_make(const trp_wayland *wayland, void *maker, uint32_t request, const void *interface);

/// Delivers the queue's events, waiting for some until trp_os_seconds() reaches `deadline`. Returns false if the
/// connection has failed.
bool trp_wayland_take_events(const trp_wayland *wayland, double deadline);

#endif

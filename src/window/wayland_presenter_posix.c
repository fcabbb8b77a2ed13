// Frames in memory that the compositor shares. One is drawn while it shows another.
#include "window/presenters.h"

#include "base/error.h"
#include "base/os.h"
#include "base/rect.h"
#include "window/wayland.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

// The requests' numbers in their interfaces.
enum { DISPLAY_GET_REGISTRY = 1, REGISTRY_BIND = 0, SHM_CREATE_POOL = 0, POOL_CREATE_BUFFER = 0, POOL_DESTROY = 1 };
enum { BUFFER_DESTROY = 0, SURFACE_ATTACH = 1, SURFACE_DAMAGE = 2, SURFACE_COMMIT = 6 };

enum { FORMAT_XRGB8888 = 1, BUFFERS = 3 };

/// A frame is skipped if the compositor holds every buffer for this long.
static const double PATIENCE_SECONDS = 0.1;

typedef struct shared_buffer {
    struct wl_proxy *proxy; ///< Null until it is made.
    void *pixels;
    trp_size shown, held; ///< What the compositor reads, and what the memory has room for.
    bool is_busy;
} shared_buffer;

typedef struct wayland_presenter {
    const trp_allocator *allocator;
    const trp_wayland *wayland;
    GLFWwindow *glfw;
    struct wl_proxy *shm;
    shared_buffer buffers[BUFFERS], *acquired;
} wayland_presenter;

static size_t bytes_of(trp_size size) {
    return (size_t)size.width * (size_t)size.height * 4;
}

static void destroy_buffer(shared_buffer *buffer) {
    if (buffer->proxy != NULL) {
        trp_wl.proxy_marshal(buffer->proxy, BUFFER_DESTROY);
        trp_wl.proxy_destroy(buffer->proxy);
    }
    if (buffer->pixels != NULL) {
        munmap(buffer->pixels, bytes_of(buffer->held));
    }
    *buffer = (shared_buffer){0};
}

static void on_release(void *data, struct wl_proxy *proxy) {
    (void)proxy;
    ((shared_buffer *)data)->is_busy = false;
}

// Returns a file with no name, or -1. Its pages are claimed now, since a full /dev/shm would later end the program.
static int open_memory(size_t bytes) {
    char name[64];
    snprintf(name, sizeof name, "/troupe-%ld-%.0f", (long)getpid(), trp_os_seconds() * 1e9);
    const int file = shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600);
    if (file < 0) {
        return -1;
    }
    shm_unlink(name);
#ifdef __APPLE__
    const int failure = ftruncate(file, (off_t)bytes) != 0 ? errno : 0;
#else
    const int failure = posix_fallocate(file, 0, (off_t)bytes);
#endif
    if (failure != 0) {
        close(file);
        errno = failure;
    }
    return failure == 0 ? file : -1;
}

static void share(const wayland_presenter *presenter, int file, shared_buffer *buffer) {
    static const struct { void (*release)(void *data, struct wl_proxy *proxy); } events = {on_release};
    struct wl_proxy *pool = trp_wl.proxy_marshal_constructor(presenter->shm, SHM_CREATE_POOL, trp_wl.shm_pool_interface,
                                                             NULL, file, (int32_t)bytes_of(buffer->held));
    if (pool == NULL) {
        return;
    }
    buffer->proxy = trp_wl.proxy_marshal_constructor(pool, POOL_CREATE_BUFFER, trp_wl.buffer_interface, NULL, 0,
                                                     buffer->shown.width, buffer->shown.height, buffer->held.width * 4,
                                                     FORMAT_XRGB8888);
    trp_wl.proxy_marshal(pool, POOL_DESTROY);
    trp_wl.proxy_destroy(pool);
    if (buffer->proxy != NULL) {
        trp_wl.proxy_add_listener(buffer->proxy, &events, buffer);
    }
}

static trp_result make_buffer(const wayland_presenter *presenter, trp_size shown, trp_size held,
                              shared_buffer *buffer) {
    destroy_buffer(buffer);
    const int file = open_memory(bytes_of(held));
    void *pixels = file >= 0 ? mmap(NULL, bytes_of(held), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    if (pixels != MAP_FAILED) {
        *buffer = (shared_buffer){NULL, pixels, shown, held};
        share(presenter, file, buffer);
    }
    const int cause = errno;
    if (file >= 0) {
        close(file);
    }
    return buffer->proxy != NULL
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "cannot share %d x %d pixels with the compositor: %s", held.width,
                          held.height, strerror(cause));
}

static shared_buffer *await_free_buffer(wayland_presenter *presenter) {
    const double deadline = trp_os_seconds() + PATIENCE_SECONDS;
    for (double until = 0; trp_wayland_take_events(presenter->wayland, until); until = deadline) {
        for (shared_buffer *buffer = presenter->buffers; buffer < presenter->buffers + BUFFERS; buffer++) {
            if (!buffer->is_busy) {
                return buffer;
            }
        }
        if (trp_os_seconds() >= deadline) {
            break;
        }
    }
    return NULL;
}

static trp_result acquire(void *handle, trp_size size, trp_cpu_target *target) {
    wayland_presenter *presenter = handle;
    // A buffer sets its window's size, and one that does not suit the window's scale breaks the protocol.
    trp_size shown = {0};
    glfwGetFramebufferSize(presenter->glfw, &shown.width, &shown.height);
    const trp_size held = {TRP_MAX(size.width, shown.width), TRP_MAX(size.height, shown.height)};
    shared_buffer *buffer = presenter->acquired = await_free_buffer(presenter);
    if (buffer == NULL || shown.width <= 0 || shown.height <= 0 || bytes_of(held) > INT32_MAX) {
        return TRP_OK;
    }
    if (buffer->proxy == NULL || !trp_same_size(buffer->shown, shown) || !trp_same_size(buffer->held, held)) {
        TRP_TRY(make_buffer(presenter, shown, held, buffer));
    }
    *target = (trp_cpu_target){buffer->pixels, size, (ptrdiff_t)held.width * 4, TRP_PIXEL_BGRA};
    return TRP_OK;
}

// pacing.c waits for the display.
static void present(void *handle, bool vsync) {
    (void)vsync;
    const wayland_presenter *presenter = handle;
    struct wl_surface *surface = trp_glfw_wayland_surface(presenter->glfw);
    presenter->acquired->is_busy = true;
    trp_wl.proxy_marshal(surface, SURFACE_ATTACH, presenter->acquired->proxy, 0, 0);
    trp_wl.proxy_marshal(surface, SURFACE_DAMAGE, 0, 0, INT32_MAX, INT32_MAX);
    trp_wl.proxy_marshal(surface, SURFACE_COMMIT);
    trp_wl.display_flush(presenter->wayland->display);
}

static void close_presenter(void *handle) {
    wayland_presenter *presenter = handle;
    for (size_t i = 0; i < BUFFERS; i++) {
        destroy_buffer(&presenter->buffers[i]);
    }
    if (presenter->shm != NULL) {
        trp_wl.proxy_destroy(presenter->shm);
    }
    trp_free(presenter->allocator, presenter);
}

static void on_global(void *data, struct wl_proxy *registry, uint32_t name, const char *interface, uint32_t version) {
    (void)version;
    wayland_presenter *presenter = data;
    if (presenter->shm == NULL && strcmp(interface, "wl_shm") == 0) {
        presenter->shm =
            trp_wl.proxy_marshal_constructor(registry, REGISTRY_BIND, trp_wl.shm_interface, name, interface, 1, NULL);
    }
}

static void on_global_removed(void *data, struct wl_proxy *registry, uint32_t name) {
    (void)data;
    (void)registry;
    (void)name;
}

trp_result trp_wayland_presenter_open(const trp_allocator *allocator, const trp_wayland *wayland, GLFWwindow *glfw,
                                      trp_cpu_window *presenter) {
    static const struct {
        void (*global)(void *data, struct wl_proxy *registry, uint32_t name, const char *interface, uint32_t version);
        void (*global_removed)(void *data, struct wl_proxy *registry, uint32_t name);
    } events = {on_global, on_global_removed};
    wayland_presenter *made = TRP_NEW(allocator, wayland_presenter);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *made = (wayland_presenter){allocator, wayland, glfw};
    struct wl_proxy *registry =
        trp_wayland_make(wayland, wayland->display, DISPLAY_GET_REGISTRY, trp_wl.registry_interface);
    if (registry != NULL) {
        trp_wl.proxy_add_listener(registry, &events, made);
        trp_wl.display_roundtrip_queue(wayland->display, wayland->queue);
        trp_wl.proxy_destroy(registry);
    }
    if (made->shm == NULL) {
        close_presenter(made);
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "the compositor does not offer wl_shm");
    }
    *presenter = (trp_cpu_window){made, acquire, present, close_presenter};
    return TRP_OK;
}

// A window's life, and its size.
#include "base/error.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/rect.h"
#include "frame/renderer_open.h"
#include "window/window_state.h"

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    LARGEST_SIDE = 16384, ///< Window systems count in 16 bits, and end the program that asks for more.
};

static bool is_minimised(GLFWwindow *glfw) {
    trp_size pixels = {0};
    glfwGetFramebufferSize(glfw, &pixels.width, &pixels.height);
    return pixels.width == 0 || pixels.height == 0 || glfwGetWindowAttrib(glfw, GLFW_ICONIFIED);
}

static trp_result follow_size(trp_window *window) {
    trp_size pixels = {0};
    if (!is_minimised(window->glfw)) {
        glfwGetFramebufferSize(window->glfw, &pixels.width, &pixels.height);
    }
    float scale = 0;
    glfwGetWindowContentScale(window->glfw, &scale, NULL);
    scale = scale > 0 ? scale : 1;
    if (!trp_same_size(pixels, window->pixels) || scale != window->content_scale) {
        TRP_TRY(trp_renderer_resize(window->renderer, pixels, scale));
        window->pixels = pixels;
        window->content_scale = scale;
    }
    return TRP_OK;
}

static trp_result check_desc(const trp_renderer_desc *desc) {
    const trp_size size = desc->size;
    if (desc->backend == TRP_BACKEND_NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the null backend cannot draw to a window");
    }
    if (size.width < 0 || size.height < 0 || (size.width == 0) != (size.height == 0)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a window of %d x %d has no area", size.width, size.height);
    }
    if (size.width > LARGEST_SIDE || size.height > LARGEST_SIDE) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "a window of %d x %d is past the limit of %d a side", size.width, size.height,
                        LARGEST_SIDE);
    }
    return TRP_OK;
}

static trp_result start(trp_window *window, const trp_window_desc *desc) {
    window->title = trp_duplicate_text(&window->allocator, desc->title != NULL ? desc->title : "troupe");
    if (window->title == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    // GLFW is never terminated: that would also close the windows of the host, and of any other library.
    if (!trp_glfw_init()) {
        return trp_window_glfw_failure("there is no display to open a window on");
    }
    TRP_TRY(trp_wayland_open(&window->wayland));
    const trp_size size = desc->renderer.size;
    window->first_size = size.width > 0 ? size : (trp_size){DEFAULT_WIDTH, DEFAULT_HEIGHT};
    const trp_device_opener opener = {trp_window_open_device, window};
    TRP_TRY(trp_renderer_open(&desc->renderer, opener, &window->renderer));
    trp_renderer_set_vsync(window->renderer, !desc->no_vsync);
    // Only now, so that the backends that were tried and passed over do not flash up.
    glfwShowWindow(window->glfw);
    return follow_size(window);
}

trp_result trp_window_create(const trp_window_desc *desc, trp_window **window) {
    TRP_NEED(window);
    const trp_window_desc given = desc != NULL ? *desc : (trp_window_desc){0};
    TRP_TRY(check_desc(&given.renderer));
    trp_window *made = TRP_NEW(&given.renderer.allocator, trp_window);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->allocator = given.renderer.allocator;
    const trp_result result = start(made, &given);
    if (result != TRP_OK) {
        trp_window_destroy(made);
        return result;
    }
    *window = made;
    return TRP_OK;
}

void trp_window_destroy(trp_window *window) {
    if (window == NULL) {
        return;
    }
    trp_renderer_destroy(window->renderer);
    trp_frame_callback_cancel(&window->pacing.callback);
    trp_wayland_close(&window->wayland);
    if (window->glfw != NULL) {
        glfwDestroyWindow(window->glfw);
    }
    const trp_allocator allocator = window->allocator;
    trp_free(&allocator, window->title);
    trp_free(&allocator, window);
}

trp_renderer *trp_window_renderer(const trp_window *window) {
    return window != NULL ? window->renderer : NULL;
}

bool trp_window_poll(trp_window *window) {
    if (window == NULL) {
        return false;
    }
    // Nothing is presented while minimised, so nothing else slows the loop. Counting from the poll before leaves
    // alone a loop that another window paces.
    const double early = window->polled_at + TRP_HIDDEN_FRAME_SECONDS - trp_os_seconds();
    if (window->pixels.width == 0 && early > 0) {
        glfwWaitEventsTimeout(early);
    } else {
        glfwPollEvents();
    }
    // A window that outgrows the device's largest target is drawn at the last size that fitted.
    (void)follow_size(window);
    trp_window_take_input(window);
    const double now = trp_os_seconds();
    window->elapsed = window->polled_at > 0 ? now - window->polled_at : 0;
    window->polled_at = now;
    return !glfwWindowShouldClose(window->glfw);
}

double trp_window_elapsed(const trp_window *window) {
    return window != NULL ? window->elapsed : 0;
}

trp_result trp_window_set_title(trp_window *window, const char *title) {
    TRP_NEED(window);
    TRP_NEED(title);
    char *copy = trp_duplicate_text(&window->allocator, title);
    if (copy == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_free(&window->allocator, window->title);
    window->title = copy;
    glfwSetWindowTitle(window->glfw, copy);
    return TRP_OK;
}

trp_result trp_window_set_vsync(trp_window *window, bool vsync) {
    TRP_NEED(window);
    trp_renderer_set_vsync(window->renderer, vsync);
    return TRP_OK;
}

struct GLFWwindow *trp_window_glfw(const trp_window *window) {
    return window != NULL ? window->glfw : NULL;
}

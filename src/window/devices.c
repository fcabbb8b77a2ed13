// Opening each backend on the window.
#include "base/error.h"
#include "gl/gl_backend.h"
#include "vulkan/vulkan_backend.h"
#include "window/presenters.h"
#include "window/window_state.h"

static bool has_context(const trp_window *window) {
    return window->glfw != NULL && glfwGetWindowAttrib(window->glfw, GLFW_CLIENT_API) != GLFW_NO_API;
}

static trp_result need_plain_window(trp_window *window) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    return window->glfw == NULL || has_context(window) ? trp_window_replace_glfw(window) : TRP_OK;
}

#if TRP_HAS_VULKAN

static trp_result create_surface(void *handle, void *instance, void *surface) {
    const trp_window *window = handle;
    if (glfwCreateWindowSurface(instance, window->glfw, NULL, surface) != VK_SUCCESS) {
        return trp_window_glfw_failure("Vulkan cannot draw to the window");
    }
    return TRP_OK;
}

static trp_result open_vulkan(trp_window *window, const trp_device_options *options, trp_device **device) {
    trp_vulkan_window target = {
        .handle = window,
        .create_surface = create_surface,
        .paces = trp_window_is_on_wayland(window),
    };
    target.extensions = glfwGetRequiredInstanceExtensions(&target.extension_count);
    if (target.extensions == NULL) {
        // The backend knows better than GLFW whether the loader or a driver is what is missing.
        TRP_TRY(trp_vulkan_list(NULL, 0, &(size_t){0}));
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "%s",
                        glfwVulkanSupported() ? "no Vulkan driver can draw to this display"
                                              : "GLFW cannot find the Vulkan loader; put its folder on the library "
                                                "path, or use GLFW 3.4 and let troupe initialise it");
    }
    TRP_TRY(need_plain_window(window));
    return trp_vulkan_open(&target, options, device);
}

#else

static trp_result open_vulkan(trp_window *window, const trp_device_options *options, trp_device **device) {
    (void)window;
    return trp_vulkan_open(NULL, options, device);
}

#endif

static trp_gl_function find_function(void *handle, const char *name) {
    (void)handle;
    return glfwGetProcAddress(name);
}

static void unbind_context(void *handle) {
    const trp_window *window = handle;
    glfwMakeContextCurrent(window->displaced_glfw);
    trp_context_restore(&window->displaced);
}

static bool bind_context(void *handle) {
    trp_window *window = handle;
    window->displaced_glfw = glfwGetCurrentContext();
    window->displaced = trp_context_set_aside();
    glfwMakeContextCurrent(window->glfw);
    const bool bound = glfwGetCurrentContext() == window->glfw;
    if (!bound) {
        unbind_context(window);
    }
    return bound;
}

static void present(void *handle, bool vsync) {
    trp_window *window = handle;
    const int interval = vsync && !trp_window_is_on_wayland(window) ? 1 : 0;
    if (window->swap_interval != interval) {
        window->swap_interval = interval;
        glfwSwapInterval(interval);
    }
    glfwSwapBuffers(window->glfw);
}

static trp_result open_gl(trp_window *window, const trp_device_options *options, trp_device **device) {
    if (options->has_index && options->index != 0) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "an OpenGL window draws on the display's own device, not on device %u",
                        options->index);
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, options->validation.report != NULL);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    if (!window->has_spare_context && trp_window_replace_glfw(window) != TRP_OK) {
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_NO_ROBUSTNESS);
        TRP_TRY(trp_window_replace_glfw(window));
    }
    window->has_spare_context = false;
    window->swap_interval = -1;
    // GLFW ends a context only with its window, which stays until another takes its place.
    const trp_gl_context context = {
        .host = {find_function, window},
        .bind = bind_context,
        .unbind = unbind_context,
        .present = present,
    };
    return trp_gl_open(&context, options, device);
}

static trp_result open_presenter(const trp_window *window, trp_cpu_window *presenter) {
#ifdef _WIN32
    return trp_gdi_presenter_open(&window->allocator, window->glfw, presenter);
#else
    return trp_window_is_on_wayland(window)
               ? trp_wayland_presenter_open(&window->allocator, &window->wayland, window->glfw, presenter)
               : trp_x11_presenter_open(&window->allocator, window->glfw, presenter);
#endif
}

static trp_result open_cpu(trp_window *window, const trp_device_options *options, trp_device **device) {
    // The host may keep the GLFW window, so before it is shown, it becomes the kind that an effect would need.
    const bool is_first = window->renderer == NULL;
    if (window->glfw == NULL || (is_first && has_context(window) &&
                                 trp_backend_list_devices(TRP_BACKEND_VULKAN, NULL, 0, &(size_t){0}) == TRP_OK)) {
        TRP_TRY(need_plain_window(window));
    }
    trp_cpu_window presenter;
    TRP_TRY(open_presenter(window, &presenter));
    const trp_result result = trp_cpu_open(&presenter, options, device);
    if (result != TRP_OK) {
        presenter.close(presenter.handle);
    }
    window->has_spare_context = has_context(window);
    return result;
}

trp_result trp_window_open_device(void *context, trp_backend backend, const trp_device_options *options,
                                  trp_device **device) {
    // Hints are global: the host's must not reach this window, nor these the host's next one.
    glfwDefaultWindowHints();
    const trp_result result = backend == TRP_BACKEND_VULKAN ? open_vulkan(context, options, device)
                              : backend == TRP_BACKEND_CPU  ? open_cpu(context, options, device)
                                                            : open_gl(context, options, device);
    glfwDefaultWindowHints();
    if (result == TRP_OK && trp_window_is_on_wayland(context)) {
        trp_window_pace(context, *device);
    }
    return result;
}

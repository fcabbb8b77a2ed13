// Stands in for the backends that a build leaves out, so that asking for one says why there is no such device.
#include "base/error.h"
#include "gl/gl_backend.h"
#include "platform/egl.h"
#include "vulkan/vulkan_backend.h"

#if !TRP_HAS_GL

trp_result trp_gl_open(const trp_gl_context *context, const trp_device_options *options, trp_device **device) {
    (void)context;
    return trp_egl_open(options, device);
}

#endif

#if !TRP_HAS_EGL

trp_result trp_egl_list(trp_device_info *devices, size_t capacity, size_t *count) {
    (void)devices;
    (void)capacity;
    *count = 0;
    return TRP_FAIL(TRP_ERROR_NO_DEVICE, "%s",
                    TRP_HAS_GL ? "on this system OpenGL needs a window" : "troupe was built with TROUPE_GL off");
}

trp_result trp_egl_open(const trp_device_options *options, trp_device **device) {
    (void)options;
    (void)device;
    return trp_egl_list(NULL, 0, &(size_t){0});
}

#endif

#if !TRP_HAS_VULKAN

trp_result trp_vulkan_list(trp_device_info *devices, size_t capacity, size_t *count) {
    (void)devices;
    (void)capacity;
    *count = 0;
    return TRP_FAIL(TRP_ERROR_NO_DEVICE, "troupe was built with TROUPE_VULKAN off");
}

trp_result trp_vulkan_open(const trp_vulkan_window *window, const trp_device_options *options, trp_device **device) {
    (void)window;
    (void)options;
    (void)device;
    return trp_vulkan_list(NULL, 0, &(size_t){0});
}

#endif

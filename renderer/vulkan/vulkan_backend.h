// The Vulkan 1.1 backend. It loads the Vulkan library at run time, and asks for no optional feature.
#ifndef TRP_VULKAN_BACKEND_H
#define TRP_VULKAN_BACKEND_H

#include "device.h"

/// How a window gets a surface.
typedef struct trp_vulkan_window {
    void *handle;
    const char *const *extensions; ///< The instance extensions that `create_surface` needs.
    uint32_t extension_count;
    /// `instance` is a VkInstance, and `surface` points to a VkSurfaceKHR, which the device then owns.
    trp_result (*create_surface)(void *handle, void *instance, void *surface);
} trp_vulkan_window;

/// As trp_backend_list_devices(). Exported for the window library.
TRP_API trp_result trp_vulkan_list(trp_device_info *devices, size_t capacity, size_t *count);

/// `window` is null for a headless device. Exported for the window library.
TRP_API trp_result trp_vulkan_open(const trp_vulkan_window *window, const trp_device_options *options,
                                   trp_device **device);

#endif

// The Vulkan 1.1 backend. It loads the Vulkan library at run time, and asks for no optional feature.
#ifndef TRP_VULKAN_BACKEND_H
#define TRP_VULKAN_BACKEND_H

#include "base/os.h"
#include "device.h"

/// How a window gets a surface.
typedef struct trp_vulkan_window {
    void *handle;
    const char *const *extensions; ///< The instance extensions that `create_surface` needs.
    uint32_t extension_count;
    /// `instance` is a VkInstance, and `surface` points to a VkSurfaceKHR, which the device then owns.
    trp_result (*create_surface)(void *handle, void *instance, void *surface);
    bool paces; ///< It waits for the display itself, so a present with vsync must neither wait nor tear.
} trp_vulkan_window;

/// The loader's vkGetInstanceProcAddr, or null if there is none. Exported for the window library.
TRP_API trp_function trp_vulkan_loader(void);

/// As trp_backend_list_devices(). Exported for the window library.
TRP_API trp_result trp_vulkan_list(trp_device_info *devices, size_t capacity, size_t *count);

/// `window` is null for a headless device. Exported for the window library.
TRP_API trp_result trp_vulkan_open(const trp_vulkan_window *window, const trp_device_options *options,
                                   trp_device **device);

#endif

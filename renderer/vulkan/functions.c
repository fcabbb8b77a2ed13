#include "functions.h"

#include "base/memory.h"
#include "base/os.h"
#include "vulkan_backend.h"
#include <string.h>

// macOS does not look in the folders of the SDK and of Homebrew. With no loader, MoltenVK can stand in for one.
#define MACOS_NAMES                                                                                                    \
    "libvulkan.1.dylib", "/usr/local/lib/libvulkan.1.dylib", "/opt/homebrew/lib/libvulkan.1.dylib", "libMoltenVK.dylib"
static const char *const loader_names[] = {TRP_OS_CHOOSE("libvulkan.so.1", MACOS_NAMES, "vulkan-1.dll"), NULL};

#define FROM_INSTANCE(name) vk->name = (PFN_vk##name)vk->GetInstanceProcAddr(instance, "vk" #name);
#define FROM_DEVICE(name) vk->name = (PFN_vk##name)vk->GetDeviceProcAddr(device, "vk" #name);

void *trp_vk_open_first(const char *const *names) {
    void *library = NULL;
    while (library == NULL && *names != NULL) {
        library = trp_os_open_library(*names++);
    }
    return library;
}

trp_result trp_vk_load_library(trp_vk_functions *vk) {
    void *library = trp_vk_open_first(loader_names);
    if (library == NULL) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "the Vulkan loader is not installed: %s", trp_error_message());
    }
    vk->GetInstanceProcAddr = (PFN_vkGetInstanceProcAddr)trp_os_find_function(library, "vkGetInstanceProcAddr");
    if (vk->GetInstanceProcAddr == NULL) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "the Vulkan loader has no vkGetInstanceProcAddr");
    }
    VkInstance instance = VK_NULL_HANDLE;
    TRP_VK_GLOBAL_FUNCTIONS(FROM_INSTANCE)
    if (vk->EnumerateInstanceVersion == NULL) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "the Vulkan loader is for version 1.0, and 1.1 is needed");
    }
    return TRP_OK;
}

trp_function trp_vulkan_loader(void) {
    trp_vk_functions vk = {0};
    return trp_vk_load_library(&vk) == TRP_OK ? (trp_function)vk.GetInstanceProcAddr : NULL;
}

void trp_vk_load_instance(trp_vk_functions *vk, VkInstance instance) {
    TRP_VK_INSTANCE_FUNCTIONS(FROM_INSTANCE)
}

void trp_vk_load_device(trp_vk_functions *vk, VkDevice device) {
    TRP_VK_DEVICE_FUNCTIONS(FROM_DEVICE)
}

static const struct {
    VkResult result;
    trp_result meaning;
    const char *cause;
} failures[] = {
    {VK_ERROR_OUT_OF_HOST_MEMORY, TRP_ERROR_OUT_OF_MEMORY, "the driver is out of memory"},
    {VK_ERROR_OUT_OF_DEVICE_MEMORY, TRP_ERROR_OUT_OF_MEMORY, "the device is out of memory"},
    {VK_ERROR_MEMORY_MAP_FAILED, TRP_ERROR_OUT_OF_MEMORY, "the process is out of address space"},
    {VK_ERROR_TOO_MANY_OBJECTS, TRP_ERROR_OUT_OF_MEMORY, "the device holds as many objects as it can"},
    {VK_ERROR_DEVICE_LOST, TRP_ERROR_DEVICE_LOST, "the device was lost"},
    {VK_ERROR_INCOMPATIBLE_DRIVER, TRP_ERROR_NO_DEVICE, "no Vulkan driver is installed"},
    {VK_ERROR_LAYER_NOT_PRESENT, TRP_ERROR_NO_DEVICE, "the validation layers are not installed"},
    {VK_ERROR_EXTENSION_NOT_PRESENT, TRP_ERROR_NO_DEVICE, "an extension that it needs is missing"},
    {VK_ERROR_INITIALIZATION_FAILED, TRP_ERROR_DEVICE, "the driver failed to initialise it"},
    {VK_ERROR_SURFACE_LOST_KHR, TRP_ERROR_DEVICE, "the window's surface was lost"},
    {VK_ERROR_NATIVE_WINDOW_IN_USE_KHR, TRP_ERROR_DEVICE, "something else draws to the window"},
};

trp_result trp_vk_check(VkResult result, const char *action) {
    if (result >= VK_SUCCESS) {
        return TRP_OK;
    }
    for (size_t i = 0; i < TRP_COUNT_OF(failures); i++) {
        if (failures[i].result == result) {
            return TRP_FAIL(failures[i].meaning, "Vulkan could not %s: %s", action, failures[i].cause);
        }
    }
    return TRP_FAIL(TRP_ERROR_DEVICE, "Vulkan could not %s: VkResult %d", action, (int)result);
}

trp_result trp_vk_made(VkResult result, void *handle, size_t size, const char *action) {
    if (result < VK_SUCCESS) {
        memset(handle, 0, size);
    }
    return trp_vk_check(result, action);
}

#include "owner.h"

#include <string.h>

enum { OWN_EXTENSIONS = 3 };

static VkResult list_extensions(const trp_vk_functions *vk, VkPhysicalDevice physical, uint32_t *count,
                                VkExtensionProperties *extensions) {
    return physical != VK_NULL_HANDLE ? vk->EnumerateDeviceExtensionProperties(physical, NULL, count, extensions)
                                      : vk->EnumerateInstanceExtensionProperties(NULL, count, extensions);
}

trp_result trp_vk_has_extension(const trp_vk_core *core, VkPhysicalDevice physical, const char *name, bool *found) {
    uint32_t count = 0;
    TRP_TRY(trp_vk_check(list_extensions(&core->vk, physical, &count, NULL), "list extensions"));
    VkExtensionProperties *extensions = trp_allocate(&core->allocator, count, sizeof *extensions);
    if (extensions == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_result result = trp_vk_check(list_extensions(&core->vk, physical, &count, extensions), "list extensions");
    *found = false;
    for (uint32_t i = 0; i < count && result == TRP_OK && !*found; i++) {
        *found = strcmp(extensions[i].extensionName, name) == 0;
    }
    trp_free(&core->allocator, extensions);
    return result;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                             VkDebugUtilsMessageTypeFlagsEXT types,
                                             const VkDebugUtilsMessengerCallbackDataEXT *data, void *context) {
    (void)severity;
    (void)types;
    const trp_validation *validation = context;
    validation->report(validation->context, data->pMessage);
    return VK_FALSE;
}

// General messages are left out: they are the loader's remarks on drivers that are not in use.
static VkDebugUtilsMessengerCreateInfoEXT messenger_info(trp_vk_owner *owner) {
    return (VkDebugUtilsMessengerCreateInfoEXT){
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = report,
        .pUserData = &owner->validation,
    };
}

// `extensions` has room for OWN_EXTENSIONS after the window's.
static trp_result create_instance(trp_vk_owner *owner, const char **extensions, bool portability, bool labels) {
    const VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pEngineName = "troupe",
        .apiVersion = VK_API_VERSION_1_1,
    };
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
        .ppEnabledExtensionNames = extensions,
    };
    for (uint32_t i = 0; i < owner->window.extension_count; i++) {
        extensions[info.enabledExtensionCount++] = owner->window.extensions[i];
    }
    if (portability) {
        // Without it the loader hides drivers that sit on another API, such as MoltenVK.
        extensions[info.enabledExtensionCount++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }
    const char *const layer = "VK_LAYER_KHRONOS_validation";
    const VkDebugUtilsMessengerCreateInfoEXT messenger = messenger_info(owner);
    const VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .pNext = &messenger,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &synchronisation,
    };
    if (labels || owner->validation.report != NULL) {
        extensions[info.enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    }
    if (owner->validation.report != NULL) {
        extensions[info.enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
        info.pNext = &features;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
    }
    return TRP_VK_MAKE(owner->instance, owner->core.vk.CreateInstance(&info, NULL, &owner->instance), "start");
}

trp_result trp_vk_open_instance(trp_vk_owner *owner) {
    trp_vk_core *core = &owner->core;
    TRP_TRY(trp_vk_load_library(&core->vk));
    bool portability = false;
    TRP_TRY(trp_vk_has_extension(core, VK_NULL_HANDLE, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME, &portability));
    bool labels = false;
    TRP_TRY(trp_vk_has_extension(core, VK_NULL_HANDLE, VK_EXT_DEBUG_UTILS_EXTENSION_NAME, &labels));
    const char **extensions =
        trp_allocate(&core->allocator, (size_t)owner->window.extension_count + OWN_EXTENSIONS, sizeof *extensions);
    if (extensions == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_result result = create_instance(owner, extensions, portability, labels);
    trp_free(&core->allocator, extensions);
    TRP_TRY(result);
    trp_vk_load_instance(&core->vk, owner->instance);
    if (owner->validation.report == NULL) {
        return TRP_OK;
    }
    const VkDebugUtilsMessengerCreateInfoEXT info = messenger_info(owner);
    return TRP_VK_MAKE(owner->messenger,
                       core->vk.CreateDebugUtilsMessengerEXT(owner->instance, &info, NULL, &owner->messenger),
                       "start validation");
}

void trp_vk_close_instance(trp_vk_owner *owner) {
    const trp_vk_functions *vk = &owner->core.vk;
    if (owner->surface != VK_NULL_HANDLE) {
        vk->DestroySurfaceKHR(owner->instance, owner->surface, NULL);
    }
    if (owner->messenger != VK_NULL_HANDLE) {
        vk->DestroyDebugUtilsMessengerEXT(owner->instance, owner->messenger, NULL);
    }
    if (owner->instance != VK_NULL_HANDLE) {
        vk->DestroyInstance(owner->instance, NULL);
    }
}

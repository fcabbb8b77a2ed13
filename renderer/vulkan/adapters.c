// Listing physical devices, and opening one.
#include "owner.h"

enum { MOST_ADAPTERS = 32, MOST_FAMILIES = 32 };

typedef struct adapter {
    VkPhysicalDevice physical;
    trp_device_info info;
    int rank; ///< Higher is faster.
} adapter;

typedef struct adapter_list {
    adapter items[MOST_ADAPTERS];
    uint32_t count;
} adapter_list;

typedef struct queue_family {
    uint32_t index, timestamp_bits;
    bool computes;
} queue_family;

// Finds a family that draws, and that presents to `surface` unless that is null.
static bool find_family(const trp_vk_functions *vk, VkPhysicalDevice physical, VkSurfaceKHR surface,
                        queue_family *family) {
    VkQueueFamilyProperties families[MOST_FAMILIES];
    uint32_t count = MOST_FAMILIES;
    vk->GetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        VkBool32 presents = VK_TRUE;
        if (surface != VK_NULL_HANDLE &&
            vk->GetPhysicalDeviceSurfaceSupportKHR(physical, i, surface, &presents) != VK_SUCCESS) {
            continue;
        }
        if (presents && (families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) {
            *family =
                (queue_family){i, families[i].timestampValidBits, (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) != 0};
            return true;
        }
    }
    return false;
}

static int rank_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 0;
    default:
        return 1;
    }
}

static void add_if_usable(const trp_vk_functions *vk, VkPhysicalDevice physical, adapter_list *list) {
    VkPhysicalDeviceProperties properties;
    vk->GetPhysicalDeviceProperties(physical, &properties);
    queue_family family;
    if (properties.apiVersion < VK_API_VERSION_1_1 || !find_family(vk, physical, VK_NULL_HANDLE, &family)) {
        return;
    }
    adapter *added = &list->items[list->count];
    *added = (adapter){.physical = physical, .rank = rank_of(properties.deviceType)};
    added->info = trp_vk_device_info(&properties);
    added->info.index = list->count++;
}

static trp_result find_adapters(const trp_vk_owner *owner, adapter_list *list) {
    VkPhysicalDevice physicals[MOST_ADAPTERS];
    uint32_t count = MOST_ADAPTERS;
    const VkResult result = owner->core.vk.EnumeratePhysicalDevices(owner->instance, &count, physicals);
    // The loader says that initialisation failed when it has drivers but none of their hardware is there.
    if (result == VK_ERROR_INITIALIZATION_FAILED || (result == VK_SUCCESS && count == 0)) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "no installed Vulkan driver found a device");
    }
    TRP_TRY(trp_vk_check(result, "list devices"));
    list->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        add_if_usable(&owner->core.vk, physicals[i], list);
    }
    return list->count > 0 ? TRP_OK : TRP_FAIL(TRP_ERROR_NO_DEVICE, "no device can draw with Vulkan 1.1");
}

static trp_result list_devices(trp_vk_owner *owner, trp_device_info *devices, size_t capacity, size_t *count) {
    adapter_list list;
    TRP_TRY(trp_vk_open_instance(owner));
    TRP_TRY(find_adapters(owner, &list));
    *count = list.count;
    for (size_t i = 0; i < TRP_MIN(capacity, list.count); i++) {
        devices[i] = list.items[i].info;
    }
    return TRP_OK;
}

trp_result trp_vulkan_list(trp_device_info *devices, size_t capacity, size_t *count) {
    trp_vk_owner owner = {0};
    *count = 0;
    const trp_result result = list_devices(&owner, devices, capacity, count);
    trp_vk_close_instance(&owner);
    return result;
}

static trp_result choose_adapter(trp_vk_owner *owner, const trp_device_options *options) {
    adapter_list list;
    TRP_TRY(find_adapters(owner, &list));
    if (options->has_index && options->index >= list.count) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "there is no Vulkan device %u: the last is %u", options->index,
                        list.count - 1);
    }
    int best = -1;
    for (uint32_t i = 0; i < list.count; i++) {
        const adapter *each = &list.items[i];
        queue_family family;
        if ((!options->has_index || i == options->index) && each->rank > best &&
            find_family(&owner->core.vk, each->physical, owner->surface, &family)) {
            best = each->rank;
            owner->core.base.info = each->info;
            owner->core.physical = each->physical;
            owner->family = family.index;
            owner->core.timestamp_bits = family.timestamp_bits;
            owner->core.computes = family.computes;
        }
    }
    if (best < 0 && options->has_index) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "Vulkan device %u cannot draw to this display", options->index);
    }
    return best >= 0 ? TRP_OK : TRP_FAIL(TRP_ERROR_NO_DEVICE, "no Vulkan device can draw to this display");
}

static trp_result can_index_pages(const trp_vk_core *core, bool *can) {
    TRP_TRY(trp_vk_has_extension(core, core->physical, VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME, can));
    VkPhysicalDeviceDescriptorIndexingFeaturesEXT indexing = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES_EXT,
    };
    if (*can) {
        core->vk.GetPhysicalDeviceFeatures2(
            core->physical, &(VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &indexing});
    }
    *can = indexing.shaderSampledImageArrayNonUniformIndexing && indexing.descriptorBindingPartiallyBound;
    return TRP_OK;
}

trp_result trp_vk_open_device(trp_vk_owner *owner, const trp_device_options *options) {
    trp_vk_core *core = &owner->core;
    TRP_TRY(choose_adapter(owner, options));
    // A device that has this extension must be opened with it.
    const char *extensions[3] = {"VK_KHR_portability_subset"};
    bool subset = false;
    TRP_TRY(trp_vk_has_extension(core, core->physical, extensions[0], &subset));
    uint32_t extension_count = subset ? 1 : 0;
    if (owner->surface != VK_NULL_HANDLE) {
        extensions[extension_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    }
    TRP_TRY(can_index_pages(core, &core->indexes_pages));
    if (core->indexes_pages) {
        extensions[extension_count++] = VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME;
    }
    const VkPhysicalDeviceDescriptorIndexingFeaturesEXT indexing = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES_EXT,
        .shaderSampledImageArrayNonUniformIndexing = VK_TRUE,
        .descriptorBindingPartiallyBound = VK_TRUE,
    };
    const VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = owner->family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = core->indexes_pages ? &indexing : NULL,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = extension_count,
        .ppEnabledExtensionNames = extensions,
    };
    TRP_TRY(TRP_VK_MAKE(core->device, core->vk.CreateDevice(core->physical, &info, NULL, &core->device),
                        "open the device"));
    trp_vk_load_device(&core->vk, core->device);
    core->vk.GetDeviceQueue(core->device, owner->family, 0, &owner->queue);
    return TRP_OK;
}

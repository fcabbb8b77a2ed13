#include "embed_vulkan/engine.h"

#include "embed_vulkan/watch.h"
#include "support/vulkan_rig.h"
#include <stdlib.h>

static VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                             VkDebugUtilsMessageTypeFlagsEXT types,
                                             const VkDebugUtilsMessengerCallbackDataEXT *data, void *context) {
    (void)severity;
    (void)types;
    print_error("validation: %s\n", data->pMessage);
    ((engine *)context)->messages++;
    return VK_FALSE;
}

static VKAPI_ATTR void VKAPI_CALL release(void *context, void *block) {
    ((engine *)context)->driver_blocks -= block != NULL;
    free(block);
}

static VKAPI_ATTR void *VKAPI_CALL allocate(void *context, size_t size, size_t alignment,
                                            VkSystemAllocationScope scope) {
    (void)scope;
    ((engine *)context)->driver_blocks++;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static VKAPI_ATTR void *VKAPI_CALL reallocate(void *context, void *block, size_t size, size_t alignment,
                                              VkSystemAllocationScope scope) {
    assert_true(alignment <= _Alignof(max_align_t));
    if (size == 0) {
        release(context, block);
        return NULL;
    }
    return block == NULL ? allocate(context, size, alignment, scope) : realloc(block, size);
}

static void create_instance(engine *on) {
    rig_validate_across_submissions();
    const VkValidationFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures =
            &(VkValidationFeatureEnableEXT){VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT},
    };
    const char *const extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = &features,
        .pApplicationInfo =
            &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = on->host.api_version},
        .enabledLayerCount = 1,
        .ppEnabledLayerNames = &(const char *){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = COUNT_OF(extensions),
        .ppEnabledExtensionNames = extensions,
    };
    assert_vk(vkCreateInstance(&info, NULL, &on->host.instance));
    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = report,
        .pUserData = on,
    };
    const PFN_vkVoidFunction create = vkGetInstanceProcAddr(on->host.instance, "vkCreateDebugUtilsMessengerEXT");
    assert_vk(((PFN_vkCreateDebugUtilsMessengerEXT)create)(on->host.instance, &messenger, NULL, &on->messenger));
    assert_true(vkEnumeratePhysicalDevices(on->host.instance, &(uint32_t){1}, &on->host.physical_device) >= VK_SUCCESS);
}

void engine_open_device(engine *on) {
    const VkPhysicalDeviceDynamicRenderingFeatures dynamic = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, .dynamicRendering = VK_TRUE};
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = on->kind.dynamic ? &dynamic : NULL,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .pEnabledFeatures = &(VkPhysicalDeviceFeatures){.independentBlend = on->host.independent_blend},
    };
    assert_vk(vkCreateDevice(on->host.physical_device, &info, NULL, &on->host.device));
    vkGetDeviceQueue(on->host.device, 0, 0, &on->queue);
    const VkPipelineCacheCreateInfo cache = {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    assert_vk(vkCreatePipelineCache(on->host.device, &cache, NULL, &on->host.pipeline_cache));
    on->ended = on->submitted = 0;
    engine_open_passes(on);
}

void engine_close_device(engine *on) {
    engine_close_passes(on);
    vkDestroyPipelineCache(on->host.device, on->host.pipeline_cache, NULL);
    assert_int_equal(on->driver_blocks, 0);
    // Validation lists whatever is left on it.
    vkDestroyDevice(on->host.device, NULL);
}

engine *engine_open(engine_kind kind) {
    engine *on = calloc(1, sizeof *on);
    assert_non_null(on);
    on->kind = kind;
    on->callbacks = (VkAllocationCallbacks){on, allocate, reallocate, release};
    on->host = (trp_vulkan_host){
        .get_instance_proc_addr = watch_get_instance_proc_addr,
        .api_version = kind.dynamic ? VK_API_VERSION_1_3 : VK_API_VERSION_1_1,
        .frames_in_flight = kind.frames_in_flight != 0 ? kind.frames_in_flight : 3,
        .debug_utils = kind.secondary,
        .independent_blend = kind.two_colors,
        .allocations = &on->callbacks,
    };
    create_instance(on);
    engine_open_device(on);
    const trp_renderer_desc desc = {
        .size = {ENGINE_SIDE, ENGINE_SIDE},
        .loading = TRP_LOADING_INLINE,
        .cache.page_side = 256,
        .allocator = meter_allocator(&on->memory),
        .ordering = on->kind.ordering,
    };
    assert_ok(trp_vulkan_create_renderer(&on->host, &desc, &on->renderer));
    assert_ok(trp_scene_create(on->renderer, NULL, &on->scene));
    return on;
}

void engine_close(engine *on) {
    engine_finish(on);
    trp_renderer_destroy(on->renderer);
    engine_close_device(on);
    const PFN_vkVoidFunction destroy = vkGetInstanceProcAddr(on->host.instance, "vkDestroyDebugUtilsMessengerEXT");
    ((PFN_vkDestroyDebugUtilsMessengerEXT)destroy)(on->host.instance, on->messenger, NULL);
    vkDestroyInstance(on->host.instance, NULL);
    assert_int_equal(on->messages, 0);
    assert_int_equal(on->memory.blocks, 0);
    assert_int_equal(watched.trespasses, 0);
    free(on);
}

int engine_set_up(void **state) {
    *state = engine_open(*(const engine_kind *)*state);
    return 0;
}

int engine_tear_down(void **state) {
    engine_close(*state);
    return 0;
}

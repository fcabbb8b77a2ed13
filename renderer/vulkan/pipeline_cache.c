// The pipeline cache, as bytes that a host can store.
#include "core.h"

#include <string.h>

static trp_result create_cache(const trp_vk_core *core, trp_bytes contents, VkPipelineCache *cache) {
    const VkPipelineCacheCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
        .initialDataSize = contents.size,
        .pInitialData = contents.data,
    };
    return TRP_VK_MAKE(*cache, core->vk.CreatePipelineCache(core->device, &info, core->callbacks, cache),
                       "make a pipeline cache");
}

trp_result trp_vk_open_pipeline_cache(trp_vk_core *core) {
    core->owns_pipeline_cache = core->pipeline_cache == VK_NULL_HANDLE;
    return core->owns_pipeline_cache ? create_cache(core, (trp_bytes){0}, &core->pipeline_cache) : TRP_OK;
}

trp_result trp_vk_save_pipeline_cache(trp_vk_core *core, trp_byte_array *cache) {
    const char *action = "read the pipeline cache";
    trp_vk_await_pipelines(core);
    size_t size = 0;
    TRP_TRY(trp_vk_check(core->vk.GetPipelineCacheData(core->device, core->pipeline_cache, &size, NULL), action));
    TRP_TRY(TRP_RESERVE(&core->allocator, *cache, cache->count + size));
    TRP_TRY(trp_vk_check(
        core->vk.GetPipelineCacheData(core->device, core->pipeline_cache, &size, cache->items + cache->count), action));
    cache->count += size;
    return TRP_OK;
}

// Drivers should pass over another's cache, but not all do.
static bool is_this_drivers(const trp_vk_core *core, trp_bytes cache) {
    VkPipelineCacheHeaderVersionOne header = {0};
    memcpy(&header, cache.data, TRP_MIN(cache.size, sizeof header));
    VkPhysicalDeviceProperties properties;
    core->vk.GetPhysicalDeviceProperties(core->physical, &properties);
    return cache.size >= sizeof header && header.vendorID == properties.vendorID &&
           header.deviceID == properties.deviceID &&
           memcmp(header.pipelineCacheUUID, properties.pipelineCacheUUID, VK_UUID_SIZE) == 0;
}

trp_result trp_vk_load_pipeline_cache(trp_vk_core *core, trp_bytes cache) {
    if (!is_this_drivers(core, cache)) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "the shader cache is from another version of the driver");
    }
    // A driver may read it as words.
    void *aligned = trp_duplicate(&core->allocator, cache.data, cache.size);
    VkPipelineCache loaded = VK_NULL_HANDLE;
    trp_result result =
        aligned != NULL ? create_cache(core, (trp_bytes){aligned, cache.size}, &loaded) : TRP_ERROR_OUT_OF_MEMORY;
    if (result == TRP_OK) {
        trp_vk_await_pipelines(core);
        result = trp_vk_check(core->vk.MergePipelineCaches(core->device, core->pipeline_cache, 1, &loaded),
                              "take in a pipeline cache");
    }
    core->vk.DestroyPipelineCache(core->device, loaded, core->callbacks);
    trp_free(&core->allocator, aligned);
    return result;
}

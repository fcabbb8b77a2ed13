#include "embed_vulkan/watch.h"

#include "support/check.h"
#include <string.h>

watch_counts watched;

static VKAPI_ATTR VkResult VKAPI_CALL trespass(void) {
    watched.trespasses++;
    return VK_ERROR_UNKNOWN;
}

static VKAPI_ATTR VkResult VKAPI_CALL get_results(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                                                  size_t size, void *data, VkDeviceSize stride,
                                                  VkQueryResultFlags flags) {
    watched.trespasses += (flags & VK_QUERY_RESULT_WAIT_BIT) != 0;
    return vkGetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
}

static VKAPI_ATTR void VKAPI_CALL draw(VkCommandBuffer commands, uint32_t indices, uint32_t instances,
                                       uint32_t first_index, int32_t offset, uint32_t first_instance) {
    watched.draws++;
    vkCmdDrawIndexed(commands, indices, instances, first_index, offset, first_instance);
}

static VKAPI_ATTR void VKAPI_CALL draw_indirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                                                uint32_t count, uint32_t stride) {
    watched.indirect_draws++;
    vkCmdDrawIndexedIndirect(commands, buffer, offset, count, stride);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                                       const VkGraphicsPipelineCreateInfo *infos,
                                                       const VkAllocationCallbacks *callbacks, VkPipeline *pipelines) {
    assert_true(cache != VK_NULL_HANDLE);
    watched.pipelines += count;
    return vkCreateGraphicsPipelines(device, cache, count, infos, callbacks, pipelines);
}

static VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice device, const VkMemoryAllocateInfo *info,
                                               const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory) {
    return ++watched.allocations == watched.failing_allocation ? VK_ERROR_OUT_OF_HOST_MEMORY
                                                               : vkAllocateMemory(device, info, callbacks, memory);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_proc_addr(VkDevice device, const char *name);

static PFN_vkVoidFunction wrapper_of(const char *name) {
    static const struct {
        const char *start;
        PFN_vkVoidFunction function;
    } wrappers[] = {
        {"vkQueue", (PFN_vkVoidFunction)trespass},
        {"vkWait", (PFN_vkVoidFunction)trespass},
        {"vkAcquire", (PFN_vkVoidFunction)trespass},
        {"vkDeviceWaitIdle", (PFN_vkVoidFunction)trespass},
        {"vkGetDeviceQueue", (PFN_vkVoidFunction)trespass},
        {"vkGetFenceStatus", (PFN_vkVoidFunction)trespass},
        {"vkGetQueryPoolResults", (PFN_vkVoidFunction)get_results},
        {"vkCmdDrawIndexedIndirect", (PFN_vkVoidFunction)draw_indirect},
        {"vkCmdDrawIndexed", (PFN_vkVoidFunction)draw},
        {"vkCreateGraphicsPipelines", (PFN_vkVoidFunction)create_pipelines},
        {"vkAllocateMemory", (PFN_vkVoidFunction)allocate},
        {"vkGetDeviceProcAddr", (PFN_vkVoidFunction)get_device_proc_addr},
    };
    for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
        if (strncmp(name, wrappers[i].start, strlen(wrappers[i].start)) == 0) {
            return wrappers[i].function;
        }
    }
    return NULL;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_proc_addr(VkDevice device, const char *name) {
    return wrapper_of(name) != NULL ? wrapper_of(name) : vkGetDeviceProcAddr(device, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL watch_get_instance_proc_addr(VkInstance instance, const char *name) {
    return wrapper_of(name) != NULL ? wrapper_of(name) : vkGetInstanceProcAddr(instance, name);
}

// The function table that the engine hands to troupe: the loader's, with what a guest must never call wrapped.
#ifndef EMBED_VULKAN_WATCH_H
#define EMBED_VULKAN_WATCH_H

#include <stdatomic.h>
#include <vulkan/vulkan_core.h>

typedef struct watch_counts {
    atomic_size_t trespasses; ///< Calls that submit, present, wait or poll.
    atomic_size_t draws, indirect_draws, pipelines, allocations;
    atomic_size_t failing_allocation; ///< The one of device memory, counted from 1, that is refused. 0 for none.
} watch_counts;

/// Over all devices and threads.
extern watch_counts watched;

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL watch_get_instance_proc_addr(VkInstance instance, const char *name);

#endif

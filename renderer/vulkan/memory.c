// Device memory. A device may allow as few as 4,096 allocations, so small resources share slabs of equal slots.
// Images and buffers never share one, which keeps them bufferImageGranularity apart.
#include "core.h"

enum { SMALLEST_SLOT = 1 << 10, LARGEST_SHARED_SLOT = 1 << 19, SHARED_SLAB_BYTES = 1 << 22, MOST_SLOTS = 64 };

typedef struct trp_vk_slab {
    trp_link link;
    VkDeviceMemory handle;
    void *mapped;
    trp_vk_placement placement;
    uint32_t type;
    VkDeviceSize slot_bytes;
    uint32_t slot_count, taken_count;
    uint64_t taken; ///< A bit for each slot.
} slab;

#define MAPPABLE (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

// Any other property needs a feature that is not enabled, or is for transient attachments.
#define ORDINARY (MAPPABLE | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT)

static const struct {
    VkMemoryPropertyFlags required, preferred;
} wishes[] = {
    [TRP_VK_FOR_IMAGE] = {0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    [TRP_VK_FOR_BUFFER] = {0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    [TRP_VK_FOR_UPLOAD] = {MAPPABLE, MAPPABLE},
    [TRP_VK_FOR_DOWNLOAD] = {MAPPABLE, MAPPABLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT},
};

static slab shape_for(const VkMemoryRequirements *needs, trp_vk_placement placement) {
    VkDeviceSize slot = TRP_MAX(SMALLEST_SLOT, needs->alignment);
    while (slot < needs->size) {
        slot *= 2;
    }
    if (slot > LARGEST_SHARED_SLOT) {
        return (slab){.placement = placement, .slot_bytes = needs->size, .slot_count = 1};
    }
    const uint32_t count = (uint32_t)TRP_MIN(MOST_SLOTS, SHARED_SLAB_BYTES / slot);
    return (slab){.placement = placement, .slot_bytes = slot, .slot_count = count};
}

static slab *find_room(const trp_vk_core *core, const slab *shape, uint32_t types) {
    for (trp_link *link = core->slabs.last; link != NULL; link = link->previous) {
        slab *each = TRP_OWNER(link, slab, link);
        if (each->taken_count < each->slot_count && each->slot_bytes == shape->slot_bytes &&
            each->placement == shape->placement && (types >> each->type & 1) != 0) {
            return each;
        }
    }
    return NULL;
}

static uint32_t types_with(const trp_vk_core *core, VkMemoryPropertyFlags wanted, VkDeviceSize bytes) {
    uint32_t types = 0;
    for (uint32_t i = 0; i < core->memory_types.memoryTypeCount; i++) {
        const VkMemoryType *type = &core->memory_types.memoryTypes[i];
        if ((type->propertyFlags & wanted) == wanted && (type->propertyFlags | ORDINARY) == ORDINARY &&
            bytes <= core->memory_types.memoryHeaps[type->heapIndex].size) {
            types |= 1U << i;
        }
    }
    return types;
}

// Drivers list the plainest and fastest types first.
static VkResult allocate_among(trp_vk_core *core, slab *made, uint32_t types, VkMemoryPropertyFlags wanted) {
    if (core->slabs.count >= core->limits.maxMemoryAllocationCount) {
        return VK_ERROR_TOO_MANY_OBJECTS;
    }
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = made->slot_bytes * made->slot_count,
    };
    types &= types_with(core, wanted, info.allocationSize);
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (uint32_t i = 0; i < VK_MAX_MEMORY_TYPES && result == VK_ERROR_OUT_OF_DEVICE_MEMORY; i++) {
        if ((types >> i & 1) != 0) {
            info.memoryTypeIndex = made->type = i;
            result = core->vk.AllocateMemory(core->device, &info, core->callbacks, &made->handle);
        }
    }
    return result;
}

static trp_result back_slab(trp_vk_core *core, slab *made, uint32_t types) {
    VkResult result = allocate_among(core, made, types, wishes[made->placement].preferred);
    // A device may have no memory of the preferred kind at all, and then waiting frees none.
    const bool may_free = (types & types_with(core, wishes[made->placement].preferred, 0)) != 0 &&
                          core->retired.count + core->spare_chunks.count + core->spare_downloads.count > 0;
    if (result != VK_SUCCESS && core->queue_ops != NULL && may_free) {
        TRP_TRY(core->queue_ops->wait_for_frames(core));
        trp_vk_drop_spares(core);
        result = allocate_among(core, made, types, wishes[made->placement].preferred);
    }
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        types &= ~types_with(core, wishes[made->placement].preferred, 0);
        result = allocate_among(core, made, types, wishes[made->placement].required);
    }
    if (result == VK_SUCCESS && wishes[made->placement].required != 0) {
        result = core->vk.MapMemory(core->device, made->handle, 0, VK_WHOLE_SIZE, 0, &made->mapped);
        if (result != VK_SUCCESS) {
            core->vk.FreeMemory(core->device, made->handle, core->callbacks);
        }
    }
    return trp_vk_check(result, "allocate memory");
}

static trp_result add_slab(trp_vk_core *core, const slab *shape, uint32_t types, slab **added) {
    slab *made = TRP_NEW(&core->allocator, slab);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *made = *shape;
    const trp_result result = back_slab(core, made, types);
    if (result != TRP_OK) {
        trp_free(&core->allocator, made);
        return result;
    }
    trp_list_append(&core->slabs, &made->link);
    *added = made;
    return TRP_OK;
}

trp_result trp_vk_allocate(trp_vk_core *core, const VkMemoryRequirements *needs, trp_vk_placement placement,
                           trp_vk_memory *memory) {
    const slab shape = shape_for(needs, placement);
    slab *home = shape.slot_count > 1 ? find_room(core, &shape, needs->memoryTypeBits) : NULL;
    if (home == NULL) {
        TRP_TRY(add_slab(core, &shape, needs->memoryTypeBits, &home));
    }
    uint32_t slot = 0;
    while ((home->taken >> slot & 1) != 0) {
        slot++;
    }
    home->taken |= UINT64_C(1) << slot;
    home->taken_count++;
    const VkDeviceSize offset = slot * home->slot_bytes;
    *memory =
        (trp_vk_memory){home, home->handle, offset, home->mapped != NULL ? (uint8_t *)home->mapped + offset : NULL};
    return TRP_OK;
}

void trp_vk_free(trp_vk_core *core, const trp_vk_memory *memory) {
    slab *home = memory->slab;
    if (home == NULL) {
        return;
    }
    home->taken &= ~(UINT64_C(1) << memory->offset / home->slot_bytes);
    if (--home->taken_count == 0) {
        trp_list_remove(&core->slabs, &home->link);
        core->vk.FreeMemory(core->device, home->handle, core->callbacks);
        trp_free(&core->allocator, home);
    }
}

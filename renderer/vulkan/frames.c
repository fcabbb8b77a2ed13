// Submitting frames, and learning when they are over. Those after core.finished and before core.frame are in flight.
#include "owner.h"

#include <math.h>

static trp_vk_slot *slot_of(trp_vk_owner *owner, uint64_t frame) {
    return &owner->slots[frame % TRP_VK_SLOTS];
}

static trp_result open_slot(trp_vk_owner *owner, trp_vk_slot *slot) {
    const trp_vk_functions *vk = &owner->core.vk;
    VkDevice device = owner->core.device;
    const VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
        .queueFamilyIndex = owner->family,
    };
    TRP_TRY(TRP_VK_MAKE(slot->pool, vk->CreateCommandPool(device, &pool, NULL, &slot->pool), "make a command pool"));
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = slot->pool,
        .commandBufferCount = 1,
    };
    TRP_TRY(trp_vk_check(vk->AllocateCommandBuffers(device, &commands, &slot->commands), "make a command buffer"));
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    return TRP_VK_MAKE(slot->fence, vk->CreateFence(device, &fence, NULL, &slot->fence), "make a fence");
}

trp_result trp_vk_open_frames(trp_vk_owner *owner) {
    for (size_t i = 0; i < TRP_VK_SLOTS; i++) {
        TRP_TRY(open_slot(owner, &owner->slots[i]));
    }
    return TRP_OK;
}

void trp_vk_close_frames(trp_vk_owner *owner) {
    const trp_vk_core *core = &owner->core;
    for (size_t i = 0; i < TRP_VK_SLOTS; i++) {
        core->vk.DestroyCommandPool(core->device, owner->slots[i].pool, NULL);
        core->vk.DestroyFence(core->device, owner->slots[i].fence, NULL);
    }
}

// Collects frames in order, waiting for those before `needed`, and for no others.
static VkResult collect_frames(trp_vk_owner *owner, uint64_t needed) {
    trp_vk_core *core = &owner->core;
    for (uint64_t frame = core->finished + 1; frame < core->frame; frame++) {
        const trp_vk_slot *slot = slot_of(owner, frame);
        const VkResult result = frame < needed
                                    ? core->vk.WaitForFences(core->device, 1, &slot->fence, VK_TRUE, UINT64_MAX)
                                    : core->vk.GetFenceStatus(core->device, slot->fence);
        if (result != VK_SUCCESS) {
            return result;
        }
        trp_vk_collect(core, frame);
    }
    return VK_SUCCESS;
}

trp_result trp_vk_wait_for_frame(trp_vk_owner *owner, uint64_t frame, double seconds) {
    const trp_vk_core *core = &owner->core;
    if (frame <= core->finished) {
        return TRP_OK;
    }
    const uint64_t nanoseconds = seconds < 1e9 ? (uint64_t)(fmax(seconds, 0) * 1e9) : UINT64_MAX;
    const VkResult result =
        core->vk.WaitForFences(core->device, 1, &slot_of(owner, frame)->fence, VK_TRUE, nanoseconds);
    return trp_vk_check(result == VK_SUCCESS ? collect_frames(owner, frame + 1) : result, "finish drawing");
}

trp_result trp_vk_begin_frame(trp_vk_owner *owner, bool paced) {
    trp_vk_core *core = &owner->core;
    const trp_vk_slot *slot = slot_of(owner, core->frame);
    // The frame before is still being built if it failed.
    trp_vk_drop(core);
    const uint64_t in_slot = core->frame - TRP_MIN(core->frame, TRP_VK_SLOTS);
    const uint64_t last_awaited = paced ? TRP_MAX(in_slot, owner->paced[0]) : in_slot;
    TRP_TRY(trp_vk_check(collect_frames(owner, last_awaited + 1), "wait for a frame"));
    TRP_TRY(trp_vk_check(core->vk.ResetCommandPool(core->device, slot->pool, 0), "begin a frame"));
    const VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    TRP_TRY(trp_vk_check(core->vk.BeginCommandBuffer(slot->commands, &info), "begin a frame"));
    if (paced) {
        for (size_t i = 0; i < TRP_VK_FRAMES_IN_FLIGHT; i++) {
            owner->paced[i] = i + 1 < TRP_VK_FRAMES_IN_FLIGHT ? owner->paced[i + 1] : core->frame;
        }
    }
    trp_vk_begin(core, slot->commands);
    return TRP_OK;
}

trp_result trp_vk_submit_frame(trp_vk_owner *owner, VkSemaphore ready, VkSemaphore drawn) {
    trp_vk_core *core = &owner->core;
    const trp_vk_slot *slot = slot_of(owner, core->frame);
    TRP_TRY(trp_vk_check(core->vk.EndCommandBuffer(slot->commands), "record a frame"));
    const VkPipelineStageFlags first_use = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = ready != VK_NULL_HANDLE,
        .pWaitSemaphores = &ready,
        .pWaitDstStageMask = &first_use,
        .commandBufferCount = 1,
        .pCommandBuffers = &slot->commands,
        .signalSemaphoreCount = drawn != VK_NULL_HANDLE,
        .pSignalSemaphores = &drawn,
    };
    TRP_TRY(trp_vk_check(core->vk.ResetFences(core->device, 1, &slot->fence), "submit a frame"));
    TRP_TRY(trp_vk_check(core->vk.QueueSubmit(owner->queue, 1, &info, slot->fence), "submit a frame"));
    trp_vk_commit(core);
    return TRP_OK;
}

trp_result trp_vk_submit_transfers(trp_vk_owner *owner, bool paced) {
    TRP_TRY(trp_vk_begin_frame(owner, paced));
    trp_vk_record_transfers(&owner->core);
    return trp_vk_submit_frame(owner, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

static trp_result submit_writes(trp_vk_core *core) {
    return trp_vk_submit_transfers(TRP_OWNER(core, trp_vk_owner, core), true);
}

static trp_result wait_for_frames(trp_vk_core *core) {
    return trp_vk_check(collect_frames(TRP_OWNER(core, trp_vk_owner, core), core->frame), "finish drawing");
}

static void collect_quietly(trp_vk_core *core, bool wait) {
    // A failure shows again in the next call that can report it.
    (void)collect_frames(TRP_OWNER(core, trp_vk_owner, core), wait ? core->frame : 0);
}

const trp_vk_queue_ops trp_vk_own_queue = {submit_writes, wait_for_frames, collect_quietly};

// Submitting frames, and learning when they are over. Those after core.finished and before core.frame are in flight.
#include "owner.h"

enum { FRAME_START, FRAME_END, TIMESTAMPS };

static trp_vk_slot *slot_of(trp_vk_owner *owner, uint64_t frame) {
    return &owner->slots[frame % TRP_VK_FRAMES_IN_FLIGHT];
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
    TRP_TRY(TRP_VK_MAKE(slot->fence, vk->CreateFence(device, &fence, NULL, &slot->fence), "make a fence"));
    if (owner->timestamp_bits == 0) {
        return TRP_OK;
    }
    const VkQueryPoolCreateInfo queries = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = TIMESTAMPS,
    };
    return TRP_VK_MAKE(slot->timestamps, vk->CreateQueryPool(device, &queries, NULL, &slot->timestamps),
                       "make a query pool");
}

trp_result trp_vk_open_frames(trp_vk_owner *owner) {
    for (size_t i = 0; i < TRP_VK_FRAMES_IN_FLIGHT; i++) {
        TRP_TRY(open_slot(owner, &owner->slots[i]));
    }
    return TRP_OK;
}

void trp_vk_close_frames(trp_vk_owner *owner) {
    const trp_vk_core *core = &owner->core;
    for (size_t i = 0; i < TRP_VK_FRAMES_IN_FLIGHT; i++) {
        core->vk.DestroyCommandPool(core->device, owner->slots[i].pool, NULL);
        core->vk.DestroyQueryPool(core->device, owner->slots[i].timestamps, NULL);
        core->vk.DestroyFence(core->device, owner->slots[i].fence, NULL);
    }
}

static void read_time(trp_vk_owner *owner, const trp_vk_slot *slot) {
    const trp_vk_core *core = &owner->core;
    uint64_t ticks[TIMESTAMPS];
    if (!slot->timed || core->vk.GetQueryPoolResults(core->device, slot->timestamps, 0, TIMESTAMPS, sizeof ticks, ticks,
                                                     sizeof *ticks, VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
        return;
    }
    // The counter may have fewer than 64 bits, and wraps.
    const uint64_t elapsed = (ticks[FRAME_END] - ticks[FRAME_START]) & UINT64_MAX >> (64 - owner->timestamp_bits);
    owner->base.gpu_seconds = (double)elapsed * core->limits.timestampPeriod * 1e-9;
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
        read_time(owner, slot);
        trp_vk_collect(core, frame);
    }
    return VK_SUCCESS;
}

trp_result trp_vk_wait_for_frames(trp_vk_owner *owner) {
    return trp_vk_check(collect_frames(owner, owner->core.frame), "finish drawing");
}

void trp_vk_collect_frames(trp_vk_owner *owner, bool wait) {
    // A failure shows again in the next call that can report it.
    (void)collect_frames(owner, wait ? owner->core.frame : 0);
}

trp_result trp_vk_begin_frame(trp_vk_owner *owner, bool timed, VkCommandBuffer *commands) {
    trp_vk_core *core = &owner->core;
    trp_vk_slot *slot = slot_of(owner, core->frame);
    const uint64_t oldest_kept = core->frame - TRP_MIN(core->frame, TRP_VK_FRAMES_IN_FLIGHT - 1);
    TRP_TRY(trp_vk_check(collect_frames(owner, oldest_kept), "wait for a frame"));
    TRP_TRY(trp_vk_check(core->vk.ResetCommandPool(core->device, slot->pool, 0), "begin a frame"));
    trp_vk_forget_recording(core);
    const VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    TRP_TRY(trp_vk_check(core->vk.BeginCommandBuffer(slot->commands, &info), "begin a frame"));
    slot->timed = timed && slot->timestamps != VK_NULL_HANDLE;
    if (slot->timed) {
        core->vk.CmdResetQueryPool(slot->commands, slot->timestamps, 0, TIMESTAMPS);
        // At this stage it comes after the frame before, and after the wait for the window's image.
        core->vk.CmdWriteTimestamp(slot->commands, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, slot->timestamps,
                                   FRAME_START);
    }
    trp_vk_prepare(core, slot->commands);
    *commands = slot->commands;
    return TRP_OK;
}

trp_result trp_vk_submit_frame(trp_vk_owner *owner, const trp_vk_target *target) {
    trp_vk_core *core = &owner->core;
    const trp_vk_slot *slot = slot_of(owner, core->frame);
    if (slot->timed) {
        core->vk.CmdWriteTimestamp(slot->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, slot->timestamps, FRAME_END);
    }
    TRP_TRY(trp_vk_check(core->vk.EndCommandBuffer(slot->commands), "record a frame"));
    const VkPipelineStageFlags first_use = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .pWaitDstStageMask = &first_use,
        .commandBufferCount = 1,
        .pCommandBuffers = &slot->commands,
    };
    if (target != NULL && target->ready != VK_NULL_HANDLE) {
        info.waitSemaphoreCount = info.signalSemaphoreCount = 1;
        info.pWaitSemaphores = &target->ready;
        info.pSignalSemaphores = &target->drawn;
    }
    TRP_TRY(trp_vk_check(core->vk.ResetFences(core->device, 1, &slot->fence), "submit a frame"));
    TRP_TRY(trp_vk_check(core->vk.QueueSubmit(owner->queue, 1, &info, slot->fence), "submit a frame"));
    trp_vk_commit(core);
    return TRP_OK;
}

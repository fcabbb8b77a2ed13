// The device's time for a frame's passes, from timestamps that are read only once the frame is over.
#include "core.h"

enum { MOST_STAMPS = 128 }; ///< A frame that needs more goes untimed.

typedef struct trp_vk_timer {
    trp_vk_resource resource;
    VkQueryPool pool;
    size_t stamps;
    trp_stamp_label labels[MOST_STAMPS];
} timer;

static void destroy_now(trp_vk_core *core, trp_vk_resource *resource) {
    core->vk.DestroyQueryPool(core->device, ((timer *)resource)->pool, core->callbacks);
    trp_free(&core->allocator, resource);
}

// Metal allows a process few pools, so a driver that refuses one is not asked again, and drawing goes on without.
static trp_result add_spare(trp_vk_core *core) {
    timer *made = TRP_NEW(&core->allocator, timer);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->resource = (trp_vk_resource){.spares = &core->spare_timers, .destroy = destroy_now};
    const VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = MOST_STAMPS,
    };
    core->timers_refused = core->vk.CreateQueryPool(core->device, &info, core->callbacks, &made->pool) != VK_SUCCESS;
    if (core->timers_refused) {
        trp_free(&core->allocator, made);
    } else {
        trp_list_append(&core->spare_timers, &made->resource.link);
    }
    return TRP_OK;
}

trp_result trp_vk_time_pass(trp_vk_core *core, const trp_ticket *ticket) {
    core->span = (trp_stamp_label){*ticket, TRP_SPAN_NONE};
    if (core->timer != NULL || core->timestamp_bits == 0 || ticket->report == NULL) {
        return TRP_OK;
    }
    if (core->spare_timers.count == 0 && !core->timers_refused) {
        TRP_TRY(add_spare(core));
    }
    if (core->spare_timers.count == 0) {
        return TRP_OK;
    }
    core->timer = TRP_OWNER(core->spare_timers.last, timer, resource.link);
    trp_list_remove(&core->spare_timers, core->spare_timers.last);
    core->timer->stamps = 0;
    core->vk.CmdResetQueryPool(core->commands, core->timer->pool, 0, MOST_STAMPS);
    return TRP_OK;
}

static void write_stamp(trp_vk_core *core, VkCommandBuffer commands, VkPipelineStageFlagBits stage) {
    const size_t stamp = core->timer->stamps++;
    if (stamp < MOST_STAMPS) {
        core->timer->labels[stamp] = core->span;
        core->vk.CmdWriteTimestamp(commands, stage, core->timer->pool, (uint32_t)stamp);
    }
}

static bool turns_to(const trp_vk_core *core, uint32_t view) {
    return core->timer != NULL && core->span.ticket.report != NULL && view != core->span.view;
}

void trp_vk_stamp(trp_vk_core *core, VkCommandBuffer commands, uint32_t view) {
    if (turns_to(core, view)) {
        // A span starts after the drawing before it, and after the wait for the window's image.
        const bool ends_one = core->span.view != TRP_SPAN_NONE;
        core->span.view = view;
        write_stamp(core, commands,
                    ends_one ? VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT : VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT);
    }
}

// lavapipe takes a timestamp in the last tile of whatever it draws together, and starts anew before each one but those
// at the top of the pipe. So one of those ends the drawing before, and a second keeps it from the drawing after.
void trp_vk_stamp_in_pass(trp_vk_core *core, VkCommandBuffer commands, uint32_t view) {
    if (turns_to(core, view) && trp_is_llvmpipe(&core->base.info)) {
        core->span.view = view;
        write_stamp(core, commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT);
        write_stamp(core, commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT);
    }
    trp_vk_stamp(core, commands, view);
}

void trp_vk_settle_timer(trp_vk_core *core, bool submitted) {
    if (core->timer != NULL) {
        core->timer->resource.frame = submitted ? core->frame : core->finished;
        trp_list_append(submitted ? &core->timers : &core->spare_timers, &core->timer->resource.link);
        core->timer = NULL;
    }
}

static void read_timer(trp_vk_core *core, const timer *ended) {
    uint64_t ticks[MOST_STAMPS];
    // Some are missing if the host has left out a command buffer that it had views drawn into.
    if (ended->stamps > MOST_STAMPS ||
        core->vk.GetQueryPoolResults(core->device, ended->pool, 0, (uint32_t)ended->stamps, sizeof ticks, ticks,
                                     sizeof *ticks, VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
        return;
    }
    const trp_counter counter = {UINT64_MAX >> (64 - core->timestamp_bits), core->limits.timestampPeriod * 1e-9};
    const trp_stamp_label *labels = ended->labels;
    for (size_t start = 0, end = 1; end < ended->stamps; end++) {
        if (labels[end].view == labels[start].view) {
            continue;
        }
        if (labels[start].view != TRP_SPAN_NONE) {
            const bool ends_pass =
                end + 1 == ended->stamps || !trp_same_pass(&labels[start].ticket, &labels[end + 1].ticket);
            trp_report_span(&labels[start], counter, ticks[start], ticks[end], ends_pass);
        }
        start = end;
    }
}

void trp_vk_read_timers(trp_vk_core *core) {
    while (core->timers.first != NULL) {
        timer *oldest = TRP_OWNER(core->timers.first, timer, resource.link);
        if (oldest->resource.frame > core->finished) {
            return;
        }
        read_timer(core, oldest);
        trp_list_remove(&core->timers, &oldest->resource.link);
        trp_vk_retire(core, &oldest->resource);
    }
}

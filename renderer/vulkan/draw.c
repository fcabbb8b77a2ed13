// A pass in two steps: making all that its batches need, and recording them, which cannot fail.
#include "core.h"

#include <string.h>

// Clipping a quad leaves slivers, in which lavapipe picks the wrong texels. So the viewport is as large as any target
// may be, with the pass in its middle, and the scissor does the cutting.
static VkViewport viewport_around(const trp_vk_core *core, trp_size pass) {
    const int32_t side = core->base.max_target_side;
    const trp_point corner = {(pass.width - side) / 2, (pass.height - side) / 2};
    return (VkViewport){(float)corner.x, (float)corner.y, (float)side, (float)side, 0, 1};
}

// `before` is the batch before, or null. `call` comes in as that one's, whose pipeline and set may serve again.
static trp_result plan_call(trp_vk_core *core, const trp_vk_canvas *canvas, const trp_batch *batch,
                            const trp_batch *before, trp_vk_call *call) {
    if (before == NULL || batch->features != before->features || batch->equation != before->equation ||
        batch->effect != before->effect) {
        TRP_TRY(trp_vk_find_pipeline(core, canvas, batch, &call->pipeline, &call->is_general));
    }
    call->sort = (trp_vk_sort){0};
    if (batch->sort.keys != TRP_SORT_NONE) {
        TRP_TRY(trp_vk_plan_sort(core, batch, &call->sort));
        trp_batch sorted = *batch;
        sorted.streams[TRP_STREAM_ORDER] = batch->sort.sorted;
        sorted.sort = (trp_sort){0};
        TRP_TRY(trp_vk_describe(core, &sorted, &call->set));
    } else if (before == NULL || before->sort.keys != TRP_SORT_NONE ||
               memcmp(batch->streams, before->streams, sizeof batch->streams) != 0 || batch->pages != before->pages ||
               batch->page_count != before->page_count) {
        TRP_TRY(trp_vk_describe(core, batch, &call->set));
    }
    core->base.general_calls += call->is_general;
    call->view = batch->view;
    call->instances = batch->instances;
    call->label = batch->label;
    call->scissor = batch->scissor;
    call->constants = batch->constants;
    call->has_parameters = batch->effect != NULL;
    memcpy(call->parameters, batch->parameters, sizeof call->parameters);
    return TRP_OK;
}

trp_result trp_vk_prepare(trp_vk_core *core, const trp_vk_canvas *canvas, const trp_pass *pass) {
    core->calls.count = 0;
    TRP_TRY(trp_vk_meet_canvas(core, canvas));
    TRP_TRY(TRP_RESERVE(&core->allocator, core->calls, pass->batch_count));
    const VkViewport viewport = viewport_around(core, pass->size);
    const trp_vec2 scale = {2 / viewport.width, 2 / viewport.height};
    trp_vk_call call = {0};
    for (size_t i = 0; i < pass->batch_count; i++) {
        TRP_TRY(plan_call(core, canvas, &pass->batches[i], i > 0 ? &pass->batches[i - 1] : NULL, &call));
        call.constants.clip_scale = scale;
        call.constants.clip_offset = (trp_vec2){-1 - viewport.x * scale.x, -1 - viewport.y * scale.y};
        core->calls.items[i] = call;
    }
    TRP_TRY(trp_vk_time_pass(core, &pass->ticket));
    core->calls.count = pass->batch_count;
    core->pass_size = pass->size;
    trp_vk_stamp(core, core->commands, TRP_SPAN_SETUP);
    trp_vk_record_transfers(core);
    trp_vk_record_sorts(core);
    trp_vk_stamp(core, core->commands, TRP_SPAN_NONE);
    return TRP_OK;
}

// While a window is being resized, its images can be smaller than the frame.
static VkRect2D scissor_within(trp_rect rect, VkExtent2D extent) {
    const int32_t x = TRP_MIN(rect.x, (int32_t)extent.width);
    const int32_t y = TRP_MIN(rect.y, (int32_t)extent.height);
    return (VkRect2D){{x, y},
                      {TRP_MIN((uint32_t)rect.width, extent.width - (uint32_t)x),
                       TRP_MIN((uint32_t)rect.height, extent.height - (uint32_t)y)}};
}

// `bound` is the call before, or null.
static void record_call(const trp_vk_core *core, VkCommandBuffer commands, VkExtent2D extent, const trp_vk_call *call,
                        const trp_vk_call *bound) {
    const trp_vk_functions *vk = &core->vk;
    if (bound == NULL || call->pipeline != bound->pipeline) {
        vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, call->pipeline);
    }
    if (bound == NULL || call->set != bound->set) {
        vk->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, core->pipeline_layout, 0, 1, &call->set, 0,
                                  NULL);
    }
    if (call->label != NULL && vk->CmdInsertDebugUtilsLabelEXT != NULL) {
        vk->CmdInsertDebugUtilsLabelEXT(
            commands, &(VkDebugUtilsLabelEXT){VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = call->label});
    }
    const VkRect2D scissor = scissor_within(call->scissor, extent);
    vk->CmdSetScissor(commands, 0, 1, &scissor);
    vk->CmdPushConstants(commands, core->pipeline_layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof call->constants,
                         &call->constants);
    if (call->has_parameters) {
        vk->CmdPushConstants(commands, core->pipeline_layout, VK_SHADER_STAGE_FRAGMENT_BIT, sizeof call->constants,
                             sizeof call->parameters, call->parameters);
    }
    if (call->sort.passes > 0) {
        vk->CmdDrawIndexedIndirect(commands, call->sort.scratch, call->sort.draw_at * sizeof(uint32_t), 1, 0);
    } else {
        vk->CmdDrawIndexed(commands, (uint32_t)call->constants.instance_quads * TRP_QUAD_INDICES, call->instances, 0, 0,
                           0);
    }
}

void trp_vk_draw(trp_vk_core *core, VkCommandBuffer commands, VkExtent2D extent, size_t first, size_t count) {
    const trp_vk_call *bound = NULL;
    for (size_t i = 0; i < core->calls.count; i++) {
        const trp_vk_call *call = &core->calls.items[i];
        if (call->view < first || call->view - first >= count) {
            continue;
        }
        if (bound == NULL) {
            const VkViewport viewport = viewport_around(core, core->pass_size);
            core->vk.CmdSetViewport(commands, 0, 1, &viewport);
            core->vk.CmdBindIndexBuffer(commands, core->indices->handle, 0, VK_INDEX_TYPE_UINT16);
        }
        trp_vk_stamp_in_pass(core, commands, trp_timed_view(&core->span.ticket, call->view));
        record_call(core, commands, extent, call, bound);
        bound = call;
    }
}

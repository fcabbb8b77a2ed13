#include "core.h"

#include <string.h>

// `bound` is the batch before, or null.
static trp_result bind(trp_vk_core *core, VkCommandBuffer commands, trp_vk_canvas *canvas, const trp_batch *batch,
                       const trp_batch *bound) {
    if (bound == NULL || batch->features != bound->features || batch->equation != bound->equation) {
        VkPipeline pipeline = VK_NULL_HANDLE;
        TRP_TRY(trp_vk_find_pipeline(core, canvas, batch, &pipeline));
        core->vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    }
    if (bound == NULL || memcmp(batch->streams, bound->streams, sizeof batch->streams) != 0 ||
        memcmp(batch->pages, bound->pages, sizeof batch->pages) != 0) {
        VkDescriptorSet set = VK_NULL_HANDLE;
        TRP_TRY(trp_vk_describe(core, batch, &set));
        core->vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, core->pipeline_layout, 0, 1, &set, 0,
                                       NULL);
    }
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

trp_result trp_vk_draw(trp_vk_core *core, VkCommandBuffer commands, trp_vk_canvas *canvas, VkExtent2D extent,
                       const trp_pass *pass) {
    const trp_vk_functions *vk = &core->vk;
    const VkViewport viewport = {.width = (float)pass->size.width, .height = (float)pass->size.height, .maxDepth = 1};
    vk->CmdSetViewport(commands, 0, 1, &viewport);

    vk->CmdBindIndexBuffer(commands, core->indices->handle, 0, VK_INDEX_TYPE_UINT16);
    for (size_t i = 0; i < pass->batch_count; i++) {
        const trp_batch *batch = &pass->batches[i];
        TRP_TRY(bind(core, commands, canvas, batch, i > 0 ? batch - 1 : NULL));
        if (batch->label != NULL && vk->CmdInsertDebugUtilsLabelEXT != NULL) {
            vk->CmdInsertDebugUtilsLabelEXT(
                commands, &(VkDebugUtilsLabelEXT){VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = batch->label});
        }
        const VkRect2D scissor = scissor_within(batch->scissor, extent);
        vk->CmdSetScissor(commands, 0, 1, &scissor);
        vk->CmdPushConstants(commands, core->pipeline_layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof batch->constants,
                             &batch->constants);
        vk->CmdDrawIndexed(commands, batch->constants.instance_quads * TRP_QUAD_INDICES, batch->instances, 0, 0, 0);
    }
    return TRP_OK;
}

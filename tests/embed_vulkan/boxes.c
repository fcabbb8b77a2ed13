#include "embed_vulkan/engine.h"

static const uint32_t vertex_code[] = {
#include "box_vert.inc"
};
static const uint32_t fragment_code[] = {
#include "box_frag.inc"
};

static VkPipelineShaderStageCreateInfo load_stage(const engine *on, VkShaderStageFlagBits kind, const uint32_t *code,
                                                  size_t bytes) {
    VkPipelineShaderStageCreateInfo loaded = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = kind,
                                              .pName = "main"};
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, bytes, code};
    assert_vk(vkCreateShaderModule(on->host.device, &info, NULL, &loaded.module));
    return loaded;
}

static void create_pipeline(engine *on) {
    const trp_vulkan_target *target = &on->target;
    const VkPushConstantRange color = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(float[4])};
    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .pushConstantRangeCount = 1, .pPushConstantRanges = &color};
    assert_vk(vkCreatePipelineLayout(on->host.device, &layout, NULL, &on->box_layout));
    const VkPipelineShaderStageCreateInfo stages[] = {
        load_stage(on, VK_SHADER_STAGE_VERTEX_BIT, vertex_code, sizeof vertex_code),
        load_stage(on, VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code, sizeof fragment_code),
    };
    const VkPipelineRenderingCreateInfo rendering = {VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                     NULL,
                                                     0,
                                                     target->color_count,
                                                     target->color_formats,
                                                     target->depth_format,
                                                     target->stencil_format};
    const VkPipelineVertexInputStateCreateInfo input = {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const VkPipelineViewportStateCreateInfo viewport = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                        .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                           .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                          .rasterizationSamples = target->samples};
    const VkPipelineDepthStencilStateCreateInfo depth = {VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                         NULL,
                                                         0,
                                                         VK_TRUE,
                                                         VK_TRUE,
                                                         VK_COMPARE_OP_LESS_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState writes[ENGINE_MOST_COLORS] = {{.colorWriteMask = 0xf}};
    const VkPipelineColorBlendStateCreateInfo blend = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                       .attachmentCount = target->color_count, .pAttachments = writes};
    const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic = {VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0,
                                                      COUNT_OF(states), states};
    const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               on->kind.dynamic ? &rendering : NULL,
                                               0,
                                               COUNT_OF(stages),
                                               stages,
                                               &input,
                                               &assembly,
                                               NULL,
                                               &viewport,
                                               &raster,
                                               &samples,
                                               &depth,
                                               &blend,
                                               &dynamic,
                                               on->box_layout,
                                               target->render_pass,
                                               target->subpass};
    assert_vk(vkCreateGraphicsPipelines(on->host.device, VK_NULL_HANDLE, 1, &info, NULL, &on->box_pipeline));
    vkDestroyShaderModule(on->host.device, stages[0].module, NULL);
    vkDestroyShaderModule(on->host.device, stages[1].module, NULL);
}

void engine_draw_box(engine *on, trp_rect rect, trp_rgba color) {
    if (on->box_pipeline == VK_NULL_HANDLE) {
        create_pipeline(on);
    }
    const float channels[] = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255};
    vkCmdBindPipeline(on->drawing, VK_PIPELINE_BIND_POINT_GRAPHICS, on->box_pipeline);
    vkCmdSetViewport(on->drawing, 0, 1,
                     &(VkViewport){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height, 0, 1});
    vkCmdSetScissor(on->drawing, 0, 1, &(VkRect2D){{rect.x, rect.y}, {(uint32_t)rect.width, (uint32_t)rect.height}});
    vkCmdPushConstants(on->drawing, on->box_layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof channels, channels);
    vkCmdDraw(on->drawing, 3, 1, 0, 0);
}

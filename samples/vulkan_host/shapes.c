// The engine's own geometry.
#include "engine.h"

static const uint32_t vertex_words[] = {
#include "shape_vert.inc"
};
static const uint32_t fragment_words[] = {
#include "shape_frag.inc"
};

/// As shape.vert reads it. Colours are linear light.
typedef struct shape {
    float box[4], top[4], bottom[4];
} shape;

static VkShaderModule load(const engine *game, const uint32_t *words, size_t bytes) {
    VkShaderModule module = VK_NULL_HANDLE;
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = bytes,
                                           .pCode = words};
    CHECK(vkCreateShaderModule(game->device, &info, NULL, &module));
    return module;
}

void engine_open_shapes(engine *game) {
    const VkPushConstantRange range = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(shape)};
    const VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 0, NULL, 1, &range};
    CHECK(vkCreatePipelineLayout(game->device, &layout, NULL, &game->shape_layout));
    const VkStructureType stage = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    const VkPipelineShaderStageCreateInfo stages[] = {
        {stage, NULL, 0, VK_SHADER_STAGE_VERTEX_BIT, load(game, vertex_words, sizeof vertex_words), "main"},
        {stage, NULL, 0, VK_SHADER_STAGE_FRAGMENT_BIT, load(game, fragment_words, sizeof fragment_words), "main"},
    };
    const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP},
        .pViewportState = &(VkPipelineViewportStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                               .viewportCount = 1, .scissorCount = 1},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                      .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
                .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}},
        .pDynamicState = &(VkPipelineDynamicStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                             .dynamicStateCount = 2, .pDynamicStates = states},
        .layout = game->shape_layout,
        .renderPass = game->render_pass,
    };
    CHECK(vkCreateGraphicsPipelines(game->device, VK_NULL_HANDLE, 1, &info, NULL, &game->shape_pipeline));
    vkDestroyShaderModule(game->device, stages[0].module, NULL);
    vkDestroyShaderModule(game->device, stages[1].module, NULL);
}

// It binds all that it needs, since other code may have recorded draws since the last.
static void draw_shape(const engine *game, shape drawn) {
    VkCommandBuffer commands = game->frame->commands;
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, game->shape_pipeline);
    vkCmdSetViewport(commands, 0, 1, &(VkViewport){0, 0, (float)game->extent.width, (float)game->extent.height, 0, 1});
    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){.extent = game->extent});
    vkCmdPushConstants(commands, game->shape_layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof drawn, &drawn);
    vkCmdDraw(commands, 4, 1, 0, 0);
}

void draw_landscape(const engine *game) {
    draw_shape(game, (shape){{0, 0, 1, 0.55F}, {0.1F, 0.35F, 0.9F}, {0.6F, 0.8F, 1}});
    draw_shape(game, (shape){{0, 0.55F, 1, 0.45F}, {0.25F, 0.5F, 0.1F}, {0.05F, 0.25F, 0.03F}});
}

void draw_fence(const engine *game) {
    draw_shape(game, (shape){{0, 0.65F, 1, 0.025F}, {0.3F, 0.13F, 0.03F}, {0.3F, 0.13F, 0.03F}});
    for (int post = 0; post < 10; post++) {
        draw_shape(game,
                   (shape){{0.04F + (float)post / 10, 0.6F, 0.02F, 0.18F}, {0.4F, 0.2F, 0.06F}, {0.2F, 0.08F, 0.02F}});
    }
}

// One pipeline for each set of features and blend equation, made when it is first drawn with.
#include "core.h"

static const uint32_t plain_vertex[] = {
#include "sprite_plain_vert.inc"
};
static const uint32_t plain_fragment[] = {
#include "sprite_plain_frag.inc"
};
static const uint32_t rich_vertex[] = {
#include "sprite_rich_vert.inc"
};
static const uint32_t rich_fragment[] = {
#include "sprite_rich_frag.inc"
};

enum { STAGES = 2 };

typedef struct shader {
    VkShaderStageFlagBits stage;
    const uint32_t *words;
    size_t bytes;
} shader;

static const shader plain_shaders[STAGES] = {
    {VK_SHADER_STAGE_VERTEX_BIT, plain_vertex, sizeof plain_vertex},
    {VK_SHADER_STAGE_FRAGMENT_BIT, plain_fragment, sizeof plain_fragment},
};
static const shader rich_shaders[STAGES] = {
    {VK_SHADER_STAGE_VERTEX_BIT, rich_vertex, sizeof rich_vertex},
    {VK_SHADER_STAGE_FRAGMENT_BIT, rich_fragment, sizeof rich_fragment},
};

static VkPipelineColorBlendAttachmentState blending(trp_equation equation) {
    static const struct {
        VkBlendFactor source, destination;
    } factors[TRP_EQUATION_COUNT] = {
        [TRP_EQUATION_OVER] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA},
        [TRP_EQUATION_MULTIPLY] = {VK_BLEND_FACTOR_DST_COLOR, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA},
        [TRP_EQUATION_SCREEN] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR},
    };
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = VK_TRUE,
        .srcColorBlendFactor = factors[equation].source,
        .dstColorBlendFactor = factors[equation].destination,
        .srcAlphaBlendFactor = factors[equation].source,
        .dstAlphaBlendFactor = factors[equation].destination,
        .colorWriteMask =
            VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
    };
}

static const VkPipelineVertexInputStateCreateInfo no_attributes = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
};
static const VkPipelineInputAssemblyStateCreateInfo triangles = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
};
static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1,
};
static const VkPipelineRasterizationStateCreateInfo both_faces = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
    .cullMode = VK_CULL_MODE_NONE,
    .lineWidth = 1,
};
static const VkPipelineMultisampleStateCreateInfo one_sample = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
};
static const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
static const VkPipelineDynamicStateCreateInfo any_size = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = TRP_COUNT_OF(dynamic_states),
    .pDynamicStates = dynamic_states,
};

static trp_result link_stages(trp_vk_core *core, const trp_vk_canvas *canvas,
                              const VkPipelineShaderStageCreateInfo *stages, trp_vk_pipeline *pipeline) {
    const VkPipelineColorBlendAttachmentState attachment = blending(pipeline->equation);
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &attachment,
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = STAGES,
        .pStages = stages,
        .pVertexInputState = &no_attributes,
        .pInputAssemblyState = &triangles,
        .pViewportState = &one_viewport,
        .pRasterizationState = &both_faces,
        .pMultisampleState = &one_sample,
        .pColorBlendState = &blend,
        .pDynamicState = &any_size,
        .layout = core->pipeline_layout,
        .renderPass = canvas->render_pass,
    };
    return trp_vk_check(
        core->vk.CreateGraphicsPipelines(core->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline->handle),
        "make a pipeline");
}

static trp_result load_stage(trp_vk_core *core, const shader *source, const VkSpecializationInfo *features,
                             VkPipelineShaderStageCreateInfo *stage) {
    *stage = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = source->stage,
        .pName = "main",
        .pSpecializationInfo = features,
    };
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = source->bytes,
        .pCode = source->words,
    };
    return TRP_VK_MAKE(stage->module, core->vk.CreateShaderModule(core->device, &info, NULL, &stage->module),
                       "load a shader");
}

static trp_result build(trp_vk_core *core, const trp_vk_canvas *canvas, trp_vk_pipeline *pipeline) {
    const shader *shaders = (pipeline->features & TRP_FEATURES_RICH) != 0 ? rich_shaders : plain_shaders;
    const VkSpecializationMapEntry entry = {.constantID = 0, .size = sizeof pipeline->features};
    const VkSpecializationInfo features = {1, &entry, sizeof pipeline->features, &pipeline->features};
    VkPipelineShaderStageCreateInfo stages[STAGES] = {0};
    trp_result result = TRP_OK;
    for (size_t i = 0; i < STAGES && result == TRP_OK; i++) {
        result = load_stage(core, &shaders[i], &features, &stages[i]);
    }
    if (result == TRP_OK) {
        result = link_stages(core, canvas, stages, pipeline);
    }
    for (size_t i = 0; i < STAGES; i++) {
        core->vk.DestroyShaderModule(core->device, stages[i].module, NULL);
    }
    return result;
}

trp_result trp_vk_find_pipeline(trp_vk_core *core, trp_vk_canvas *canvas, const trp_batch *batch,
                                VkPipeline *pipeline) {
    for (size_t i = 0; i < canvas->pipelines.count; i++) {
        const trp_vk_pipeline *each = &canvas->pipelines.items[i];
        if (each->features == batch->features && each->equation == batch->equation) {
            *pipeline = each->handle;
            return TRP_OK;
        }
    }
    TRP_TRY(TRP_RESERVE(&core->allocator, canvas->pipelines, canvas->pipelines.count + 1));
    trp_vk_pipeline made = {.features = batch->features, .equation = batch->equation};
    TRP_TRY(build(core, canvas, &made));
    canvas->pipelines.items[canvas->pipelines.count++] = made;
    *pipeline = made.handle;
    return TRP_OK;
}

void trp_vk_destroy_pipelines(trp_vk_core *core, trp_vk_canvas *canvas) {
    for (size_t i = 0; i < canvas->pipelines.count; i++) {
        core->vk.DestroyPipeline(core->device, canvas->pipelines.items[i].handle, NULL);
    }
    trp_free(&core->allocator, canvas->pipelines.items);
    *canvas = (trp_vk_canvas){.render_pass = canvas->render_pass};
}

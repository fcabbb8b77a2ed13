// Building the pipeline for one kind of pass, set of features, blend equation and effect.
#include "core.h"

#include "vertex_codes.inc"

static const uint32_t plain_frag[] = {
#include "plain_frag.inc"
};
static const uint32_t rich_frag[] = {
#include "rich_frag.inc"
};
static const uint32_t indexed_frag[] = {
#include "indexed_frag.inc"
};
static const uint32_t cut_frag[] = {
#include "cut_frag.inc"
};
static const uint32_t cut_indexed_frag[] = {
#include "cut_indexed_frag.inc"
};

#define CODE(words) ((trp_bytes){words, sizeof(words)})

enum { VERTEX, FRAGMENT, STAGES };

static trp_bytes vertex_code(const trp_vk_core *core, trp_features features) {
    const bool storage = core->stream_type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    // An effect is always linked to the shell, which has the varyings for cutting.
    const size_t varyings = (features & TRP_FEATURE_EFFECT) != 0
                                ? 3
                                : (size_t)((features & TRP_FEATURES_RICH) != 0) + trp_variant_is_cut(features);
    return vertex_codes[(varyings * 2 + storage) * 2 + trp_variant_is_posed(features)];
}

static trp_bytes fragment_code(trp_features features) {
    if ((features & TRP_FEATURE_INDEXED) != 0) {
        return trp_variant_is_cut(features) ? CODE(cut_indexed_frag) : CODE(indexed_frag);
    }
    if (trp_variant_is_cut(features)) {
        return CODE(cut_frag);
    }
    return (features & TRP_FEATURES_RICH) != 0 ? CODE(rich_frag) : CODE(plain_frag);
}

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
static const VkPipelineDepthStencilStateCreateInfo no_tests = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
};
static const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
static const VkPipelineDynamicStateCreateInfo any_size = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = TRP_COUNT_OF(dynamic_states),
    .pDynamicStates = dynamic_states,
};

static trp_result link_stages(const trp_vk_core *core, const VkPipelineShaderStageCreateInfo *stages,
                              const trp_vk_variant *variant, VkPipeline *pipeline) {
    const trp_vk_canvas *canvas = &variant->canvas;
    // The other attachments have no channel to write.
    const VkPipelineColorBlendAttachmentState attachments[TRP_VK_MOST_COLORS] = {blending(variant->equation)};
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = canvas->color_count,
        .pAttachments = attachments,
    };
    const VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = canvas->samples,
    };
    const VkPipelineRenderingCreateInfoKHR rendering = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO_KHR,
        .colorAttachmentCount = canvas->color_count,
        .pColorAttachmentFormats = canvas->color_formats,
        .depthAttachmentFormat = canvas->depth_format,
        .stencilAttachmentFormat = canvas->stencil_format,
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = canvas->render_pass == VK_NULL_HANDLE ? &rendering : NULL,
        .stageCount = STAGES,
        .pStages = stages,
        .pVertexInputState = &no_attributes,
        .pInputAssemblyState = &triangles,
        .pViewportState = &one_viewport,
        .pRasterizationState = &both_faces,
        .pMultisampleState = &samples,
        .pDepthStencilState = &no_tests,
        .pColorBlendState = &blend,
        .pDynamicState = &any_size,
        .layout = core->pipeline_layout,
        .renderPass = canvas->render_pass,
        .subpass = canvas->subpass,
    };
    return TRP_VK_MAKE(
        *pipeline,
        core->vk.CreateGraphicsPipelines(core->device, core->pipeline_cache, 1, &info, core->callbacks, pipeline),
        "make a pipeline");
}

static trp_result specialise(const trp_vk_core *core, const VkShaderModule modules[STAGES],
                             const trp_vk_variant *variant, VkPipeline *pipeline) {
    const uint32_t values[] = {variant->features, core->base.page_slots};
    const VkSpecializationMapEntry entries[] = {{0, 0, sizeof *values}, {1, sizeof *values, sizeof *values}};
    VkSpecializationInfo constants[STAGES];
    VkPipelineShaderStageCreateInfo stages[STAGES];
    for (size_t i = 0; i < STAGES; i++) {
        // An effect may have a second constant of its own.
        const bool indexed = i == FRAGMENT && (variant->features & TRP_FEATURE_INDEXED) != 0;
        constants[i] = (VkSpecializationInfo){indexed ? 2 : 1, entries, sizeof values, values};
        stages[i] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = i == VERTEX ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
            .module = i == FRAGMENT && variant->effect != NULL ? variant->effect->module : modules[i],
            .pName = "main",
            .pSpecializationInfo = &constants[i],
        };
    }
    return link_stages(core, stages, variant, pipeline);
}

trp_result trp_vk_build_pipeline(const trp_vk_core *core, const trp_vk_variant *variant, VkPipeline *pipeline) {
    if (variant->sort_step != 0) {
        return trp_vk_build_sort_step(core, variant->sort_step, pipeline);
    }
    VkShaderModule modules[STAGES] = {VK_NULL_HANDLE};
    trp_result result = trp_vk_create_module(core, vertex_code(core, variant->features), &modules[VERTEX]);
    if (result == TRP_OK && variant->effect == NULL) {
        result = trp_vk_create_module(core, fragment_code(variant->features), &modules[FRAGMENT]);
    }
    if (result == TRP_OK) {
        result = specialise(core, modules, variant, pipeline);
    }
    for (size_t i = 0; i < STAGES; i++) {
        core->vk.DestroyShaderModule(core->device, modules[i], core->callbacks);
    }
    return result;
}

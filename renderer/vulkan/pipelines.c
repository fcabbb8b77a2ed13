// One pipeline for each kind of pass, set of features, blend equation and effect, made when it is first drawn with.
#include "core.h"

#include <string.h>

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
static const uint32_t effect_vertex[] = {
#include "sprite_effect_vert.inc"
};

enum { VERTEX, FRAGMENT, STAGES };

static const trp_bytes plain_code[STAGES] = {{plain_vertex, sizeof plain_vertex},
                                             {plain_fragment, sizeof plain_fragment}};
static const trp_bytes rich_code[STAGES] = {{rich_vertex, sizeof rich_vertex}, {rich_fragment, sizeof rich_fragment}};
static const trp_bytes effect_code = {effect_vertex, sizeof effect_vertex};

typedef struct variant {
    trp_vk_resource resource;
    trp_features features;
    trp_equation equation;
    const trp_shader *effect;
    trp_vk_canvas canvas;
    VkPipeline handle;
} variant;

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

static trp_result link_stages(trp_vk_core *core, const VkPipelineShaderStageCreateInfo *stages, variant *made) {
    const trp_vk_canvas *canvas = &made->canvas;
    // The other attachments have no channel to write.
    const VkPipelineColorBlendAttachmentState attachments[TRP_VK_MOST_COLORS] = {blending(made->equation)};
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
    return trp_vk_check(
        core->vk.CreateGraphicsPipelines(core->device, core->pipeline_cache, 1, &info, core->callbacks, &made->handle),
        "make a pipeline");
}

static trp_result specialise(trp_vk_core *core, const VkShaderModule modules[STAGES], variant *made) {
    const VkSpecializationMapEntry entry = {.constantID = 0, .size = sizeof made->features};
    const VkSpecializationInfo features = {1, &entry, sizeof made->features, &made->features};
    VkPipelineShaderStageCreateInfo stages[STAGES];
    for (size_t i = 0; i < STAGES; i++) {
        stages[i] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = i == VERTEX ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
            .module = i == FRAGMENT && made->effect != NULL ? made->effect->module : modules[i],
            .pName = "main",
            .pSpecializationInfo = &features,
        };
    }
    return link_stages(core, stages, made);
}

static trp_result build(trp_vk_core *core, variant *made) {
    const trp_bytes *code = (made->features & TRP_FEATURES_RICH) != 0 ? rich_code : plain_code;
    VkShaderModule modules[STAGES] = {VK_NULL_HANDLE};
    trp_result result = trp_vk_create_module(core, made->effect != NULL ? effect_code : code[VERTEX], &modules[VERTEX]);
    if (result == TRP_OK && made->effect == NULL) {
        result = trp_vk_create_module(core, code[FRAGMENT], &modules[FRAGMENT]);
    }
    if (result == TRP_OK) {
        result = specialise(core, modules, made);
    }
    for (size_t i = 0; i < STAGES; i++) {
        core->vk.DestroyShaderModule(core->device, modules[i], core->callbacks);
    }
    return result;
}

static void destroy_now(trp_vk_core *core, trp_vk_resource *resource) {
    core->vk.DestroyPipeline(core->device, ((variant *)resource)->handle, core->callbacks);
    trp_free(&core->allocator, resource);
}

static trp_result find_variant(trp_vk_core *core, const variant *wanted, variant **found) {
    for (trp_link *link = core->pipelines.last; link != NULL; link = link->previous) {
        variant *each = TRP_OWNER(link, variant, resource.link);
        if (each->features == wanted->features && each->equation == wanted->equation &&
            each->effect == wanted->effect && memcmp(&each->canvas, &wanted->canvas, sizeof each->canvas) == 0) {
            *found = each;
            return TRP_OK;
        }
    }
    variant *made = TRP_NEW(&core->allocator, variant);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *made = *wanted;
    const trp_result result = build(core, made);
    if (result != TRP_OK) {
        trp_free(&core->allocator, made);
        return result;
    }
    trp_list_append(&core->pipelines, &made->resource.link);
    *found = made;
    return TRP_OK;
}

trp_result trp_vk_find_pipeline(trp_vk_core *core, const trp_vk_canvas *canvas, const trp_batch *batch,
                                VkPipeline *pipeline) {
    const variant wanted = {
        {.destroy = destroy_now}, batch->features | canvas->features, batch->equation, batch->effect, *canvas};
    variant *found = NULL;
    TRP_TRY(find_variant(core, &wanted, &found));
    found->resource.frame = core->frame;
    *pipeline = found->handle;
    return TRP_OK;
}

void trp_vk_forget_pipelines(trp_vk_core *core, VkRenderPass render_pass, const trp_shader *effect) {
    for (trp_link *link = core->pipelines.first; link != NULL;) {
        variant *each = TRP_OWNER(link, variant, resource.link);
        link = link->next;
        if (effect != NULL ? each->effect == effect : each->canvas.render_pass == render_pass) {
            trp_list_remove(&core->pipelines, &each->resource.link);
            trp_vk_retire(core, &each->resource);
        }
    }
}

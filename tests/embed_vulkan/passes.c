#include "embed_vulkan/engine.h"

#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT_S8_UINT
#define COLOR_LAYOUT VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
#define DEPTH_LAYOUT VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL

static const VkRect2D whole = {.extent = {ENGINE_SIDE, ENGINE_SIDE}};

// Zeroed operations load and store.
static void create_render_pass(engine *on) {
    const uint32_t colors = on->target.color_count;
    VkAttachmentDescription attachments[ENGINE_MOST_COLORS + 1];
    VkAttachmentReference references[ENGINE_MOST_COLORS + 1];
    for (uint32_t i = 0; i <= colors; i++) {
        const VkImageLayout layout = i < colors ? COLOR_LAYOUT : DEPTH_LAYOUT;
        attachments[i] = (VkAttachmentDescription){
            .format = i < colors ? on->formats[i] : DEPTH_FORMAT,
            .samples = on->target.samples,
            .initialLayout = layout,
            .finalLayout = layout,
        };
        references[i] = (VkAttachmentReference){i, layout};
    }
    on->target.subpass = on->kind.second_subpass;
    VkSubpassDescription subpasses[2] = {0};
    subpasses[on->target.subpass] = (VkSubpassDescription){
        .colorAttachmentCount = colors,
        .pColorAttachments = references,
        .pDepthStencilAttachment = on->kind.depth ? &references[colors] : NULL,
    };
    const VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = colors + on->kind.depth,
        .pAttachments = attachments,
        .subpassCount = on->target.subpass + 1,
        .pSubpasses = subpasses,
    };
    assert_vk(vkCreateRenderPass(on->host.device, &info, NULL, &on->target.render_pass));
}

static void create_attachments(engine *on, engine_frame *frame) {
    const VkSampleCountFlagBits samples = on->target.samples;
    const VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    VkImageView views[ENGINE_MOST_COLORS + 1];
    for (size_t i = 0; i < on->target.color_count; i++) {
        frame->colors[i] = engine_create_image(on, on->formats[i], ENGINE_SIDE, samples, usage);
        frame->resolved[i] = engine_create_image(on, on->formats[i], ENGINE_SIDE, VK_SAMPLE_COUNT_1_BIT, usage);
        views[i] = frame->colors[i].view;
    }
    if (on->kind.depth) {
        frame->depth =
            engine_create_image(on, DEPTH_FORMAT, ENGINE_SIDE, samples, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
        views[on->target.color_count] = frame->depth.view;
    }
    const VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          NULL,
                                          0,
                                          on->target.render_pass,
                                          on->target.color_count + on->kind.depth,
                                          views,
                                          ENGINE_SIDE,
                                          ENGINE_SIDE,
                                          1};
    if (!on->kind.dynamic) {
        assert_vk(vkCreateFramebuffer(on->host.device, &info, NULL, &frame->framebuffer));
    }
}

static void create_frame(engine *on, engine_frame *frame) {
    VkDevice device = on->host.device;
    *frame = (engine_frame){
        .pixels = engine_create_buffer(on, sizeof(trp_rgba[ENGINE_MOST_COLORS][ENGINE_SIDE][ENGINE_SIDE]))};
    assert_vk(vkCreateCommandPool(device, &(VkCommandPoolCreateInfo){VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO}, NULL,
                                  &frame->pool));
    VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = frame->pool,
                                        .commandBufferCount = 1};
    assert_vk(vkAllocateCommandBuffers(device, &info, &frame->commands));
    info.level = VK_COMMAND_BUFFER_LEVEL_SECONDARY;
    info.commandBufferCount = ENGINE_MOST_PASSES;
    if (on->kind.secondary) {
        assert_vk(vkAllocateCommandBuffers(device, &info, frame->secondaries));
    }
    assert_vk(vkCreateFence(device, &(VkFenceCreateInfo){VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, NULL, &frame->fence));
    create_attachments(on, frame);
}

void engine_open_passes(engine *on) {
    const engine_kind *kind = &on->kind;
    on->formats[0] = kind->srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
    on->formats[1] = VK_FORMAT_B8G8R8A8_UNORM;
    const VkFormat depth = kind->depth && kind->dynamic ? DEPTH_FORMAT : VK_FORMAT_UNDEFINED;
    on->target = (trp_vulkan_target){
        .color_formats = on->formats,
        .color_count = kind->two_colors ? 2 : 1,
        .depth_format = depth,
        .stencil_format = depth,
        .samples = kind->multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT,
    };
    if (!kind->dynamic) {
        create_render_pass(on);
    }
    for (size_t i = 0; i < on->host.frames_in_flight; i++) {
        create_frame(on, &on->frames[i]);
    }
}

void engine_close_passes(engine *on) {
    VkDevice device = on->host.device;
    for (const engine_frame *frame = on->frames; frame < on->frames + on->host.frames_in_flight; frame++) {
        vkDestroyCommandPool(device, frame->pool, NULL);
        vkDestroyFence(device, frame->fence, NULL);
        vkDestroyFramebuffer(device, frame->framebuffer, NULL);
        for (size_t i = 0; i < ENGINE_MOST_COLORS; i++) {
            engine_destroy_image(on, frame->colors[i]);
            engine_destroy_image(on, frame->resolved[i]);
        }
        engine_destroy_image(on, frame->depth);
        engine_destroy_buffer(on, frame->pixels);
    }
    vkDestroyPipeline(device, on->box_pipeline, NULL);
    vkDestroyPipelineLayout(device, on->box_layout, NULL);
    vkDestroyRenderPass(device, on->target.render_pass, NULL);
    on->box_pipeline = VK_NULL_HANDLE;
    on->box_layout = VK_NULL_HANDLE;
}

static void begin_rendering(engine *on, const engine_frame *frame) {
    const VkStructureType type = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO;
    const VkRenderingAttachmentInfo colors[] = {{type, NULL, frame->colors[0].view, COLOR_LAYOUT},
                                                {type, NULL, frame->colors[1].view, COLOR_LAYOUT}};
    const VkRenderingAttachmentInfo depth = {type, NULL, frame->depth.view, DEPTH_LAYOUT};
    const VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .flags = on->kind.secondary ? VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT : 0,
        .renderArea = whole,
        .layerCount = 1,
        .colorAttachmentCount = on->target.color_count,
        .pColorAttachments = colors,
        .pDepthAttachment = on->kind.depth ? &depth : NULL,
        .pStencilAttachment = on->kind.depth ? &depth : NULL,
    };
    vkCmdBeginRendering(on->commands, &info);
}

static void begin_render_pass(engine *on, const engine_frame *frame) {
    const VkSubpassContents contents =
        on->kind.secondary ? VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS : VK_SUBPASS_CONTENTS_INLINE;
    const VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, on->target.render_pass,
                                        frame->framebuffer, whole};
    vkCmdBeginRenderPass(on->commands, &info, contents);
    if (on->kind.second_subpass) {
        vkCmdNextSubpass(on->commands, contents);
    }
}

static void begin_secondary(engine *on, const engine_frame *frame) {
    const trp_vulkan_target *target = &on->target;
    const VkCommandBufferInheritanceRenderingInfo rendering = {
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO,
        NULL,
        0,
        0,
        target->color_count,
        target->color_formats,
        target->depth_format,
        target->stencil_format,
        target->samples};
    const VkCommandBufferInheritanceInfo inherited = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO,
                                                      on->kind.dynamic ? &rendering : NULL, target->render_pass,
                                                      target->subpass};
    const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                           VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT, &inherited};
    assert_true(on->passes < ENGINE_MOST_PASSES);
    on->drawing = frame->secondaries[on->passes];
    assert_vk(vkBeginCommandBuffer(on->drawing, &info));
}

static void clear(const engine *on) {
    const VkClearAttachment clears[] = {
        {VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color.float32 = {0, 0, 0, 1}}},
        {VK_IMAGE_ASPECT_COLOR_BIT, 1, {.color.float32 = {1, 1, 1, 1}}},
    };
    const VkClearRect rect = {whole, 0, 1};
    vkCmdClearAttachments(on->drawing, on->target.color_count, clears, 1, &rect);
    if (on->kind.depth) {
        vkCmdClearAttachments(on->drawing, 1, &(VkClearAttachment){VK_IMAGE_ASPECT_DEPTH_BIT, 0, {.depthStencil = {1}}},
                              1, &rect);
    }
}

void engine_begin_pass(engine *on) {
    const engine_frame *frame = &on->frames[on->ended % on->host.frames_in_flight];
    for (size_t i = 0; i < on->target.color_count; i++) {
        engine_change_use(on, frame->colors[i].image, on->passes == 0 ? USE_NONE : USE_COLOR, USE_COLOR);
    }
    if (on->kind.depth) {
        engine_change_use(on, frame->depth.image, on->passes == 0 ? USE_NONE : USE_DEPTH, USE_DEPTH);
    }
    (on->kind.dynamic ? begin_rendering : begin_render_pass)(on, frame);
    on->drawing = on->commands;
    if (on->kind.secondary) {
        begin_secondary(on, frame);
    }
    if (on->passes++ == 0) {
        clear(on);
    }
}

void engine_end_pass(engine *on) {
    if (on->kind.secondary) {
        assert_vk(vkEndCommandBuffer(on->drawing));
        vkCmdExecuteCommands(on->commands, 1, &on->drawing);
    }
    (on->kind.dynamic ? vkCmdEndRendering : vkCmdEndRenderPass)(on->commands);
}

// Render passes of troupe's own: into targets, and into the window.
#include "core.h"

#include "base/rect.h"
#include <string.h>

#define DRAWING VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT
#define SAMPLING VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT

trp_result trp_vk_create_render_pass(trp_vk_core *core, VkFormat format, VkImageLayout layout, bool keeps,
                                     VkRenderPass *render_pass) {
    const VkAttachmentDescription attachment = {
        .format = format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = keeps ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout = keeps ? layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .finalLayout = layout,
    };
    const VkSubpassDescription subpass = {
        .pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
        .colorAttachmentCount = 1,
        .pColorAttachments = &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
    };
    // After what it held has been drawn and sampled, and before it is sampled again. Copies wait for sampling.
    const VkSubpassDependency dependencies[] = {
        {VK_SUBPASS_EXTERNAL, 0, DRAWING | SAMPLING, DRAWING, VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
         VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT, 0},
        {0, VK_SUBPASS_EXTERNAL, DRAWING, SAMPLING, VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT, VK_ACCESS_SHADER_READ_BIT, 0},
    };
    const VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &attachment,
        .subpassCount = 1,
        .pSubpasses = &subpass,
        .dependencyCount = TRP_COUNT_OF(dependencies),
        .pDependencies = dependencies,
    };
    return TRP_VK_MAKE(*render_pass, core->vk.CreateRenderPass(core->device, &info, core->callbacks, render_pass),
                       "make a render pass");
}

trp_result trp_vk_create_framebuffer(trp_vk_core *core, VkRenderPass render_pass, VkImageView view, VkExtent2D extent,
                                     VkFramebuffer *framebuffer) {
    const VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = render_pass,
        .attachmentCount = 1,
        .pAttachments = &view,
        .width = extent.width,
        .height = extent.height,
        .layers = 1,
    };
    return TRP_VK_MAKE(*framebuffer, core->vk.CreateFramebuffer(core->device, &info, core->callbacks, framebuffer),
                       "make a framebuffer");
}

trp_result trp_vk_create_target(trp_vk_core *core, trp_size size, trp_texture **texture) {
    if (TRP_MAX(size.width, size.height) > core->base.max_target_side) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "a target of %d x %d is past the device's limit of %d a side", size.width,
                        size.height, core->base.max_target_side);
    }
    trp_texture *made = NULL;
    TRP_TRY(trp_vk_create_texture(core, size, 1, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                                  &made));
    const trp_result result =
        trp_vk_create_framebuffer(core, core->clearing_pass, made->view, made->extent, &made->framebuffer);
    if (result != TRP_OK) {
        trp_vk_destroy_texture(core, made);
        return result;
    }
    *texture = made;
    return TRP_OK;
}

// Compatible render passes share their pipelines.
trp_vk_canvas trp_vk_own_canvas(const trp_vk_core *core, VkRenderPass render_pass) {
    return (trp_vk_canvas){
        .render_pass = render_pass == core->keeping_pass ? core->clearing_pass : render_pass,
        .color_count = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
    };
}

// While a window is being resized, its images can be smaller than the frame.
static void clear_inset(const trp_vk_core *core, VkExtent2D extent, const trp_pass *pass) {
    const trp_rect inset =
        trp_rect_overlap(pass->inset, (trp_rect){0, 0, (int32_t)extent.width, (int32_t)extent.height});
    if (pass->keeps || inset.width == 0) {
        return;
    }
    VkClearAttachment attachment = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT};
    memcpy(attachment.clearValue.color.float32, pass->inset_clear, sizeof pass->inset_clear);
    const VkClearRect rect = {{{inset.x, inset.y}, {(uint32_t)inset.width, (uint32_t)inset.height}}, .layerCount = 1};
    core->vk.CmdClearAttachments(core->commands, 1, &attachment, 1, &rect);
}

trp_result trp_vk_record_pass(trp_vk_core *core, const trp_vk_target *target, const trp_pass *pass) {
    const trp_vk_canvas canvas = trp_vk_own_canvas(core, target->render_pass);
    TRP_TRY(trp_vk_prepare(core, &canvas, pass));
    VkClearValue clear;
    memcpy(clear.color.float32, pass->clear, sizeof pass->clear);
    const VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = target->render_pass,
        .framebuffer = target->framebuffer,
        .renderArea.extent = target->extent,
        .clearValueCount = target->render_pass == core->keeping_pass ? 0 : 1,
        .pClearValues = &clear,
    };
    // A device that draws in tiles does a pass's work as it ends, so the span takes in all of it.
    trp_vk_stamp(core, core->commands, 0);
    core->vk.CmdBeginRenderPass(core->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    clear_inset(core, target->extent, pass);
    trp_vk_draw(core, core->commands, target->extent, 0, SIZE_MAX);
    core->vk.CmdEndRenderPass(core->commands);
    trp_vk_stamp(core, core->commands, TRP_SPAN_NONE);
    return TRP_OK;
}

trp_result trp_vk_record_into(trp_vk_core *core, trp_texture *texture, const trp_pass *pass) {
    texture->storage.resource.frame = core->frame;
    const trp_vk_target target = {pass->keeps ? core->keeping_pass : core->clearing_pass, texture->framebuffer,
                                  texture->extent};
    return trp_vk_record_pass(core, &target, pass);
}

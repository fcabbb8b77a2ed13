// The render pass that the off-screen target and the window share.
#include "owner.h"

#include <string.h>

#define DRAWING VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT

trp_result trp_vk_open_canvas(trp_vk_core *core, VkFormat format, VkImageLayout layout, trp_vk_canvas *canvas) {
    const VkAttachmentDescription attachment = {
        .format = format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout = VK_IMAGE_LAYOUT_UNDEFINED,
        .finalLayout = layout,
    };
    const VkSubpassDescription subpass = {
        .pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
        .colorAttachmentCount = 1,
        .pColorAttachments = &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
    };
    // After the frame before has been drawn and read, and before this one is read.
    const VkSubpassDependency dependencies[] = {
        {VK_SUBPASS_EXTERNAL, 0, DRAWING | VK_PIPELINE_STAGE_TRANSFER_BIT, DRAWING,
         VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
         VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT, 0},
        {0, VK_SUBPASS_EXTERNAL, DRAWING, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
         VK_ACCESS_TRANSFER_READ_BIT, 0},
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
    return TRP_VK_MAKE(canvas->render_pass, core->vk.CreateRenderPass(core->device, &info, NULL, &canvas->render_pass),
                       "make a render pass");
}

void trp_vk_close_canvas(trp_vk_core *core, trp_vk_canvas *canvas) {
    trp_vk_destroy_pipelines(core, canvas);
    core->vk.DestroyRenderPass(core->device, canvas->render_pass, NULL);
    canvas->render_pass = VK_NULL_HANDLE;
}

trp_result trp_vk_create_framebuffer(trp_vk_core *core, const trp_vk_canvas *canvas, VkImageView view,
                                     VkExtent2D extent, VkFramebuffer *framebuffer) {
    const VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = canvas->render_pass,
        .attachmentCount = 1,
        .pAttachments = &view,
        .width = extent.width,
        .height = extent.height,
        .layers = 1,
    };
    return TRP_VK_MAKE(*framebuffer, core->vk.CreateFramebuffer(core->device, &info, NULL, framebuffer),
                       "make a framebuffer");
}

trp_result trp_vk_record_pass(trp_vk_core *core, VkCommandBuffer commands, const trp_vk_target *target,
                              const trp_pass *pass) {
    VkClearValue clear;
    memcpy(clear.color.float32, pass->clear, sizeof pass->clear);
    const VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = target->canvas->render_pass,
        .framebuffer = target->framebuffer,
        .renderArea.extent = target->extent,
        .clearValueCount = 1,
        .pClearValues = &clear,
    };
    core->vk.CmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    const trp_result result = trp_vk_draw(core, commands, target->canvas, target->extent, pass);
    core->vk.CmdEndRenderPass(commands);
    return result;
}

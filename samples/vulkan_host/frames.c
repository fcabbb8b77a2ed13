#include "engine.h"

static const VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
static const VkSemaphoreCreateInfo semaphore = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};

static void create_render_pass(engine *game) {
    const VkAttachmentDescription color = {
        .format = game->format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
    };
    const VkAttachmentReference reference = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &reference};
    const VkSubpassDependency acquired = {
        VK_SUBPASS_EXTERNAL, 0, drawing, drawing, 0, VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
    const VkRenderPassCreateInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, NULL, 0, 1, &color, 1, &subpass, 1, &acquired};
    CHECK(vkCreateRenderPass(game->device, &info, NULL, &game->render_pass));
}

void engine_open_frames(engine *game) {
    create_render_pass(game);
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, game->queue_family};
    CHECK(vkCreateCommandPool(game->device, &pool, NULL, &game->pool));
    const VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                  .commandPool = game->pool, .commandBufferCount = 1};
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    for (engine_frame *frame = game->frames; frame < game->frames + FRAMES_IN_FLIGHT; frame++) {
        CHECK(vkAllocateCommandBuffers(game->device, &commands, &frame->commands));
        CHECK(vkCreateFence(game->device, &fence, NULL, &frame->done));
        CHECK(vkCreateSemaphore(game->device, &semaphore, NULL, &frame->acquired));
    }
    game->frame = game->frames;
}

static void destroy_swapchain(engine *game) {
    for (uint32_t i = 0; i < game->image_count; i++) {
        vkDestroyFramebuffer(game->device, game->images[i].framebuffer, NULL);
        vkDestroyImageView(game->device, game->images[i].view, NULL);
    }
    vkDestroySwapchainKHR(game->device, game->swapchain, NULL);
    for (uint32_t i = 0; i < game->image_count; i++) {
        vkDestroySemaphore(game->device, game->images[i].drawn, NULL);
    }
}

void engine_close_frames(engine *game) {
    destroy_swapchain(game);
    for (const engine_frame *frame = game->frames; frame < game->frames + FRAMES_IN_FLIGHT; frame++) {
        vkDestroyFence(game->device, frame->done, NULL);
        vkDestroySemaphore(game->device, frame->acquired, NULL);
    }
    vkDestroyCommandPool(game->device, game->pool, NULL);
    vkDestroyRenderPass(game->device, game->render_pass, NULL);
}

static void adopt_image(const engine *game, VkImage handle, engine_image *image) {
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = game->format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
    CHECK(vkCreateImageView(game->device, &view, NULL, &image->view));
    const VkFramebufferCreateInfo framebuffer = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                 NULL,
                                                 0,
                                                 game->render_pass,
                                                 1,
                                                 &image->view,
                                                 game->extent.width,
                                                 game->extent.height,
                                                 1};
    CHECK(vkCreateFramebuffer(game->device, &framebuffer, NULL, &image->framebuffer));
    CHECK(vkCreateSemaphore(game->device, &semaphore, NULL, &image->drawn));
}

static void replace_swapchain(engine *game) {
    CHECK(vkDeviceWaitIdle(game->device));
    destroy_swapchain(game);
    VkSurfaceCapabilitiesKHR offered;
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(game->physical_device, game->surface, &offered));
    game->extent = offered.currentExtent.width != UINT32_MAX ? offered.currentExtent : game->extent;
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = game->surface,
        .minImageCount = offered.minImageCount,
        .imageFormat = game->format,
        .imageExtent = game->extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = offered.currentTransform,
        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
    };
    CHECK(vkCreateSwapchainKHR(game->device, &info, NULL, &game->swapchain));
    VkImage handles[MOST_IMAGES];
    CHECK(vkGetSwapchainImagesKHR(game->device, game->swapchain, &game->image_count, NULL));
    engine_check(game->image_count <= MOST_IMAGES, "holding the swapchain's images");
    CHECK(vkGetSwapchainImagesKHR(game->device, game->swapchain, &game->image_count, handles));
    for (uint32_t i = 0; i < game->image_count; i++) {
        adopt_image(game, handles[i], &game->images[i]);
    }
}

VkCommandBuffer engine_begin_frame(engine *game) {
    game->frame = &game->frames[(game->frame - game->frames + 1) % FRAMES_IN_FLIGHT];
    CHECK(vkWaitForFences(game->device, 1, &game->frame->done, VK_TRUE, UINT64_MAX));
    VkResult acquiring = VK_SUCCESS;
    do {
        if (game->outdated) {
            replace_swapchain(game);
        }
        acquiring = vkAcquireNextImageKHR(game->device, game->swapchain, UINT64_MAX, game->frame->acquired,
                                          VK_NULL_HANDLE, &game->image);
        game->outdated = acquiring == VK_ERROR_OUT_OF_DATE_KHR;
    } while (game->outdated);
    CHECK(acquiring);
    const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    CHECK(vkBeginCommandBuffer(game->frame->commands, &info));
    return game->frame->commands;
}

void engine_begin_pass(engine *game) {
    const VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = game->render_pass,
        .framebuffer = game->images[game->image].framebuffer,
        .renderArea = {.extent = game->extent},
        .clearValueCount = 1,
        .pClearValues = &(VkClearValue){.color.float32 = {0, 0, 0, 1}},
    };
    vkCmdBeginRenderPass(game->frame->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
}

void engine_end_pass_and_present(engine *game) {
    const engine_frame *frame = game->frame;
    const VkSemaphore *drawn = &game->images[game->image].drawn;
    vkCmdEndRenderPass(frame->commands);
    CHECK(vkEndCommandBuffer(frame->commands));
    const VkSubmitInfo submit = {
        VK_STRUCTURE_TYPE_SUBMIT_INFO, NULL, 1, &frame->acquired, &drawing, 1, &frame->commands, 1, drawn};
    CHECK(vkResetFences(game->device, 1, &frame->done));
    CHECK(vkQueueSubmit(game->queue, 1, &submit, frame->done));
    const VkPresentInfoKHR present = {
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, NULL, 1, drawn, 1, &game->swapchain, &game->image};
    game->outdated = vkQueuePresentKHR(game->queue, &present) != VK_SUCCESS;
}

#include "embed_vulkan/engine.h"

static engine_frame *frame_at(engine *on, size_t number) {
    return &on->frames[number % on->host.frames_in_flight];
}

static const trp_picture *wait_for(engine *on, size_t number) {
    // All that are held back go together, so that validation sees them overlap.
    for (const size_t end = on->submitted <= number ? on->ended : 0; on->submitted < end; on->submitted++) {
        const engine_frame *frame = frame_at(on, on->submitted);
        const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                   .pCommandBuffers = &frame->commands};
        assert_vk(vkResetFences(on->host.device, 1, &frame->fence));
        assert_vk(vkQueueSubmit(on->queue, 1, &info, frame->fence));
    }
    assert_vk(vkWaitForFences(on->host.device, 1, &frame_at(on, number)->fence, VK_TRUE, UINT64_MAX));
    on->picture = (trp_picture){ENGINE_SIDE, ENGINE_SIDE, frame_at(on, number)->pixels.mapped};
    return &on->picture;
}

const trp_picture *engine_begin_frame(engine *on) {
    const size_t in_flight = on->host.frames_in_flight;
    const trp_picture *picture = on->ended >= in_flight ? wait_for(on, on->ended - in_flight) : NULL;
    const engine_frame *frame = frame_at(on, on->ended);
    assert_vk(vkResetCommandPool(on->host.device, frame->pool, 0));
    assert_vk(vkBeginCommandBuffer(frame->commands,
                                   &(VkCommandBufferBeginInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    on->commands = frame->commands;
    on->passes = 0;
    assert_ok(trp_vulkan_begin_frame(on->renderer, on->commands));
    return picture;
}

static void read_color(engine *on, const engine_frame *frame, size_t index) {
    const VkImageSubresourceLayers level = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkExtent3D extent = {ENGINE_SIDE, ENGINE_SIDE, 1};
    VkImage image = frame->colors[index].image;
    engine_change_use(on, image, USE_COLOR, USE_SOURCE);
    if (on->kind.multisampled) {
        VkImage resolved = frame->resolved[index].image;
        engine_change_use(on, resolved, USE_NONE, USE_DESTINATION);
        vkCmdResolveImage(on->commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, resolved,
                          VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &(VkImageResolve){level, {0}, level, {0}, extent});
        engine_change_use(on, resolved, USE_DESTINATION, USE_SOURCE);
        image = resolved;
    }
    const VkBufferImageCopy region = {index * sizeof(trp_rgba[ENGINE_SIDE][ENGINE_SIDE]), 0, 0, level, {0}, extent};
    vkCmdCopyImageToBuffer(on->commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, frame->pixels.buffer, 1, &region);
    const VkBufferMemoryBarrier barrier = {VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                           NULL,
                                           VK_ACCESS_TRANSFER_WRITE_BIT,
                                           VK_ACCESS_HOST_READ_BIT,
                                           VK_QUEUE_FAMILY_IGNORED,
                                           VK_QUEUE_FAMILY_IGNORED,
                                           frame->pixels.buffer,
                                           0,
                                           VK_WHOLE_SIZE};
    vkCmdPipelineBarrier(on->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 0, NULL, 1,
                         &barrier, 0, NULL);
}

void engine_end_frame(engine *on) {
    for (size_t i = 0; i < on->target.color_count && on->passes > 0; i++) {
        read_color(on, frame_at(on, on->ended), i);
    }
    assert_vk(vkEndCommandBuffer(on->commands));
    on->ended++;
}

const trp_picture *engine_finish(engine *on) {
    return on->ended > 0 ? wait_for(on, on->ended - 1) : NULL;
}

void engine_draw_views(engine *on, const trp_view *views, size_t count) {
    assert_ok(trp_vulkan_prepare(on->renderer, &on->target, views, count));
    engine_begin_pass(on);
    assert_ok(trp_vulkan_draw(on->renderer, on->drawing, 0, count));
    engine_end_pass(on);
}

const trp_picture *engine_show(engine *on, trp_scene *scene) {
    engine_begin_frame(on);
    engine_draw_views(on, &(trp_view){.scene = scene}, 1);
    engine_end_frame(on);
    return engine_finish(on);
}

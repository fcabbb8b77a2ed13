// The target of passes that are not presented, and reading it back.
#include "owner.h"

#include <string.h>

typedef struct trp_vk_offscreen {
    trp_vk_resource resource;
    trp_vk_target target;
    trp_texture *image;
    trp_buffer *download; ///< Made at the first read.
    bool drawn;
} offscreen;

static void destroy_now(trp_vk_core *core, trp_vk_resource *resource) {
    offscreen *old = (offscreen *)resource;
    core->vk.DestroyFramebuffer(core->device, old->target.framebuffer, NULL);
    trp_vk_destroy_texture(core, old->image);
    trp_vk_destroy_buffer(core, old->download);
    trp_free(&core->allocator, old);
}

void trp_vk_retire_offscreen(trp_vk_owner *owner) {
    if (owner->offscreen != NULL) {
        trp_vk_retire(&owner->core, &owner->offscreen->resource);
        owner->offscreen = NULL;
    }
}

static trp_result build(trp_vk_core *core, trp_size size, offscreen *made) {
    trp_vk_target *target = &made->target;
    if (target->canvas->render_pass == VK_NULL_HANDLE) {
        TRP_TRY(trp_vk_open_canvas(core, TRP_VK_COLOR_FORMAT, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target->canvas));
    }
    const VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    TRP_TRY(trp_vk_create_image(core, size, 1, usage, &made->image));
    return trp_vk_create_framebuffer(core, target->canvas, made->image->view, target->extent, &target->framebuffer);
}

static trp_result fit_size(trp_vk_owner *owner, trp_size size) {
    const VkExtent2D extent = {(uint32_t)size.width, (uint32_t)size.height};
    if (owner->offscreen != NULL && memcmp(&owner->offscreen->target.extent, &extent, sizeof extent) == 0) {
        return TRP_OK;
    }
    trp_vk_retire_offscreen(owner);
    offscreen *made = TRP_NEW(&owner->core.allocator, offscreen);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->resource.destroy = destroy_now;
    made->target = (trp_vk_target){.canvas = &owner->offscreen_canvas, .extent = extent};
    const trp_result result = build(&owner->core, size, made);
    if (result != TRP_OK) {
        destroy_now(&owner->core, &made->resource);
        return result;
    }
    owner->offscreen = made;
    return TRP_OK;
}

trp_result trp_vk_draw_offscreen(trp_vk_owner *owner, const trp_pass *pass) {
    TRP_TRY(fit_size(owner, pass->size));
    offscreen *current = owner->offscreen;
    VkCommandBuffer commands = VK_NULL_HANDLE;
    TRP_TRY(trp_vk_begin_frame(owner, true, &commands));
    current->resource.frame = owner->core.frame;
    TRP_TRY(trp_vk_record_pass(&owner->core, commands, &current->target, pass));
    TRP_TRY(trp_vk_submit_frame(owner, &current->target));
    current->drawn = true;
    return TRP_OK;
}

static trp_result download(trp_vk_owner *owner, offscreen *current) {
    const trp_vk_functions *vk = &owner->core.vk;
    VkCommandBuffer commands = VK_NULL_HANDLE;
    TRP_TRY(trp_vk_begin_frame(owner, false, &commands));
    current->resource.frame = owner->core.frame;
    const VkBufferImageCopy region = {
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .imageExtent = {current->target.extent.width, current->target.extent.height, 1},
    };
    vk->CmdCopyImageToBuffer(commands, current->image->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                             current->download->handle, 1, &region);
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_HOST_READ_BIT,
    };
    vk->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                           NULL, 0, NULL);
    TRP_TRY(trp_vk_submit_frame(owner, NULL));
    return trp_vk_wait_for_frames(owner);
}

trp_result trp_vk_read_offscreen(trp_vk_owner *owner, uint8_t *rgba, size_t stride) {
    offscreen *current = owner->offscreen;
    if (current == NULL || !current->drawn) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "nothing has been drawn off screen");
    }
    const VkExtent2D extent = current->target.extent;
    const size_t row_bytes = (size_t)extent.width * TRP_VK_PIXEL_BYTES;
    if (current->download == NULL) {
        TRP_TRY(trp_vk_create_buffer(&owner->core, row_bytes * extent.height, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                     TRP_VK_FOR_DOWNLOAD, &current->download));
    }
    TRP_TRY(download(owner, current));
    for (size_t row = 0; row < extent.height; row++) {
        memcpy(rgba + row * stride, current->download->storage.memory.mapped + row * row_bytes, row_bytes);
    }
    return TRP_OK;
}

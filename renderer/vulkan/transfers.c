// Records the queued writes and downloads. Copies with no barrier between them may land in any order, so they go in
// runs in which no two overlap.
#include "core.h"

enum { LONGEST_SEARCH = 256 }; ///< Past this many copies, a barrier is cheaper than looking for an overlap.

// Those that read buffers. Textures have barriers of their own, so the pixels of the pass before need not be done.
static VkPipelineStageFlags buffer_stages(const trp_vk_core *core) {
    return VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
           (core->computes ? VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT : 0);
}

static bool overlap(const trp_vk_area *a, const trp_vk_area *b) {
    return a->left < b->right && b->left < a->right && a->top < b->bottom && b->top < a->bottom;
}

static trp_vk_area bounds(const trp_vk_area *a, const trp_vk_area *b) {
    return (trp_vk_area){TRP_MIN(a->left, b->left), TRP_MIN(a->top, b->top), TRP_MAX(a->right, b->right),
                         TRP_MAX(a->bottom, b->bottom)};
}

static bool may_overwrite(const trp_vk_copy *run, size_t count, const trp_vk_copy *copy) {
    if (count > LONGEST_SEARCH) {
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        if (run[i].target == copy->target && run[i].level == copy->level && overlap(&run[i].area, &copy->area)) {
            return true;
        }
    }
    return false;
}

static size_t run_length(trp_vk_core *core, const trp_vk_copy *copies, size_t count) {
    core->run++;
    for (size_t i = 0; i < count; i++) {
        trp_vk_storage *target = copies[i].target;
        const bool written = target->run == core->run;
        if (written && overlap(&target->written, &copies[i].area) && may_overwrite(copies, i, &copies[i])) {
            return i;
        }
        target->written = written ? bounds(&target->written, &copies[i].area) : copies[i].area;
        target->run = core->run;
        target->resource.frame = core->frame;
    }
    return count;
}

// Each of these two records the first of the copies, and maybe more, and returns how many.
static size_t copy_to_texture(const trp_vk_core *core, VkCommandBuffer commands, const trp_vk_copy *copy) {
    const trp_vk_area *area = &copy->area;
    const VkBufferImageCopy region = {
        .bufferOffset = copy->source_offset,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, copy->level, 0, 1},
        .imageOffset = {(int32_t)area->left, (int32_t)area->top, 0},
        .imageExtent = {(uint32_t)(area->right - area->left), (uint32_t)(area->bottom - area->top), 1},
    };
    core->vk.CmdCopyBufferToImage(commands, copy->source, ((const trp_texture *)copy->target)->image,
                                  VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    return 1;
}

static size_t copy_to_buffer(const trp_vk_core *core, VkCommandBuffer commands, const trp_vk_copy *copies,
                             size_t count) {
    VkBufferCopy regions[TRP_VK_REGIONS_PER_COPY];
    uint32_t used = 0;
    for (; used < TRP_MIN(count, TRP_VK_REGIONS_PER_COPY); used++) {
        const trp_vk_copy *copy = &copies[used];
        if (copy->target != copies->target || copy->source != copies->source) {
            break;
        }
        regions[used] = (VkBufferCopy){copy->source_offset, copy->area.left, copy->area.right - copy->area.left};
    }
    core->vk.CmdCopyBuffer(commands, copies->source, ((const trp_buffer *)copies->target)->handle, used, regions);
    return used;
}

void trp_vk_barrier(const trp_vk_core *core, VkPipelineStageFlags before, VkAccessFlags writes,
                    VkPipelineStageFlags stages, VkAccessFlags access) {
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = writes,
                                     .dstAccessMask = access};
    core->vk.CmdPipelineBarrier(core->commands, before, stages, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static void wait_for_copies(const trp_vk_core *core, VkPipelineStageFlags also_for, VkPipelineStageFlags stages,
                            VkAccessFlags access) {
    trp_vk_barrier(core, VK_PIPELINE_STAGE_TRANSFER_BIT | also_for, VK_ACCESS_TRANSFER_WRITE_BIT, stages, access);
}

static void record_copies(trp_vk_core *core, VkCommandBuffer commands) {
    const size_t first = core->recorded_copies;
    for (size_t next = first; next < core->copies.count;) {
        // The first run also waits for earlier passes, which may still read what it overwrites.
        wait_for_copies(core, next == first ? buffer_stages(core) : 0, VK_PIPELINE_STAGE_TRANSFER_BIT,
                        VK_ACCESS_TRANSFER_WRITE_BIT);
        const size_t end = next + run_length(core, core->copies.items + next, core->copies.count - next);
        while (next < end) {
            const trp_vk_copy *copy = &core->copies.items[next];
            next += copy->target->is_texture ? copy_to_texture(core, commands, copy)
                                             : copy_to_buffer(core, commands, copy, end - next);
        }
    }
    core->recorded_copies = core->copies.count;
    if (core->copies.count > first) {
        wait_for_copies(core, 0, buffer_stages(core), VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_SHADER_READ_BIT);
    }
}

typedef struct image_use {
    VkImageLayout layout;
    VkPipelineStageFlags stage;
    VkAccessFlags access;
} image_use;

static const image_use unused = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0};
static const image_use copying = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                  VK_ACCESS_TRANSFER_WRITE_BIT};
static const image_use reading = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                  VK_ACCESS_TRANSFER_READ_BIT};
static const image_use sampling = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                   VK_ACCESS_SHADER_READ_BIT};

static const VkImageSubresourceRange all_levels = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, 1};

static void change_use(const trp_vk_core *core, VkCommandBuffer commands, trp_texture *texture, image_use from,
                       image_use to) {
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = from.access,
        .dstAccessMask = to.access,
        .oldLayout = from.layout,
        .newLayout = to.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = texture->image,
        .subresourceRange = all_levels,
    };
    core->vk.CmdPipelineBarrier(commands, from.stage, to.stage, 0, 0, NULL, 0, NULL, 1, &barrier);
    texture->storage.resource.frame = core->frame;
}

static void record_writes(trp_vk_core *core, VkCommandBuffer commands) {
    for (trp_link *link = core->changed.first; link != NULL; link = link->next) {
        trp_texture *texture = TRP_OWNER(link, trp_texture, storage.resource.link);
        const bool is_new = !texture->defined && !texture->recorded;
        if (texture->queued) {
            change_use(core, commands, texture, is_new ? unused : sampling, copying);
        }
        if (texture->queued && is_new && texture->framebuffer != VK_NULL_HANDLE) {
            core->vk.CmdClearColorImage(commands, texture->image, copying.layout, &(VkClearColorValue){0}, 1,
                                        &all_levels);
        }
    }
    record_copies(core, commands);
    for (trp_link *link = core->changed.first; link != NULL; link = link->next) {
        trp_texture *texture = TRP_OWNER(link, trp_texture, storage.resource.link);
        if (texture->queued) {
            change_use(core, commands, texture, copying, sampling);
            texture->queued = false;
            texture->recorded = true;
        }
    }
}

static void record_download(trp_vk_core *core, VkCommandBuffer commands, trp_download *download) {
    const VkBufferImageCopy region = {
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .imageExtent = {download->extent.width, download->extent.height, 1},
    };
    change_use(core, commands, download->target, sampling, reading);
    core->vk.CmdCopyImageToBuffer(commands, download->target->image, reading.layout, download->buffer->handle, 1,
                                  &region);
    change_use(core, commands, download->target, reading, sampling);
    wait_for_copies(core, 0, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    download->buffer->storage.resource.frame = core->frame;
    download->recorded = true;
}

void trp_vk_record_transfers(trp_vk_core *core) {
    record_writes(core, core->commands);
    for (trp_link *link = core->downloads.first; link != NULL; link = link->next) {
        trp_download *download = TRP_OWNER(link, trp_download, link);
        if (!download->recorded) {
            record_download(core, core->commands, download);
        }
    }
}

// Writes: their bytes go to mapped chunks at once, and a copy is queued for the next frame.
#include "core.h"

#include <string.h>

static trp_result add_chunk(trp_vk_core *core) {
    if (core->chunks.count >= TRP_VK_CHUNKS_PER_FRAME && core->queue_ops != NULL) {
        TRP_TRY(core->queue_ops->submit_writes(core));
    }
    if (!trp_vk_reuse(&core->spare_chunks, &core->chunks)) {
        trp_buffer *chunk = NULL;
        TRP_TRY(trp_vk_create_buffer(core, TRP_VK_CHUNK_BYTES, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, TRP_VK_FOR_UPLOAD,
                                     &chunk));
        chunk->storage.resource.spares = &core->spare_chunks;
        trp_list_append(&core->chunks, &chunk->storage.resource.link);
    }
    core->chunk_used = 0;
    return TRP_OK;
}

typedef struct room {
    uint8_t *bytes;
    size_t units;
} room;

// Takes room for as many of `units` as the current chunk holds, and at least one. Sets the copy's source.
static trp_result take_room(trp_vk_core *core, size_t unit_bytes, size_t units, trp_vk_copy *copy, room *taken) {
    TRP_TRY(TRP_RESERVE(&core->allocator, core->copies, core->copies.count + 1));
    const size_t wished = copy->target->is_texture ? (size_t)core->limits.optimalBufferCopyOffsetAlignment : 1;
    const size_t alignment = TRP_MAX(wished, TRP_VK_PIXEL_BYTES);
    size_t start = (core->chunk_used + alignment - 1) / alignment * alignment;
    if (core->chunks.last == NULL || start + unit_bytes > TRP_VK_CHUNK_BYTES) {
        TRP_TRY(add_chunk(core));
        start = 0;
    }
    const trp_buffer *chunk = TRP_OWNER(core->chunks.last, trp_buffer, storage.resource.link);
    *taken = (room){chunk->storage.memory.mapped + start, TRP_MIN(units, (TRP_VK_CHUNK_BYTES - start) / unit_bytes)};
    core->chunk_used = start + taken->units * unit_bytes;
    copy->source = chunk->handle;
    copy->source_offset = (uint32_t)start;
    return TRP_OK;
}

static void queue(trp_vk_core *core, const trp_vk_copy *copy) {
    core->copies.items[core->copies.count++] = *copy;
    copy->target->queued_copies++;
}

trp_result trp_vk_write_texture(trp_vk_core *core, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels) {
    const size_t width = (size_t)pixels->width;
    const size_t height = (size_t)pixels->height;
    const size_t row_bytes = width * TRP_VK_PIXEL_BYTES;
    for (size_t row = 0; row < height && width > 0;) {
        trp_vk_copy copy = {.target = &texture->storage, .level = level};
        room taken;
        TRP_TRY(take_room(core, row_bytes, height - row, &copy, &taken));
        for (size_t i = 0; i < taken.units; i++) {
            memcpy(taken.bytes + i * row_bytes, (const uint8_t *)pixels->rgba + (row + i) * pixels->stride, row_bytes);
        }
        const size_t top = (size_t)corner.y + row;
        copy.area = (trp_vk_area){(size_t)corner.x, top, (size_t)corner.x + width, top + taken.units};
        queue(core, &copy);
        trp_vk_mark_changed(core, texture);
        row += taken.units;
    }
    return TRP_OK;
}

// Grows the latest copy if this one goes on from it, in the chunk and in the buffer.
static bool extend_latest(trp_vk_core *core, const trp_vk_copy *copy) {
    if (core->copies.count == core->recorded_copies) {
        return false;
    }
    trp_vk_copy *latest = &core->copies.items[core->copies.count - 1];
    if (latest->target != copy->target || latest->source != copy->source || latest->area.right != copy->area.left ||
        latest->source_offset + latest->area.right - latest->area.left != copy->source_offset) {
        return false;
    }
    latest->area.right = copy->area.right;
    return true;
}

trp_result trp_vk_write_buffer(trp_vk_core *core, trp_buffer *buffer, size_t offset, trp_bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        trp_vk_copy copy = {.target = &buffer->storage};
        room taken;
        TRP_TRY(take_room(core, 1, bytes.size - done, &copy, &taken));
        memcpy(taken.bytes, (const uint8_t *)bytes.data + done, taken.units);
        copy.area = (trp_vk_area){offset + done, 0, offset + done + taken.units, 1};
        if (!extend_latest(core, &copy)) {
            queue(core, &copy);
        }
        done += taken.units;
    }
    return TRP_OK;
}

void trp_vk_cancel_writes(trp_vk_core *core, trp_vk_storage *target) {
    if (target->queued_copies == 0) {
        return;
    }
    size_t kept = 0;
    size_t recorded = 0;
    for (size_t i = 0; i < core->copies.count; i++) {
        if (core->copies.items[i].target != target) {
            core->copies.items[kept++] = core->copies.items[i];
            recorded += i < core->recorded_copies;
        }
    }
    core->copies.count = kept;
    core->recorded_copies = recorded;
    target->queued_copies = 0;
}

void trp_vk_commit_writes(trp_vk_core *core) {
    trp_vk_copy *copies = core->copies.items;
    for (size_t i = 0; i < core->recorded_copies; i++) {
        copies[i].target->queued_copies--;
    }
    core->copies.count -= core->recorded_copies;
    if (core->copies.count > 0) {
        memmove(copies, copies + core->recorded_copies, core->copies.count * sizeof *copies);
    }
    // Chunks fill in the order of the copies, so those that are still needed come last.
    while (core->chunks.first != NULL) {
        trp_buffer *chunk = TRP_OWNER(core->chunks.first, trp_buffer, storage.resource.link);
        if (core->copies.count > 0 && copies->source == chunk->handle) {
            break;
        }
        trp_list_remove(&core->chunks, core->chunks.first);
        chunk->storage.resource.frame = core->frame;
        trp_vk_retire(core, &chunk->storage.resource);
    }
}

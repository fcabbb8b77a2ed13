// Copies of targets on their way to the host. Each is queued, and holds its target, until a frame with it is submitted.
#include "core.h"

#include <string.h>

void trp_vk_repeat_download(trp_vk_core *core, trp_download *download, trp_texture *target) {
    download->target = target;
    download->recorded = false;
    target->downloads++;
    trp_list_append(&core->downloads, &download->link);
}

static trp_result find_buffer(trp_vk_core *core, size_t bytes, trp_buffer **buffer) {
    for (trp_link *link = core->spare_downloads.last; link != NULL; link = link->previous) {
        *buffer = TRP_OWNER(link, trp_buffer, storage.resource.link);
        if ((*buffer)->bytes == bytes) {
            trp_list_remove(&core->spare_downloads, link);
            return TRP_OK;
        }
    }
    // Otherwise a window that is being resized would leave one of each size.
    trp_vk_trim_spares(core, &core->spare_downloads, TRP_SPARE_DOWNLOADS);
    TRP_TRY(trp_vk_create_buffer(core, bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT, TRP_VK_FOR_DOWNLOAD, buffer));
    (*buffer)->storage.resource.spares = &core->spare_downloads;
    return TRP_OK;
}

trp_result trp_vk_create_download(trp_vk_core *core, trp_texture *target, trp_download **download) {
    trp_download *made = TRP_NEW(&core->allocator, trp_download);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->extent = target->extent;
    const size_t bytes = (size_t)made->extent.width * made->extent.height * TRP_VK_PIXEL_BYTES;
    const trp_result result = find_buffer(core, bytes, &made->buffer);
    if (result != TRP_OK) {
        trp_free(&core->allocator, made);
        return result;
    }
    trp_vk_repeat_download(core, made, target);
    *download = made;
    return TRP_OK;
}

static void dequeue(trp_vk_core *core, trp_download *download) {
    trp_texture *target = download->target;
    trp_list_remove(&core->downloads, &download->link);
    download->target = NULL;
    if (--target->downloads == 0 && target->destroyed) {
        trp_vk_destroy_texture(core, target);
    }
}

void trp_vk_settle_downloads(trp_vk_core *core, bool submitted) {
    for (trp_link *link = core->downloads.first; link != NULL;) {
        trp_download *download = TRP_OWNER(link, trp_download, link);
        link = link->next;
        if (submitted && download->recorded) {
            dequeue(core, download);
        }
        download->recorded = false;
    }
}

void trp_vk_destroy_download(trp_vk_core *core, trp_download *download) {
    if (download == NULL) {
        return;
    }
    if (download->target != NULL) {
        dequeue(core, download);
    }
    trp_vk_destroy_buffer(core, download->buffer);
    trp_free(&core->allocator, download);
}

trp_result trp_vk_read_download(const trp_vk_core *core, const trp_download *download, uint8_t *rgba, size_t stride) {
    const trp_vk_storage *storage = &download->buffer->storage;
    if (download->target != NULL || storage->resource.frame > core->finished) {
        return TRP_FAIL(TRP_ERROR_TIMEOUT, "the pixels have not arrived yet");
    }
    const size_t row_bytes = (size_t)download->extent.width * TRP_VK_PIXEL_BYTES;
    for (size_t row = 0; row < download->extent.height; row++) {
        memcpy(rgba + row * TRP_MAX(stride, row_bytes), storage->memory.mapped + row * row_bytes, row_bytes);
    }
    return TRP_OK;
}

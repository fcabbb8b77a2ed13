#include "image/load.h"

#include "base/memory.h"
#include "image/decode.h"
#include "image/download.h"
#include "image/read.h"
#include "image/repack.h"
#include "image/source.h"

static trp_result copy_pixels(const trp_decoding *how, const trp_pixels *pixels, trp_picture *picture) {
    const trp_allocator *allocator = &how->options->allocator;
    TRP_TRY(trp_check_image_size(how, (trp_size){pixels->width, pixels->height}));
    uint8_t *rows = trp_allocate(allocator, (size_t)pixels->height, (size_t)pixels->width * 4);
    if (rows == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_pixels_copy(pixels, rows, (size_t)pixels->width * 4);
    *picture = (trp_picture){pixels->width, pixels->height, rows, *allocator};
    return TRP_OK;
}

static trp_result make_bitmap(trp_load *load, trp_bytes file) {
    const trp_image_desc *desc = &load->desc;
    const trp_decoding how = {load->task.queue->options, desc->decoder, load->task.queue->gpu_budget};
    trp_picture picture = {0};
    TRP_TRY(desc->repack != NULL ? trp_check_image_size(&how, desc->repack->size) : TRP_OK);
    TRP_TRY(desc->pixels.rgba != NULL ? copy_pixels(&how, &desc->pixels, &picture) : trp_decode(&how, file, &picture));
    TRP_TRY(desc->repack != NULL ? trp_repack_apply(desc->repack, &picture) : TRP_OK);
    return trp_bitmap_make(desc, &picture, &load->bitmap);
}

static trp_result perform(trp_task *task) {
    trp_load *load = trp_load_of(task);
    const bool given = trp_image_desc_has_content(&load->desc);
    if (!given && load->file.data == NULL) {
        const trp_request request = {load->desc.url, .cancelled = &task->abandoned};
        TRP_TRY(trp_read(task->queue->options, request, &load->file));
    }
    const trp_result result =
        task->abandoned ? TRP_OK : make_bitmap(load, given ? load->desc.encoded : trp_file_bytes(&load->file));
    trp_file_destroy(&load->file);
    return result == TRP_OK ? TRP_OK : trp_error_at(result, load->desc.url);
}

static void discard(trp_task *task) {
    trp_load_free(trp_load_of(task));
}

// The sheet's allocator need not outlive the sheet, nor be safe on a worker, so the bytes move to the load's.
static void take_download(trp_load *load, const trp_read_options *options) {
    trp_file fetched = trp_download_take(load->desc.download, load->desc.url);
    if (fetched.data != NULL && fetched.size <= options->limits.file_bytes) {
        load->file = (trp_file){trp_duplicate(&options->allocator, fetched.data, fetched.size), fetched.size,
                                .allocator = options->allocator};
    }
    trp_file_destroy(&fetched);
    load->desc.download = NULL;
}

trp_result trp_load_start(trp_load_queue *queue, const trp_image_desc *desc, void *owner, trp_load **load) {
    TRP_TRY(trp_load_queue_prepare(queue, false));
    trp_load *made = TRP_NEW(&queue->options->allocator, trp_load);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->task.perform = perform;
    made->task.discard = discard;
    made->owner = owner;
    made->arena.allocator = queue->options->allocator;
    made->desc = *desc;
    if (trp_image_desc_keep(&made->arena, &made->desc) != TRP_OK) {
        trp_load_free(made);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    take_download(made, queue->options);
    *load = made;
    trp_load_queue_submit(queue, &made->task);
    return TRP_OK;
}

void trp_load_free(trp_load *load) {
    const trp_allocator allocator = load->arena.allocator;
    trp_free(&allocator, load->bitmap.rgba);
    trp_file_destroy(&load->file);
    trp_arena_free(&load->arena);
    trp_free(&allocator, load);
}

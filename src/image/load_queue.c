#include "image/load_queue.h"

#include "base/memory.h"
#include "image/decode.h"
#include "image/download.h"
#include "image/read.h"
#include "image/repack.h"
#include "image/source.h"
#include <math.h>
#include <stdio.h>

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
    const trp_decoding how = {load->queue->options, desc->decoder, load->queue->gpu_budget};
    trp_picture picture = {0};
    TRP_TRY(desc->repack != NULL ? trp_check_image_size(&how, desc->repack->size) : TRP_OK);
    TRP_TRY(desc->pixels.rgba != NULL ? copy_pixels(&how, &desc->pixels, &picture) : trp_decode(&how, file, &picture));
    TRP_TRY(desc->repack != NULL ? trp_repack_apply(desc->repack, &picture) : TRP_OK);
    return trp_bitmap_make(desc, &picture, &load->bitmap);
}

static trp_result perform(trp_load *load) {
    const bool given = trp_image_desc_has_content(&load->desc);
    if (!given && load->file.data == NULL) {
        const trp_request request = {load->desc.url, .cancelled = &load->abandoned};
        TRP_TRY(trp_read(load->queue->options, request, &load->file));
    }
    const trp_result result =
        load->abandoned ? TRP_OK : make_bitmap(load, given ? load->desc.encoded : trp_file_bytes(&load->file));
    trp_file_destroy(&load->file);
    return result == TRP_OK ? TRP_OK : trp_error_at(result, load->desc.url);
}

// Runs a load that is counted as running.
static void run(void *job) {
    trp_load *load = job;
    trp_load_queue *queue = load->queue;
    load->result = load->abandoned ? TRP_OK : perform(load);
    if (load->result != TRP_OK) {
        snprintf(load->message, sizeof load->message, "%s", trp_error_message());
    }
    trp_mutex_lock(&queue->mutex);
    trp_list_append(&queue->finished, &load->link);
    queue->running--;
    trp_condition_wake_all(&queue->changed);
    trp_mutex_unlock(&queue->mutex);
}

static trp_load *pop(trp_list *list) {
    trp_link *first = list->first;
    if (first == NULL) {
        return NULL;
    }
    trp_list_remove(list, first);
    return TRP_OWNER(first, trp_load, link);
}

// Called with the mutex held, which it lets go of meanwhile.
static bool run_next(trp_load_queue *queue) {
    trp_load *load = pop(&queue->waiting);
    if (load == NULL) {
        return false;
    }
    queue->running++;
    trp_mutex_unlock(&queue->mutex);
    run(load);
    trp_mutex_lock(&queue->mutex);
    return true;
}

static void work(void *context) {
    trp_load_queue *queue = context;
    trp_mutex_lock(&queue->mutex);
    while (!queue->closing) {
        if (!run_next(queue)) {
            trp_condition_wait(&queue->changed, &queue->mutex, INFINITY);
        }
    }
    trp_mutex_unlock(&queue->mutex);
}

static bool uses_host_jobs(const trp_load_queue *queue) {
    return queue->mode == TRP_LOADING_THREADS && queue->jobs.submit != NULL;
}

// Workers start with the first load, and leave one core to the frame.
static trp_result start_workers(trp_load_queue *queue) {
    if (queue->mode == TRP_LOADING_INLINE || uses_host_jobs(queue) || queue->worker_count > 0) {
        return TRP_OK;
    }
    const uint32_t spare_cores = trp_os_core_count() - 1;
    do {
        if (trp_thread_start(&queue->workers[queue->worker_count], TRP_PRIORITY_BACKGROUND, work, queue) != TRP_OK) {
            return queue->worker_count > 0 ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
        }
    } while (++queue->worker_count < TRP_MIN(spare_cores, (uint32_t)TRP_MOST_WORKERS));
    return TRP_OK;
}

void trp_load_queue_init(trp_load_queue *queue, const trp_read_options *options, const trp_renderer_desc *desc) {
    *queue = (trp_load_queue){options, desc->cache.gpu_budget, desc->loading, desc->jobs};
    trp_mutex_init(&queue->mutex);
    trp_condition_init(&queue->changed);
}

void trp_load_queue_destroy(trp_load_queue *queue) {
    trp_mutex_lock(&queue->mutex);
    queue->closing = true;
    trp_condition_wake_all(&queue->changed);
    while (queue->running > 0) {
        trp_condition_wait(&queue->changed, &queue->mutex, INFINITY);
    }
    trp_mutex_unlock(&queue->mutex);
    for (uint32_t i = 0; i < queue->worker_count; i++) {
        trp_thread_join(&queue->workers[i]);
    }
    while (queue->waiting.count + queue->finished.count > 0) {
        trp_load_free(pop(queue->waiting.count > 0 ? &queue->waiting : &queue->finished));
    }
    trp_condition_destroy(&queue->changed);
    trp_mutex_destroy(&queue->mutex);
}

static void submit(trp_load_queue *queue, trp_load *load) {
    trp_mutex_lock(&queue->mutex);
    if (uses_host_jobs(queue)) {
        queue->running++;
    } else {
        trp_list_append(&queue->waiting, &load->link);
        trp_condition_wake_all(&queue->changed);
    }
    trp_mutex_unlock(&queue->mutex);
    if (uses_host_jobs(queue)) {
        queue->jobs.submit(queue->jobs.context, run, load);
    }
}

// The sheet's allocator need not outlive the sheet, nor be safe on a worker, so the bytes move to the load's.
static void take_download(trp_load *load) {
    trp_file fetched = trp_download_take(load->desc.download, load->desc.url);
    const trp_read_options *options = load->queue->options;
    if (fetched.data != NULL && fetched.size <= options->limits.file_bytes) {
        load->file = (trp_file){trp_duplicate(&options->allocator, fetched.data, fetched.size), fetched.size,
                                .allocator = options->allocator};
    }
    trp_file_destroy(&fetched);
    load->desc.download = NULL;
}

trp_result trp_load_queue_start(trp_load_queue *queue, const trp_image_desc *desc, void *owner, trp_load **load) {
    TRP_TRY(start_workers(queue));
    trp_load *made = TRP_NEW(&queue->options->allocator, trp_load);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->queue = queue;
    made->owner = owner;
    made->arena.allocator = queue->options->allocator;
    made->desc = *desc;
    atomic_init(&made->abandoned, false);
    if (trp_image_desc_keep(&made->arena, &made->desc) != TRP_OK) {
        trp_load_free(made);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    take_download(made);
    *load = made;
    submit(queue, made);
    return TRP_OK;
}

// Frees abandoned loads from the front of a list, so that they do not pile up between frames.
static void drop_abandoned(trp_list *list) {
    while (list->first != NULL && TRP_OWNER(list->first, trp_load, link)->abandoned) {
        trp_load_free(pop(list));
    }
}

void trp_load_queue_abandon(trp_load *load) {
    trp_load_queue *queue = load->queue;
    trp_mutex_lock(&queue->mutex);
    load->abandoned = true;
    drop_abandoned(&queue->waiting);
    drop_abandoned(&queue->finished);
    trp_mutex_unlock(&queue->mutex);
}

trp_load *trp_load_queue_take(trp_load_queue *queue) {
    trp_mutex_lock(&queue->mutex);
    do {
        drop_abandoned(&queue->finished);
    } while (queue->finished.count == 0 && queue->mode == TRP_LOADING_INLINE && run_next(queue));
    trp_load *load = pop(&queue->finished);
    trp_mutex_unlock(&queue->mutex);
    return load;
}

void trp_load_queue_await(trp_load_queue *queue, double deadline) {
    trp_mutex_lock(&queue->mutex);
    if (queue->finished.count == 0 && queue->mode != TRP_LOADING_INLINE) {
        trp_condition_wait(&queue->changed, &queue->mutex, deadline);
    }
    trp_mutex_unlock(&queue->mutex);
}

void trp_load_free(trp_load *load) {
    const trp_allocator allocator = load->arena.allocator;
    trp_free(&allocator, load->bitmap.rgba);
    trp_file_destroy(&load->file);
    trp_arena_free(&load->arena);
    trp_free(&allocator, load);
}

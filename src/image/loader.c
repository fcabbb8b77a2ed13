#include "image/loader.h"

#include "base/memory.h"
#include "image/decode.h"
#include "image/read.h"
#include "image/source.h"
#include <math.h>
#include <stdio.h>

static trp_result copy_pixels(const trp_read_options *options, const trp_pixels *pixels, trp_picture *picture) {
    TRP_TRY(trp_check_image_size(&options->limits, (trp_size){pixels->width, pixels->height}));
    uint8_t *rows = trp_allocate(&options->allocator, (size_t)pixels->height, (size_t)pixels->width * 4);
    if (rows == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_pixels_copy(pixels, rows, (size_t)pixels->width * 4);
    *picture = (trp_picture){pixels->width, pixels->height, rows, options->allocator};
    return TRP_OK;
}

static trp_result make_bitmap(trp_load *load, trp_bytes file) {
    const trp_read_options *options = load->loader->options;
    const trp_image_desc *desc = &load->desc;
    trp_picture picture = {0};
    trp_result result = desc->pixels.rgba != NULL ? copy_pixels(options, &desc->pixels, &picture)
                                                  : trp_decode(options, desc->decoder, file, &picture);
    if (result == TRP_OK) {
        result = trp_bitmap_make(desc, &picture, &load->bitmap);
    }
    return result == TRP_OK ? TRP_OK : trp_error_at(result, desc->url);
}

static trp_result perform(trp_load *load) {
    if (trp_image_desc_has_content(&load->desc)) {
        return make_bitmap(load, load->desc.encoded);
    }
    const trp_read_options *options = load->loader->options;
    trp_content file;
    TRP_TRY(trp_read_url(options, load->desc.url, &file));
    const trp_result result = load->abandoned ? TRP_OK : make_bitmap(load, (trp_bytes){file.data, file.size});
    trp_free(&options->allocator, file.data);
    return result;
}

// Runs a load that is counted as running.
static void run(void *job) {
    trp_load *load = job;
    trp_loader *loader = load->loader;
    load->result = load->abandoned ? TRP_OK : perform(load);
    if (load->result != TRP_OK) {
        snprintf(load->message, sizeof load->message, "%s", trp_error_message());
    }
    trp_mutex_lock(&loader->mutex);
    trp_list_append(&loader->finished, &load->link);
    loader->running--;
    trp_condition_wake_all(&loader->changed);
    trp_mutex_unlock(&loader->mutex);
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
static bool run_next(trp_loader *loader) {
    trp_load *load = pop(&loader->waiting);
    if (load == NULL) {
        return false;
    }
    loader->running++;
    trp_mutex_unlock(&loader->mutex);
    run(load);
    trp_mutex_lock(&loader->mutex);
    return true;
}

static void work(void *context) {
    trp_loader *loader = context;
    trp_mutex_lock(&loader->mutex);
    while (!loader->closing) {
        if (!run_next(loader)) {
            trp_condition_wait(&loader->changed, &loader->mutex, INFINITY);
        }
    }
    trp_mutex_unlock(&loader->mutex);
}

static bool uses_host_jobs(const trp_loader *loader) {
    return loader->mode == TRP_LOADING_THREADS && loader->jobs.submit != NULL;
}

// Workers start with the first load, and leave one core to the frame.
static trp_result start_workers(trp_loader *loader) {
    if (loader->mode == TRP_LOADING_INLINE || uses_host_jobs(loader) || loader->worker_count > 0) {
        return TRP_OK;
    }
    const uint32_t spare_cores = trp_os_core_count() - 1;
    do {
        if (trp_thread_start(&loader->workers[loader->worker_count], work, loader) != TRP_OK) {
            return loader->worker_count > 0 ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
        }
    } while (++loader->worker_count < TRP_MIN(spare_cores, (uint32_t)TRP_MOST_WORKERS));
    return TRP_OK;
}

void trp_loader_init(trp_loader *loader, const trp_read_options *options, trp_loading mode, trp_jobs jobs) {
    *loader = (trp_loader){.options = options, .mode = mode, .jobs = jobs};
    trp_mutex_init(&loader->mutex);
    trp_condition_init(&loader->changed);
}

void trp_loader_destroy(trp_loader *loader) {
    trp_mutex_lock(&loader->mutex);
    loader->closing = true;
    trp_condition_wake_all(&loader->changed);
    while (loader->running > 0) {
        trp_condition_wait(&loader->changed, &loader->mutex, INFINITY);
    }
    trp_mutex_unlock(&loader->mutex);
    for (uint32_t i = 0; i < loader->worker_count; i++) {
        trp_thread_join(&loader->workers[i]);
    }
    while (loader->waiting.count + loader->finished.count > 0) {
        trp_load_free(pop(loader->waiting.count > 0 ? &loader->waiting : &loader->finished));
    }
    trp_condition_destroy(&loader->changed);
    trp_mutex_destroy(&loader->mutex);
}

static void submit(trp_loader *loader, trp_load *load) {
    trp_mutex_lock(&loader->mutex);
    if (uses_host_jobs(loader)) {
        loader->running++;
    } else {
        trp_list_append(&loader->waiting, &load->link);
        trp_condition_wake_all(&loader->changed);
    }
    trp_mutex_unlock(&loader->mutex);
    if (uses_host_jobs(loader)) {
        loader->jobs.submit(loader->jobs.context, run, load);
    }
}

trp_result trp_loader_start(trp_loader *loader, const trp_image_desc *desc, void *owner, trp_load **load) {
    TRP_TRY(start_workers(loader));
    trp_load *made = TRP_NEW(&loader->options->allocator, trp_load);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->loader = loader;
    made->owner = owner;
    made->arena.allocator = loader->options->allocator;
    made->desc = *desc;
    atomic_init(&made->abandoned, false);
    if (trp_image_desc_keep(&made->arena, &made->desc) != TRP_OK) {
        trp_load_free(made);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *load = made;
    submit(loader, made);
    return TRP_OK;
}

// Frees abandoned loads from the front of a list, so that they do not pile up between frames.
static void drop_abandoned(trp_list *list) {
    while (list->first != NULL && TRP_OWNER(list->first, trp_load, link)->abandoned) {
        trp_load_free(pop(list));
    }
}

void trp_loader_abandon(trp_load *load) {
    trp_loader *loader = load->loader;
    trp_mutex_lock(&loader->mutex);
    load->abandoned = true;
    drop_abandoned(&loader->waiting);
    drop_abandoned(&loader->finished);
    trp_mutex_unlock(&loader->mutex);
}

trp_load *trp_loader_take(trp_loader *loader) {
    trp_mutex_lock(&loader->mutex);
    do {
        drop_abandoned(&loader->finished);
    } while (loader->finished.count == 0 && loader->mode == TRP_LOADING_INLINE && run_next(loader));
    trp_load *load = pop(&loader->finished);
    trp_mutex_unlock(&loader->mutex);
    return load;
}

void trp_loader_await(trp_loader *loader, double deadline) {
    trp_mutex_lock(&loader->mutex);
    if (loader->finished.count == 0 && loader->mode != TRP_LOADING_INLINE) {
        trp_condition_wait(&loader->changed, &loader->mutex, deadline);
    }
    trp_mutex_unlock(&loader->mutex);
}

void trp_load_free(trp_load *load) {
    const trp_allocator allocator = load->arena.allocator;
    trp_free(&allocator, load->bitmap.rgba);
    trp_arena_free(&load->arena);
    trp_free(&allocator, load);
}

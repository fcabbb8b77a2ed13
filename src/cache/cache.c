#include "cache/cache.h"

#include "cache/crop.h"
#include "image/download.h"
#include "image/read.h"
#include "image/repack.h"
#include "image/source.h"
#include "image/url.h"
#include <string.h>

enum {
    DEFAULT_PAGE_SIDE = 2048,
    SMALLEST_PAGE_SIDE = 64,
    DEFAULT_UPLOAD_BUDGET = 2 << 20,
    DEFAULT_VIEWS_PER_IMAGE = 4096,
    LARGEST_SIDE = 1 << 15, // Frames hold page coordinates in 16 bits.
    OPTION_BYTES = 4,
};

static int32_t choose_page_side(const trp_cache_desc *desc, const trp_gpu *gpu) {
    int32_t side = desc->page_side != 0 ? desc->page_side : DEFAULT_PAGE_SIDE;
    while (side > TRP_MIN(gpu->device->info.max_image_side, LARGEST_SIDE)) {
        side /= 2;
    }
    while (desc->page_side == 0 && side > SMALLEST_PAGE_SIDE && (size_t)side * (size_t)side * 4 > gpu->budget / 2) {
        side /= 2;
    }
    return side;
}

trp_result trp_cache_init(trp_cache *cache, trp_gpu *gpu, const trp_renderer_desc *desc) {
    *cache = (trp_cache){
        .options = trp_read_options_filled(&(trp_read_options){desc->allocator, desc->io, desc->limits}),
        .desc = desc->cache,
        .gpu = gpu,
        .atlas = {.allocator = &cache->options.allocator,
                  .gpu = gpu,
                  .page_side = choose_page_side(&desc->cache, gpu),
                  .max_texture_side = gpu->device->info.max_image_side},
        .images.handles = trp_handles_begin((uintptr_t)&cache->images),
        .effects = {&cache->options.allocator, gpu, {trp_handles_begin((uintptr_t)&cache->effects)}},
    };
    trp_limits *limits = &cache->options.limits;
    limits->image_side = TRP_MIN(limits->image_side, TRP_MIN(gpu->device->info.max_image_side, LARGEST_SIDE));
    cache->desc.upload_budget = desc->cache.upload_budget != 0 ? desc->cache.upload_budget : DEFAULT_UPLOAD_BUDGET;
    cache->desc.views_per_image =
        desc->cache.views_per_image != 0 ? desc->cache.views_per_image : DEFAULT_VIEWS_PER_IMAGE;
    trp_load_queue_init(&cache->queue, &cache->options, desc);
    if (desc->io.base_url != NULL && desc->io.base_url[0] != '\0') {
        TRP_TRY(trp_url_resolve(&desc->allocator, NULL, desc->io.base_url, &cache->base_url));
    }
    cache->options.io.base_url = cache->base_url;
    trp_error_set(TRP_ERROR_OUT_OF_MEMORY, "out of memory while loading an image");
    cache->out_of_memory = trp_failure_capture(&desc->allocator, TRP_ERROR_OUT_OF_MEMORY);
    return cache->out_of_memory != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

void trp_cache_drop_transfer(trp_cache *cache) {
    trp_atlas_remove(&cache->atlas, cache->transfer.region);
    cache->transfer = (trp_transfer){0};
}

void trp_cache_cancel(trp_cache *cache, trp_entry *entry) {
    if (cache->transfer.region != NULL && cache->transfer.region->owner == entry) {
        trp_cache_drop_transfer(cache);
    }
    if (entry->load == NULL) {
        return;
    }
    if (entry->decoded) {
        trp_list_remove(&cache->uploads, &entry->load->task.link);
        trp_load_free(entry->load);
    } else {
        trp_load_queue_abandon(&entry->load->task);
    }
    entry->load = NULL;
    entry->decoded = false;
    cache->load_count--;
}

// Every user of a crop holds a lease, so by the final release all are idle.
static void destroy_crops(trp_cache *cache, trp_entry *entry) {
    const trp_allocator *allocator = &cache->options.allocator;
    cache->crop_count -= entry->idle_crops.count;
    while (entry->idle_crops.first != NULL) {
        trp_crop_destroy(allocator, TRP_OWNER(entry->idle_crops.first, trp_crop, link));
    }
    trp_map_free(&entry->crops, allocator);
    trp_free(allocator, entry->crop_grid);
}

static void destroy_entry(trp_cache *cache, trp_entry *entry) {
    const trp_allocator *allocator = &cache->options.allocator;
    trp_cache_cancel(cache, entry);
    destroy_crops(cache, entry);
    trp_atlas_remove(&cache->atlas, entry->region);
    trp_free(allocator, entry->bitmap.rgba);
    trp_failure_release(allocator, entry->failure);
    if (!entry->forgotten) {
        trp_map_remove(&cache->by_key, &entry->node);
    }
    trp_list_remove(&cache->entries, &entry->link);
    trp_free(allocator, entry);
}

void trp_cache_destroy(trp_cache *cache) {
    const trp_allocator *allocator = &cache->options.allocator;
    while (cache->entries.first != NULL) {
        destroy_entry(cache, TRP_OWNER(cache->entries.first, trp_entry, link));
    }
    trp_load_queue_destroy(&cache->queue);
    trp_map_free(&cache->by_key, allocator);
    trp_pool_free(&cache->images, allocator);
    trp_effects_free(&cache->effects);
    trp_failure_release(allocator, cache->out_of_memory);
    trp_free(allocator, cache->base_url);
}

void trp_cache_touch(trp_cache *cache, trp_entry *entry) {
    entry->version = ++cache->version;
}

trp_result trp_entry_check_pixels(const trp_entry *entry) {
    if (trp_entry_is_surface(entry)) {
        trp_error_set(TRP_ERROR_UNSUPPORTED, "is a target or a texture of the host's, so only the device can fill it");
        return trp_error_at(TRP_ERROR_UNSUPPORTED, entry->desc.url);
    }
    return TRP_OK;
}

trp_result trp_cache_load(trp_cache *cache, trp_entry *entry, const trp_image_desc *content) {
    TRP_TRY(trp_entry_check_pixels(entry));
    trp_image_desc desc = entry->desc;
    if (content != NULL) {
        desc.encoded = content->encoded;
        desc.pixels = content->pixels;
        desc.download = content->download;
    }
    trp_load *load = NULL;
    TRP_TRY(trp_load_start(&cache->queue, &desc, entry, &load));
    trp_cache_cancel(cache, entry);
    entry->load = load;
    cache->load_count++;
    entry->fingerprint = trp_image_desc_fingerprint(&desc);
    trp_failure_release(&cache->options.allocator, entry->failure);
    entry->failure = NULL;
    if (entry->status == TRP_STATUS_FAILED) {
        entry->status = TRP_STATUS_PENDING;
        trp_cache_touch(cache, entry);
    }
    return TRP_OK;
}

// An entry that is in no list yet, with its key made.
static trp_result draft_entry(const trp_cache *cache, const trp_image_desc *desc, trp_entry **entry) {
    const trp_allocator *allocator = &cache->options.allocator;
    char *url = NULL;
    TRP_TRY(trp_url_resolve(allocator, cache->base_url, desc->url, &url));
    const size_t length = strlen(url);
    const trp_bytes repack = trp_repack_bytes(desc->repack);
    trp_entry *made = trp_allocate_zeroed(allocator, 1, sizeof *made + OPTION_BYTES + repack.size + length + 1);
    if (made != NULL) {
        made->key[0] =
            (char)(desc->premultiplied | desc->mipmaps << 1 | desc->has_color_key << 2 | (repack.size > 0) << 3);
        memcpy(made->key + 1, desc->has_color_key ? &desc->color_key : &(trp_rgb){0}, sizeof(trp_rgb));
        made->node.key = (trp_bytes){made->key, OPTION_BYTES + repack.size + length};
        made->desc = *desc;
        made->desc.url = memcpy(made->key + OPTION_BYTES + repack.size, url, length + 1);
        made->desc.repack = repack.size > 0 ? memcpy(made->key + OPTION_BYTES, repack.data, repack.size) : NULL;
        made->desc.download = NULL;
        made->desc.encoded = (trp_bytes){0};
        made->desc.pixels = (trp_pixels){0};
    }
    trp_free(allocator, url);
    *entry = made;
    return made != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

// A new entry has no lease, no load and no place on the warm list.
static trp_result find_or_add(trp_cache *cache, const trp_image_desc *desc, trp_entry **entry, bool *is_new) {
    trp_entry *draft = NULL;
    TRP_TRY(draft_entry(cache, desc, &draft));
    trp_map_node *found = trp_map_find(&cache->by_key, draft->node.key);
    *is_new = found == NULL;
    if (*is_new && trp_map_insert(&cache->by_key, &cache->options.allocator, &draft->node, draft->node.key) == TRP_OK) {
        trp_list_append(&cache->entries, &draft->link);
        *entry = draft;
        return TRP_OK;
    }
    trp_free(&cache->options.allocator, draft);
    if (found == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *entry = TRP_OWNER(found, trp_entry, node);
    return TRP_OK;
}

static void leave_warm_list(trp_cache *cache, trp_entry *entry) {
    trp_list_remove(&cache->warm, &entry->warm_link);
    cache->warm_bytes -= entry->region->bytes;
}

static void lease(trp_cache *cache, trp_entry *entry) {
    if (entry->leases++ == 0 && entry->status == TRP_STATUS_READY) {
        leave_warm_list(cache, entry);
    }
}

// Loads an entry again if the description brings other content, or a decoder that it lacked.
static trp_result refresh(trp_cache *cache, trp_entry *entry, const trp_image_desc *desc) {
    const bool new_decoder = entry->desc.decoder.decode == NULL && desc->decoder.decode != NULL;
    if (new_decoder) {
        entry->desc.decoder = desc->decoder;
    }
    const bool new_content = trp_image_desc_has_content(desc) && trp_image_desc_fingerprint(desc) != entry->fingerprint;
    const bool stuck = entry->status != TRP_STATUS_READY && entry->fingerprint == 0 && !trp_entry_is_surface(entry);
    return new_content || (new_decoder && stuck) ? trp_cache_load(cache, entry, desc) : TRP_OK;
}

trp_result trp_cache_acquire(trp_cache *cache, const trp_image_desc *desc, trp_entry **entry) {
    trp_entry *found = NULL;
    bool is_new = false;
    TRP_TRY(find_or_add(cache, desc, &found, &is_new));
    const trp_result result = is_new ? trp_cache_load(cache, found, desc) : refresh(cache, found, desc);
    // A download that is not needed now would be out of date when it was.
    trp_file unused = trp_download_take(desc->download, found->desc.url);
    trp_file_destroy(&unused);
    if (result == TRP_OK) {
        lease(cache, found);
        *entry = found;
    } else if (is_new) {
        destroy_entry(cache, found);
    }
    return result;
}

trp_result trp_cache_claim(trp_cache *cache, const char *url, trp_entry **entry) {
    TRP_TRY(find_or_add(cache, &(trp_image_desc){.url = url}, entry, &(bool){false}));
    if ((*entry)->status == TRP_STATUS_READY && (*entry)->leases > 0 && !trp_entry_is_surface(*entry)) {
        return trp_error_at(TRP_FAIL(TRP_ERROR_ARGUMENT, "already names an image that is in use"), (*entry)->desc.url);
    }
    lease(cache, *entry);
    return TRP_OK;
}

bool trp_cache_evict(trp_cache *cache) {
    if (cache->warm.first == NULL) {
        return false;
    }
    trp_entry *entry = TRP_OWNER(cache->warm.first, trp_entry, warm_link);
    leave_warm_list(cache, entry);
    destroy_entry(cache, entry);
    return true;
}

void trp_cache_release(trp_cache *cache, trp_entry *entry) {
    if (--entry->leases > 0) {
        return;
    }
    const bool current = entry->status == TRP_STATUS_READY && entry->load == NULL && entry->failure == NULL &&
                         !entry->edited && !entry->forgotten;
    if (!current || entry->region->bytes > cache->desc.keep_warm_bytes) {
        destroy_entry(cache, entry);
        return;
    }
    trp_list_append(&cache->warm, &entry->warm_link);
    cache->warm_bytes += entry->region->bytes;
    while (cache->warm_bytes > cache->desc.keep_warm_bytes) {
        trp_cache_evict(cache);
    }
}

void trp_cache_forget(trp_cache *cache, const trp_map *urls) {
    for (trp_link *link = cache->entries.first; link != NULL;) {
        trp_entry *entry = TRP_OWNER(link, trp_entry, link);
        link = link->next;
        if (entry->forgotten || trp_entry_is_surface(entry) ||
            trp_map_find(urls, trp_text_bytes(entry->desc.url)) == NULL) {
            continue;
        }
        trp_map_remove(&cache->by_key, &entry->node);
        entry->forgotten = true;
        if (entry->leases == 0) {
            leave_warm_list(cache, entry);
            destroy_entry(cache, entry);
        }
    }
}

trp_result trp_cache_find_handle(const trp_cache *cache, trp_image image, trp_entry **entry) {
    *entry = trp_pool_find(&cache->images, image.id);
    if (*entry == NULL) {
        return TRP_FAIL(TRP_ERROR_DISPOSED, "the image handle is null, was released, or is another renderer's");
    }
    return TRP_OK;
}

void trp_progress_add(trp_progress *progress, const trp_entry *entry) {
    progress->total++;
    progress->ready += entry->status == TRP_STATUS_READY;
    progress->failed += entry->status == TRP_STATUS_FAILED;
}

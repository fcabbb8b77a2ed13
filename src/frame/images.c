// The public calls on trp_image handles.
#include "cache/uploads.h"
#include "frame/renderer.h"
#include "image/source.h"

static trp_result reserve_handle(trp_cache *cache) {
    const uint32_t capacity = cache->handles.capacity;
    if (trp_handles_in_use(&cache->handles) < capacity) {
        return TRP_OK;
    }
    const uint32_t grown = capacity + capacity / 2 + 16;
    TRP_TRY(trp_resize(&cache->options.allocator, &cache->handle_entries, grown, sizeof *cache->handle_entries));
    return trp_handles_grow(&cache->handles, &cache->options.allocator, grown);
}

static trp_result retry_if_failed(trp_cache *cache, trp_entry *entry, const trp_image_desc *desc) {
    const bool can_load = trp_image_desc_has_content(desc) || entry->fingerprint == 0;
    return entry->status == TRP_STATUS_FAILED && can_load ? trp_cache_load(cache, entry, desc) : TRP_OK;
}

trp_result trp_image_acquire(trp_renderer *renderer, const trp_image_desc *desc, trp_image *image) {
    TRP_NEED(renderer);
    TRP_NEED(desc);
    TRP_NEED(image);
    TRP_TRY(trp_image_desc_check(desc));
    trp_cache *cache = &renderer->cache;
    trp_entry *entry = NULL;
    TRP_TRY(reserve_handle(cache));
    TRP_TRY(trp_cache_acquire(cache, desc, &entry));
    const trp_result result = retry_if_failed(cache, entry, desc);
    if (result != TRP_OK) {
        trp_cache_release(cache, entry);
        return result;
    }
    const uint32_t slot = trp_handles_take(&cache->handles);
    cache->handle_entries[slot] = entry;
    image->id = trp_handles_id(&cache->handles, slot);
    return TRP_OK;
}

static trp_result find(const trp_renderer *renderer, trp_image image, trp_entry **entry) {
    if (renderer == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the renderer is null");
    }
    return trp_cache_find_handle(&renderer->cache, image, entry);
}

trp_result trp_image_release(trp_renderer *renderer, trp_image image) {
    trp_entry *entry = NULL;
    TRP_TRY(find(renderer, image, &entry));
    trp_handles_give_back(&renderer->cache.handles, trp_handle_slot(image.id));
    trp_cache_release(&renderer->cache, entry);
    return TRP_OK;
}

trp_result trp_image_wait(trp_renderer *renderer, trp_image image, double seconds) {
    trp_entry *entry = NULL;
    double deadline = 0;
    TRP_TRY(find(renderer, image, &entry));
    TRP_TRY(trp_deadline_in(seconds, &deadline));
    do {
        trp_uploads_flush(&renderer->cache);
    } while (entry->load != NULL && trp_uploads_await(&renderer->cache, deadline));
    if (entry->load != NULL) {
        return trp_fail_timeout(entry);
    }
    return entry->failure != NULL ? trp_failure_raise(entry->failure) : TRP_OK;
}

trp_result trp_image_reload(trp_renderer *renderer, trp_image image) {
    trp_entry *entry = NULL;
    TRP_TRY(find(renderer, image, &entry));
    if (entry->fingerprint != 0) {
        trp_error_set(TRP_ERROR_UNSUPPORTED, "came from memory; acquire it with its new content");
        return trp_error_at(TRP_ERROR_UNSUPPORTED, entry->desc.url);
    }
    return trp_cache_load(&renderer->cache, entry, NULL);
}

static trp_result update(trp_cache *cache, trp_entry *entry, trp_point corner, const trp_pixels *pixels) {
    TRP_TRY(trp_pixels_check(pixels));
    if (entry->status != TRP_STATUS_READY) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "is not ready, so cannot be updated; wait for it first");
    }
    const trp_size size = entry->bitmap.size;
    if (corner.x < 0 || corner.y < 0 || pixels->width > size.width - corner.x ||
        pixels->height > size.height - corner.y) {
        return TRP_FAIL(TRP_ERROR_FRAME_BOUNDS, "is %d x %d, so rectangle (%d, %d, %d, %d) does not fit", size.width,
                        size.height, corner.x, corner.y, pixels->width, pixels->height);
    }
    return trp_uploads_edit(cache, entry, corner, pixels);
}

trp_result trp_image_update(trp_renderer *renderer, trp_image image, trp_point corner, const trp_pixels *pixels) {
    trp_entry *entry = NULL;
    TRP_TRY(find(renderer, image, &entry));
    TRP_NEED(pixels);
    const trp_result result = update(&renderer->cache, entry, corner, pixels);
    return result == TRP_OK ? TRP_OK : trp_error_at(result, entry->desc.url);
}

// The public calls on trp_image handles.
#include "cache/surfaces.h"
#include "cache/uploads.h"
#include "frame/renderer.h"
#include "image/source.h"

static trp_result retry_if_failed(trp_cache *cache, trp_entry *entry, const trp_image_desc *desc) {
    const bool can_load = trp_image_desc_has_content(desc) || (entry->fingerprint == 0 && !trp_entry_is_surface(entry));
    return entry->status == TRP_STATUS_FAILED && can_load ? trp_cache_load(cache, entry, desc) : TRP_OK;
}

trp_result trp_image_acquire(trp_renderer *renderer, const trp_image_desc *desc, trp_image *image) {
    TRP_NEED(renderer);
    TRP_NEED(desc);
    TRP_NEED(image);
    TRP_TRY(trp_image_desc_check(desc));
    trp_cache *cache = &renderer->cache;
    trp_entry *entry = NULL;
    TRP_TRY(trp_pool_reserve(&cache->images, &cache->options.allocator));
    TRP_TRY(trp_cache_acquire(cache, desc, &entry));
    const trp_result result = retry_if_failed(cache, entry, desc);
    if (result != TRP_OK) {
        trp_cache_release(cache, entry);
        return result;
    }
    image->id = trp_pool_add(&cache->images, entry);
    return TRP_OK;
}

trp_result trp_image_create_target(trp_renderer *renderer, const trp_target_desc *desc, trp_image *target) {
    TRP_NEED(renderer);
    TRP_NEED(desc);
    TRP_NEED(target);
    if (TRP_MAX(desc->size.width, desc->size.height) > renderer->max_target_side) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "a target of %d x %d is over the device's limit of %d a side",
                        desc->size.width, desc->size.height, renderer->max_target_side);
    }
    trp_cache *cache = &renderer->cache;
    trp_entry *entry = NULL;
    TRP_TRY(trp_pool_reserve(&cache->images, &cache->options.allocator));
    TRP_TRY(trp_surface_make_target(cache, desc, &entry));
    target->id = trp_pool_add(&cache->images, entry);
    return TRP_OK;
}

static trp_result find(const trp_renderer *renderer, trp_image image, trp_entry **entry) {
    if (renderer == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the renderer is null");
    }
    return trp_cache_find_handle(&renderer->cache, image, entry);
}

trp_result trp_renderer_find_target(const trp_renderer *renderer, trp_image target, const trp_page **page) {
    trp_entry *entry = NULL;
    TRP_TRY(find(renderer, target, &entry));
    if (entry->region == NULL || entry->region->page->kind != TRP_PAGE_TARGET) {
        trp_error_set(TRP_ERROR_ARGUMENT, "is not a target; make one with trp_image_create_target()");
        trp_error_at(TRP_ERROR_ARGUMENT, entry->desc.url);
        return TRP_ERROR_ARGUMENT;
    }
    *page = entry->region->page;
    return TRP_OK;
}

trp_result trp_image_release(trp_renderer *renderer, trp_image image) {
    trp_entry *entry = NULL;
    TRP_TRY(find(renderer, image, &entry));
    trp_pool_remove(&renderer->cache.images, image.id);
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
    TRP_TRY(trp_entry_check_pixels(entry));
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
    TRP_TRY(trp_entry_check_pixels(entry));
    const trp_result result = update(&renderer->cache, entry, corner, pixels);
    return result == TRP_OK ? TRP_OK : trp_error_at(result, entry->desc.url);
}

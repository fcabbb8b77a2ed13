#include "cache/surfaces.h"

#include "cache/placement.h"
#include "cache/uploads.h"
#include <inttypes.h>
#include <stdio.h>

static trp_result check_size(const trp_cache *cache, trp_size size) {
    if (size.width <= 0 || size.height <= 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a texture cannot be %d x %d", size.width, size.height);
    }
    if (TRP_MAX(size.width, size.height) > cache->options.limits.image_side) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "a texture of %d x %d is over the limit image_side of %d", size.width,
                        size.height, cache->options.limits.image_side);
    }
    return TRP_OK;
}

trp_result trp_surface_find_room(trp_cache *cache, trp_page shape, trp_region **region) {
    trp_result result = TRP_OK;
    do {
        result = trp_place_apart(&cache->atlas, shape, region);
    } while (result == TRP_ERROR_LIMIT && trp_cache_evict(cache));
    return result;
}

static trp_result place(trp_cache *cache, trp_page shape, trp_region **region) {
    TRP_TRY(check_size(cache, shape.shelves.size));
    return trp_surface_find_room(cache, shape, region);
}

static void move_in(trp_cache *cache, trp_entry *entry, trp_region *region, trp_bitmap bitmap) {
    trp_cache_cancel(cache, entry);
    trp_atlas_remove(&cache->atlas, entry->region);
    trp_failure_release(&cache->options.allocator, entry->failure);
    trp_free(&cache->options.allocator, entry->bitmap.rgba);
    region->owner = entry;
    entry->region = region;
    entry->bitmap = bitmap;
    entry->failure = NULL;
    entry->status = TRP_STATUS_READY;
    entry->edited = true;
    entry->bitmap_version++;
    trp_cache_note_pixels(cache, entry);
    trp_cache_touch(cache, entry);
}

// Takes the region over.
static trp_result claim(trp_cache *cache, const char *url, trp_region *region, trp_bitmap bitmap, trp_entry **entry) {
    char made_up[48];
    snprintf(made_up, sizeof made_up, "troupe:/texture/%" PRIu64, ++cache->surfaces_made);
    const trp_result result = trp_cache_claim(cache, url != NULL ? url : made_up, entry);
    if (result != TRP_OK) {
        trp_atlas_remove(&cache->atlas, region);
        return result;
    }
    move_in(cache, *entry, region, bitmap);
    return TRP_OK;
}

static trp_result add(trp_cache *cache, const char *url, trp_page shape, trp_entry **entry) {
    if (url != NULL && url[0] == '\0') {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a texture's url is empty");
    }
    trp_region *region = NULL;
    TRP_TRY(place(cache, shape, &region));
    return claim(cache, url, region, (trp_bitmap){.size = region->page->shelves.size, .levels = 1}, entry);
}

trp_result trp_surface_adopt(trp_cache *cache, const trp_bitmap *bitmap, trp_entry **entry) {
    trp_region *region = NULL;
    TRP_TRY(trp_uploads_find_room(cache, bitmap, NULL, &region));
    const trp_rect whole = {0, 0, bitmap->size.width, bitmap->size.height};
    const trp_result result = trp_atlas_write(&cache->atlas, region, bitmap, 0, whole);
    if (result != TRP_OK) {
        trp_atlas_remove(&cache->atlas, region);
        return result;
    }
    return claim(cache, NULL, region, *bitmap, entry);
}

trp_result trp_surface_make_target(trp_cache *cache, const trp_target_desc *desc, trp_entry **entry) {
    const trp_page shape = {
        .kind = TRP_PAGE_TARGET, .shelves.size = desc->size, .levels = 1, .accumulates = desc->accumulates};
    return add(cache, desc->url, shape, entry);
}

trp_result trp_surface_wrap(trp_cache *cache, trp_texture *texture, const trp_texture_desc *desc, trp_entry **entry) {
    const trp_page shape = {
        .kind = TRP_PAGE_WRAPPED,
        .shelves.size = desc->size,
        .levels = 1,
        .foreign =
            (uint8_t)((desc->bottom_first ? TRP_FOREIGN_FLIPPED : 0) |
                      (desc->premultiplied ? 0 : TRP_FOREIGN_STRAIGHT) | (desc->linear ? TRP_FOREIGN_LINEAR : 0)),
    };
    TRP_TRY(add(cache, desc->url, shape, entry));
    (*entry)->region->page->texture = texture;
    return TRP_OK;
}

void trp_surfaces_lose(trp_cache *cache) {
    for (trp_link *link = cache->entries.first; link != NULL; link = link->next) {
        trp_entry *entry = TRP_OWNER(link, trp_entry, link);
        if (entry->status == TRP_STATUS_READY && entry->region->page->kind == TRP_PAGE_WRAPPED) {
            entry->status = TRP_STATUS_FAILED;
            trp_error_set(TRP_ERROR_DEVICE_LOST, "was a texture of the old device; wrap another under the same URL");
            trp_uploads_fail(cache, entry, trp_error_at(TRP_ERROR_DEVICE_LOST, entry->desc.url));
        }
    }
}

#include "cache/crops.h"

#include "base/rect.h"
#include "cache/crop_grid.h"
#include "cache/outline.h"
#include "image/source.h"
#include <string.h>

bool trp_crops_exceed_limit(const trp_cache *cache, const trp_entry *entry) {
    return entry->crops.count > cache->desc.views_per_image;
}

static void reclaim(trp_cache *cache, trp_entry *entry) {
    while (trp_crops_exceed_limit(cache, entry) && entry->idle_crops.first != NULL) {
        trp_crop *oldest = TRP_OWNER(entry->idle_crops.first, trp_crop, link);
        trp_crop_grid_remove(oldest);
        trp_crop_destroy(&cache->options.allocator, oldest);
        cache->crop_count--;
    }
}

static trp_crop *add_crop(trp_cache *cache, trp_entry *entry, trp_rect rect) {
    const trp_allocator *allocator = &cache->options.allocator;
    trp_crop *crop = TRP_NEW(allocator, trp_crop);
    if (crop == NULL) {
        return NULL;
    }
    *crop = (trp_crop){.entry = entry, .rect = rect};
    if (trp_map_insert(&entry->crops, allocator, &crop->node, (trp_bytes){&crop->rect, sizeof rect}) != TRP_OK) {
        trp_free(allocator, crop);
        return NULL;
    }
    trp_list_append(&entry->idle_crops, &crop->link);
    trp_crop_grid_add(crop);
    cache->crop_count++;
    return crop;
}

static bool is_measured(const trp_crop *crop) {
    return crop->bitmap_version == crop->entry->bitmap_version;
}

trp_result trp_crop_acquire(trp_cache *cache, trp_entry *entry, trp_rect rect, trp_crop **crop) {
    trp_map_node *node = trp_map_find(&entry->crops, (trp_bytes){&rect, sizeof rect});
    trp_crop *found = node != NULL ? TRP_OWNER(node, trp_crop, node) : add_crop(cache, entry, rect);
    if (found == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    if (found->users++ == 0) {
        trp_list_remove(&entry->idle_crops, &found->link);
    }
    if (!is_measured(found)) {
        trp_crop_measure(&cache->options.allocator, found);
    }
    reclaim(cache, entry);
    *crop = found;
    return TRP_OK;
}

void trp_crop_release(trp_cache *cache, trp_crop *crop) {
    trp_entry *entry = crop->entry;
    if (--crop->users == 0) {
        trp_list_append(&entry->idle_crops, &crop->link);
        reclaim(cache, entry);
    }
}

// Whether measuring the whole crop again costs about as much as following an edit of `part`.
static bool is_worth_measuring(const trp_crop *crop, trp_rect part) {
    return (int64_t)crop->rect.width * crop->rect.height <= 4 * (int64_t)part.width * part.height + 1024;
}

// Returns whether the visible part has changed.
static bool end_edit(const trp_allocator *allocator, trp_crop *crop, trp_rect part) {
    const trp_rect before = crop->visible;
    if (is_worth_measuring(crop, part)) {
        trp_crop_measure(allocator, crop);
    } else {
        trp_crop_end_edit(allocator, crop, part);
        trp_outlines_follow_edit(allocator, crop, before, part);
    }
    return memcmp(&before, &crop->visible, sizeof before) != 0;
}

void trp_crops_overwrite(trp_cache *cache, trp_entry *entry, trp_point corner, const trp_pixels *pixels) {
    const trp_allocator *allocator = &cache->options.allocator;
    const trp_rect area = {corner.x, corner.y, pixels->width, pixels->height};
    trp_crop *touched = NULL;
    if (trp_crop_grid_provide(allocator, entry)) {
        touched = trp_crop_grid_find(entry, area);
    } else {
        entry->bitmap_version++;
        trp_cache_touch(cache, entry);
    }
    for (trp_crop *crop = touched; crop != NULL; crop = crop->next_found) {
        if (is_measured(crop)) {
            trp_crop_begin_edit(crop, trp_rect_overlap(crop->rect, area));
        }
    }
    const size_t stride = (size_t)entry->bitmap.size.width * 4;
    trp_pixels_copy(pixels, entry->bitmap.rgba + (size_t)corner.y * stride + (size_t)corner.x * 4, stride);
    for (trp_crop *crop = touched; crop != NULL; crop = crop->next_found) {
        // Scenes fit every quad of a touched entry again, so it is left alone unless one has changed.
        if (is_measured(crop) && end_edit(allocator, crop, trp_rect_overlap(crop->rect, area))) {
            trp_cache_touch(cache, entry);
        }
    }
    trp_cache_note_pixels(cache, entry);
    cache->version++;
}

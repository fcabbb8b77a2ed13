#include "cache/crops.h"

#include <string.h>

static bool is_transparent(const trp_bitmap *bitmap, trp_rect rect) {
    const trp_pixels part = trp_bitmap_part(bitmap, 0, rect);
    uint32_t seen = 0;
    for (size_t y = 0; y < (size_t)rect.height && seen == 0; y++) {
        for (size_t x = 0; x < (size_t)rect.width; x++) {
            // A premultiplied texel can add light with no alpha, so every channel counts.
            uint32_t texel = 0;
            memcpy(&texel, part.rgba + y * part.stride + x * 4, sizeof texel);
            seen |= texel;
        }
    }
    return seen == 0;
}

static trp_rect visible_part(const trp_bitmap *bitmap, trp_rect rect) {
    while (rect.height > 0 && is_transparent(bitmap, (trp_rect){rect.x, rect.y, rect.width, 1})) {
        rect.y++;
        rect.height--;
    }
    if (rect.height == 0) {
        return (trp_rect){0};
    }
    while (is_transparent(bitmap, (trp_rect){rect.x, rect.y + rect.height - 1, rect.width, 1})) {
        rect.height--;
    }
    while (is_transparent(bitmap, (trp_rect){rect.x, rect.y, 1, rect.height})) {
        rect.x++;
        rect.width--;
    }
    while (is_transparent(bitmap, (trp_rect){rect.x + rect.width - 1, rect.y, 1, rect.height})) {
        rect.width--;
    }
    return rect;
}

static bool holds_a_texel(int32_t start, int32_t length, uint32_t level) {
    return (start + (1 << level) - 1) >> level < (start + length) >> level;
}

static void measure(trp_crop *crop) {
    const trp_bitmap *bitmap = &crop->entry->bitmap;
    const trp_rect rect = crop->rect;
    uint32_t levels = 1;
    while (levels < bitmap->levels && holds_a_texel(rect.x, rect.width, levels) &&
           holds_a_texel(rect.y, rect.height, levels)) {
        levels++;
    }
    crop->top_mip = (uint8_t)(levels - 1);
    // Coarse levels spread colour over the whole frame.
    crop->visible = levels > 1 || trp_entry_is_surface(crop->entry) ? rect : visible_part(bitmap, rect);
    crop->pixel_version = crop->entry->pixel_version;
}

static void forget_outlines(trp_cache *cache, trp_crop *crop) {
    for (size_t turn = 0; turn < TRP_COUNT_OF(crop->outlines); turn++) {
        trp_free(&cache->options.allocator, crop->outlines[turn]);
        crop->outlines[turn] = NULL;
    }
}

static void destroy_oldest_idle(trp_cache *cache, trp_entry *entry) {
    trp_crop *crop = TRP_OWNER(entry->idle_crops.first, trp_crop, link);
    trp_list_remove(&entry->idle_crops, &crop->link);
    trp_map_remove(&entry->crops, &crop->node);
    forget_outlines(cache, crop);
    trp_free(&cache->options.allocator, crop);
    cache->crop_count--;
}

bool trp_crops_exceed_limit(const trp_cache *cache, const trp_entry *entry) {
    return entry->crops.count > cache->desc.views_per_image;
}

static void reclaim(trp_cache *cache, trp_entry *entry) {
    while (trp_crops_exceed_limit(cache, entry) && entry->idle_crops.first != NULL) {
        destroy_oldest_idle(cache, entry);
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
    cache->crop_count++;
    return crop;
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
    if (found->pixel_version != entry->pixel_version) {
        forget_outlines(cache, found);
        measure(found);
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

void trp_crops_destroy(trp_cache *cache, trp_entry *entry) {
    while (entry->idle_crops.first != NULL) {
        destroy_oldest_idle(cache, entry);
    }
    trp_map_free(&entry->crops, &cache->options.allocator);
}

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

static void measure(trp_crop *view) {
    const trp_bitmap *bitmap = &view->entry->bitmap;
    const trp_rect rect = view->rect;
    uint32_t levels = 1;
    while (levels < bitmap->levels && holds_a_texel(rect.x, rect.width, levels) &&
           holds_a_texel(rect.y, rect.height, levels)) {
        levels++;
    }
    view->top_mip = (uint8_t)(levels - 1);
    // Coarse levels spread colour over the whole frame.
    view->visible = levels > 1 || trp_entry_is_surface(view->entry) ? rect : visible_part(bitmap, rect);
    view->pixel_version = view->entry->pixel_version;
}

static void forget_outlines(trp_cache *cache, trp_crop *view) {
    for (size_t turn = 0; turn < TRP_COUNT_OF(view->outlines); turn++) {
        trp_free(&cache->options.allocator, view->outlines[turn]);
        view->outlines[turn] = NULL;
    }
}

static void destroy_oldest_idle(trp_cache *cache, trp_entry *entry) {
    trp_crop *view = TRP_OWNER(entry->idle_views.first, trp_crop, link);
    trp_list_remove(&entry->idle_views, &view->link);
    trp_map_remove(&entry->views, &view->node);
    forget_outlines(cache, view);
    trp_free(&cache->options.allocator, view);
    cache->view_count--;
}

bool trp_crops_exceed_limit(const trp_cache *cache, const trp_entry *entry) {
    return entry->views.count > cache->desc.views_per_image;
}

static void reclaim(trp_cache *cache, trp_entry *entry) {
    while (trp_crops_exceed_limit(cache, entry) && entry->idle_views.first != NULL) {
        destroy_oldest_idle(cache, entry);
    }
}

static trp_crop *add_view(trp_cache *cache, trp_entry *entry, trp_rect rect) {
    const trp_allocator *allocator = &cache->options.allocator;
    trp_crop *view = TRP_NEW(allocator, trp_crop);
    if (view == NULL) {
        return NULL;
    }
    *view = (trp_crop){.entry = entry, .rect = rect};
    if (trp_map_insert(&entry->views, allocator, &view->node, (trp_bytes){&view->rect, sizeof rect}) != TRP_OK) {
        trp_free(allocator, view);
        return NULL;
    }
    trp_list_append(&entry->idle_views, &view->link);
    cache->view_count++;
    return view;
}

trp_result trp_crop_acquire(trp_cache *cache, trp_entry *entry, trp_rect rect, trp_crop **view) {
    trp_map_node *node = trp_map_find(&entry->views, (trp_bytes){&rect, sizeof rect});
    trp_crop *found = node != NULL ? TRP_OWNER(node, trp_crop, node) : add_view(cache, entry, rect);
    if (found == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    if (found->users++ == 0) {
        trp_list_remove(&entry->idle_views, &found->link);
    }
    if (found->pixel_version != entry->pixel_version) {
        forget_outlines(cache, found);
        measure(found);
    }
    reclaim(cache, entry);
    *view = found;
    return TRP_OK;
}

void trp_crop_release(trp_cache *cache, trp_crop *view) {
    trp_entry *entry = view->entry;
    if (--view->users == 0) {
        trp_list_append(&entry->idle_views, &view->link);
        reclaim(cache, entry);
    }
}

void trp_crops_destroy(trp_cache *cache, trp_entry *entry) {
    while (entry->idle_views.first != NULL) {
        destroy_oldest_idle(cache, entry);
    }
    trp_map_free(&entry->views, &cache->options.allocator);
}

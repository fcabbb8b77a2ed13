#include "cache/crop.h"

#include "base/rect.h"
#include <string.h>

// A premultiplied texel can add light with no alpha, so it shows if any bit is set.
static uint32_t texel_bits(const trp_pixels *pixels, size_t x, size_t y) {
    uint32_t texel = 0;
    memcpy(&texel, pixels->rgba + y * pixels->stride + x * 4, sizeof texel);
    return texel;
}

static bool is_transparent(const trp_bitmap *bitmap, trp_rect rect) {
    const trp_pixels part = trp_bitmap_part(bitmap, 0, rect);
    uint32_t seen = 0;
    for (size_t y = 0; y < (size_t)rect.height && seen == 0; y++) {
        for (size_t x = 0; x < (size_t)rect.width; x++) {
            seen |= texel_bits(&part, x, y);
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

static void forget(const trp_allocator *allocator, trp_crop *crop) {
    for (size_t turn = 0; turn < TRP_COUNT_OF(crop->outlines); turn++) {
        trp_free(allocator, crop->outlines[turn]);
        crop->outlines[turn] = NULL;
    }
    trp_free(allocator, crop->counts);
    crop->counts = NULL;
}

void trp_crop_measure(const trp_allocator *allocator, trp_crop *crop) {
    forget(allocator, crop);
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
    crop->bitmap_version = crop->entry->bitmap_version;
}

static void count_texels(trp_crop *crop, trp_rect part, int32_t step) {
    const trp_pixels pixels = trp_bitmap_part(&crop->entry->bitmap, 0, part);
    int32_t *rows = crop->counts + (part.y - crop->rect.y);
    int32_t *columns = crop->counts + crop->rect.height + (part.x - crop->rect.x);
    for (size_t y = 0; y < (size_t)part.height; y++) {
        int32_t in_row = 0;
        for (size_t x = 0; x < (size_t)part.width; x++) {
            const int32_t change = texel_bits(&pixels, x, y) != 0 ? step : 0;
            columns[x] += change;
            in_row += change;
        }
        rows[y] += in_row;
    }
}

// Narrows a range of rows or columns to those in which something shows. `counts` is that of its first.
static void trim_range(const int32_t *counts, int32_t *start, int32_t *length) {
    for (; *length > 0 && *counts == 0; counts++) {
        ++*start;
        --*length;
    }
    while (*length > 0 && counts[*length - 1] == 0) {
        --*length;
    }
}

static trp_rect counted_part(const trp_crop *crop, trp_rect within) {
    trim_range(crop->counts + (within.y - crop->rect.y), &within.y, &within.height);
    trim_range(crop->counts + crop->rect.height + (within.x - crop->rect.x), &within.x, &within.width);
    return within.width > 0 ? within : (trp_rect){0};
}

static trp_rect enclose(trp_rect a, trp_rect b) {
    if (a.width == 0 || b.width == 0) {
        return a.width == 0 ? b : a;
    }
    const int32_t left = TRP_MIN(a.x, b.x);
    const int32_t top = TRP_MIN(a.y, b.y);
    return (trp_rect){left, top, TRP_MAX(a.x + a.width, b.x + b.width) - left,
                      TRP_MAX(a.y + a.height, b.y + b.height) - top};
}

static bool meets_edge(trp_rect rect, trp_rect part) {
    const trp_rect met = trp_rect_overlap(rect, part);
    return met.width > 0 && (met.x == rect.x || met.y == rect.y || met.x + met.width == rect.x + rect.width ||
                             met.y + met.height == rect.y + rect.height);
}

void trp_crop_begin_edit(trp_crop *crop, trp_rect part) {
    if (crop->counts != NULL) {
        count_texels(crop, part, -1);
    }
}

void trp_crop_end_edit(const trp_allocator *allocator, trp_crop *crop, trp_rect part) {
    if (crop->top_mip > 0) {
        return;
    }
    const trp_bitmap *bitmap = &crop->entry->bitmap;
    const trp_rect most = enclose(crop->visible, part);
    if (crop->counts != NULL) {
        count_texels(crop, part, 1);
    } else if (meets_edge(crop->visible, part)) {
        crop->counts =
            trp_allocate_zeroed(allocator, (size_t)crop->rect.height + (size_t)crop->rect.width, sizeof *crop->counts);
        if (crop->counts != NULL) {
            count_texels(crop, most, 1);
        }
    } else {
        crop->visible = enclose(crop->visible, visible_part(bitmap, part));
        return;
    }
    crop->visible = crop->counts != NULL ? counted_part(crop, most) : visible_part(bitmap, most);
}

void trp_crop_destroy(const trp_allocator *allocator, trp_crop *crop) {
    trp_list_remove(&crop->entry->idle_crops, &crop->link);
    trp_map_remove(&crop->entry->crops, &crop->node);
    forget(allocator, crop);
    trp_free(allocator, crop);
}

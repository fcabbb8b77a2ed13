#include "cache/outline.h"

#include "image/turn.h"

const uint8_t *trp_crop_texel(const trp_crop *crop, trp_turn turn, int32_t x, int32_t y) {
    // What only the device has may show anywhere, and hides nothing.
    static const uint8_t unknown[4] = {0, 0, 0, 1};
    const trp_bitmap *bitmap = &crop->entry->bitmap;
    if (bitmap->rgba == NULL) {
        return unknown;
    }
    const trp_rect seen = crop->visible;
    const trp_point stored[] = {
        [TRP_TURN_NONE] = {x, y},
        [TRP_TURN_90] = {seen.width - 1 - y, x},
        [TRP_TURN_180] = {seen.width - 1 - x, seen.height - 1 - y},
        [TRP_TURN_270] = {y, seen.height - 1 - x},
    };
    return bitmap->rgba +
           ((size_t)(seen.y + stored[turn].y) * (size_t)bitmap->size.width + (size_t)(seen.x + stored[turn].x)) * 4;
}

static trp_row_spans find_spans(const trp_crop *crop, trp_turn turn, uint16_t width, int32_t y) {
    if (trp_entry_is_surface(crop->entry)) {
        return (trp_row_spans){0, width, width, 0};
    }
    trp_row_spans spans = {width, 0, width, 0};
    uint16_t run_first = 0;
    for (uint16_t x = 0; x < width; x++) {
        const uint8_t *texel = trp_crop_texel(crop, turn, x, y);
        const uint16_t end = (uint16_t)(x + 1);
        if (trp_texel_shows(texel)) {
            spans.seen_first = TRP_MIN(spans.seen_first, x);
            spans.seen_end = end;
        }
        if (texel[3] != UINT8_MAX) {
            run_first = end;
        } else if (end - run_first > spans.solid_end - spans.solid_first) {
            spans.solid_first = run_first;
            spans.solid_end = end;
        }
    }
    return spans;
}

static trp_masks find_masks(const trp_crop *crop, trp_turn turn, bool mirrored, uint64_t *seen, uint64_t *solid) {
    const trp_size size = trp_turned_size(crop->visible, turn);
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++) {
            const uint8_t *texel = trp_crop_texel(crop, turn, mirrored ? size.width - 1 - x : x, y);
            seen[y] |= (uint64_t)trp_texel_shows(texel) << x;
            solid[y] |= (uint64_t)(texel[3] == UINT8_MAX) << x;
        }
    }
    return (trp_masks){seen, solid};
}

trp_result trp_outline_make(const trp_allocator *allocator, trp_crop *crop, trp_turn turn) {
    const trp_size size = trp_turned_size(crop->visible, turn);
    const size_t mask_rows = TRP_MAX(size.width, size.height) <= TRP_MASK_SIDE ? ((size_t)size.height + 3) / 4 * 4 : 0;
    trp_outline *outline = trp_allocate_zeroed(
        allocator, 1, sizeof *outline + 4 * mask_rows * sizeof(uint64_t) + (size_t)size.height * sizeof(trp_row_spans));
    if (outline == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    outline->mask_rows = (uint32_t)mask_rows;
    for (size_t mirrored = 0; mirrored < 2 && mask_rows > 0; mirrored++) {
        uint64_t *seen = outline->storage + 2 * mirrored * mask_rows;
        outline->masks[mirrored] = find_masks(crop, turn, mirrored, seen, seen + mask_rows);
    }
    trp_row_spans *rows = (void *)(outline->storage + 4 * mask_rows);
    for (int32_t y = 0; y < size.height; y++) {
        rows[y] = find_spans(crop, turn, (uint16_t)size.width, y);
    }
    outline->rows = rows;
    crop->outlines[turn] = outline;
    return TRP_OK;
}

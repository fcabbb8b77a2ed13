#include "cache/outline.h"

#include "base/rect.h"
#include "image/turn.h"
#include <string.h>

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

static const trp_row_spans NO_SPANS = {UINT16_MAX, 0, UINT16_MAX, 0};

static void add_seen(trp_row_spans *spans, int32_t first, int32_t end) {
    if (first < end) {
        spans->seen_first = (uint16_t)TRP_MIN(spans->seen_first, first);
        spans->seen_end = (uint16_t)TRP_MAX(spans->seen_end, end);
    }
}

static void offer_solid(trp_row_spans *spans, int32_t first, int32_t end) {
    if (first < end && end - first > spans->solid_end - spans->solid_first) {
        spans->solid_first = (uint16_t)first;
        spans->solid_end = (uint16_t)end;
    }
}

// Adds what `old` says of the texels from `first` to `end`, once it has moved right by `shift`.
static void keep_spans(trp_row_spans *spans, trp_row_spans old, int32_t shift, int32_t first, int32_t end) {
    add_seen(spans, TRP_MAX(old.seen_first + shift, first), TRP_MIN(old.seen_end + shift, end));
    offer_solid(spans, TRP_MAX(old.solid_first + shift, first), TRP_MIN(old.solid_end + shift, end));
}

// Reads the texels of row `y` from `first` to `end`, and takes the word of `old` for the rest.
static trp_row_spans find_spans(const trp_crop *crop, trp_turn turn, trp_row_spans old, int32_t y, int32_t first,
                                int32_t end) {
    if (trp_entry_is_surface(crop->entry)) {
        return (trp_row_spans){(uint16_t)first, (uint16_t)end, UINT16_MAX, 0};
    }
    trp_row_spans spans = NO_SPANS;
    keep_spans(&spans, old, 0, 0, first);
    keep_spans(&spans, old, 0, end, UINT16_MAX);
    int32_t run_first = old.solid_end >= first ? TRP_MIN(old.solid_first, first) : first;
    for (int32_t x = first; x < end; x++) {
        const uint8_t *texel = trp_crop_texel(crop, turn, x, y);
        if (trp_texel_shows(texel)) {
            add_seen(&spans, x, x + 1);
        }
        if (texel[3] == UINT8_MAX) {
            offer_solid(&spans, run_first, x + 1);
        } else {
            run_first = x + 1;
        }
    }
    if (old.solid_first <= end && old.solid_end > end) {
        offer_solid(&spans, run_first, old.solid_end);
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

static bool has_masks(const trp_crop *crop) {
    return TRP_MAX(crop->visible.width, crop->visible.height) <= TRP_MASK_SIDE;
}

static trp_outline *allocate_outline(const trp_allocator *allocator, size_t mask_rows, int32_t height) {
    trp_outline *outline = trp_allocate_zeroed(
        allocator, 1, sizeof *outline + 4 * mask_rows * sizeof(uint64_t) + (size_t)height * sizeof(trp_row_spans));
    if (outline != NULL) {
        outline->mask_rows = (uint32_t)mask_rows;
        outline->rows = (void *)(outline->storage + 4 * mask_rows);
    }
    return outline;
}

static trp_outline *read_outline(const trp_allocator *allocator, const trp_crop *crop, trp_turn turn) {
    const trp_size size = trp_turned_size(crop->visible, turn);
    const size_t mask_rows = has_masks(crop) ? ((size_t)size.height + 3) / 4 * 4 : 0;
    trp_outline *outline = allocate_outline(allocator, mask_rows, size.height);
    for (size_t mirrored = 0; outline != NULL && mirrored < 2 && mask_rows > 0; mirrored++) {
        uint64_t *seen = outline->storage + 2 * mirrored * mask_rows;
        outline->masks[mirrored] = find_masks(crop, turn, mirrored, seen, seen + mask_rows);
    }
    for (int32_t y = 0; outline != NULL && y < size.height; y++) {
        outline->rows[y] = find_spans(crop, turn, NO_SPANS, y, 0, size.width);
    }
    return outline;
}

trp_result trp_outline_make(const trp_allocator *allocator, trp_crop *crop, trp_turn turn) {
    crop->outlines[turn] = read_outline(allocator, crop, turn);
    return crop->outlines[turn] != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

// Where a rectangle of the image lies from the top left of the visible part, once that is upright.
static trp_rect upright_place(const trp_crop *crop, trp_turn turn, trp_rect rect) {
    const trp_rect seen = crop->visible;
    return trp_turned_part((trp_rect){rect.x - seen.x, rect.y - seen.y, rect.width, rect.height},
                           (trp_size){seen.width, seen.height}, (trp_turn)((4 - turn) % 4));
}

// A copy for the present visible part of an outline that was made for `before`.
static trp_outline *move_outline(const trp_allocator *allocator, const trp_crop *crop, trp_turn turn, trp_rect before) {
    const trp_size size = trp_turned_size(crop->visible, turn);
    const trp_rect old = upright_place(crop, turn, before);
    trp_outline *outline = allocate_outline(allocator, 0, size.height);
    for (int32_t y = 0; outline != NULL && y < size.height; y++) {
        outline->rows[y] = NO_SPANS;
        if (y >= old.y && y < old.y + old.height) {
            keep_spans(&outline->rows[y], crop->outlines[turn]->rows[y - old.y], old.x, 0, size.width);
        }
    }
    return outline;
}

static void follow_edit(const trp_allocator *allocator, trp_crop *crop, trp_turn turn, trp_rect before, trp_rect part) {
    if (has_masks(crop) || memcmp(&before, &crop->visible, sizeof before) != 0) {
        trp_outline *made =
            has_masks(crop) ? read_outline(allocator, crop, turn) : move_outline(allocator, crop, turn, before);
        trp_free(allocator, crop->outlines[turn]);
        crop->outlines[turn] = made;
    }
    trp_outline *outline = crop->outlines[turn];
    const trp_rect changed = upright_place(crop, turn, trp_rect_overlap(part, crop->visible));
    for (int32_t y = changed.y; outline != NULL && y < changed.y + changed.height; y++) {
        outline->rows[y] = find_spans(crop, turn, outline->rows[y], y, changed.x, changed.x + changed.width);
    }
}

void trp_outlines_follow_edit(const trp_allocator *allocator, trp_crop *crop, trp_rect before, trp_rect part) {
    for (trp_turn turn = TRP_TURN_NONE; turn <= TRP_TURN_270; turn++) {
        if (crop->outlines[turn] != NULL) {
            follow_edit(allocator, crop, turn, before, part);
        }
    }
}

// Which texels of a crop's visible part show, and which are opaque, once it is upright: what occlusion goes by.
#ifndef TRP_OUTLINE_H
#define TRP_OUTLINE_H

#include "cache/crop.h"

/// Texels of one row. Each span is empty if its first is not below its end.
typedef struct trp_row_spans {
    uint16_t seen_first, seen_end;   ///< All that are not transparent lie in this one.
    uint16_t solid_first, solid_end; ///< Opaque throughout: the longest such, unless edits have hidden that.
} trp_row_spans;

enum { TRP_MASK_SIDE = 64 };

/// One word per row, with a bit per texel from the left.
typedef struct trp_masks {
    const uint64_t *seen, *solid;
} trp_masks;

struct trp_outline {
    uint32_t mask_rows; ///< The height, rounded up to a multiple of 4; or 0 if a side is over TRP_MASK_SIDE.
    trp_masks masks[2]; ///< As it is, and mirrored.
    trp_row_spans *rows;
    uint64_t storage[];
};

/// Fills in the crop's `outlines[turn]`.
trp_result trp_outline_make(const trp_allocator *allocator, trp_crop *crop, trp_turn turn);

/// Brings the crop's outlines up to date with an edit of `part`, before which its visible part was `before`. It reads
/// no texel outside `part`, unless the outline has masks. One that there is no memory for is forgotten.
void trp_outlines_follow_edit(const trp_allocator *allocator, trp_crop *crop, trp_rect before, trp_rect part);

/// The texel of the visible part, once upright, at (x, y).
const uint8_t *trp_crop_texel(const trp_crop *crop, trp_turn turn, int32_t x, int32_t y);

/// A premultiplied texel can add light with no alpha, so every channel counts.
static inline bool trp_texel_shows(const uint8_t *texel) {
    return (texel[0] | texel[1] | texel[2] | texel[3]) != 0;
}

#endif

// The oracle's clip rectangles and masks, from the rules of docs/shapes.md.
#ifndef CLI_CONFORMANCE_CLIPPING_H
#define CLI_CONFORMANCE_CLIPPING_H

#include "conformance/placed.h"

/// What one actor or layer has set.
typedef struct oracle_clipping {
    const struct oracle_clipping *outer; ///< Its parent's or its layer's. Null for a layer.
    const oracle_sprite *owner;          ///< Null for a layer.
    const trp_box *rect;                 ///< Null for none.
    const oracle_sprite *mask;           ///< Null for none. Otherwise it shows a frame, a rectangle or a circle.
    rounded_box rect_box, mask_box;      ///< These and the rest are for one view.
    oracle_placed placed_mask;
} oracle_clipping;

void oracle_place_clipping(const oracle_view *view, oracle_clipping *clipping);

/// What a clipping, which may be null, and all those outside it let through.
oracle_coverage oracle_clipping_cover(const oracle_clipping *innermost, oracle_point centre,
                                      const oracle_tolerance *tolerance);

#endif

// Stamping a small, unscaled sprite onto the coverage, exactly: the inner loop of occlusion.
#ifndef TRP_STAMP_H
#define TRP_STAMP_H

#include <stdint.h>

/// The columns and rows of a sprite, as bits from its top left, that hold a texel that was not covered.
typedef struct trp_exposure {
    uint64_t columns, rows;
} trp_exposure;

/// One word per row, each for a multiple of four rows, 64 at most.
typedef struct trp_stamp {
    const uint64_t *seen, *solid;
    uint32_t rows;
    uint32_t shift;         ///< The sprite's first column in `left`, below 64.
    uint64_t *left, *right; ///< The coverage, in two strips side by side.
} trp_stamp;

/// Finds what of `seen` is exposed, and then covers `solid`.
typedef trp_exposure (*trp_stamper)(const trp_stamp *stamp);

trp_exposure trp_stamp_plain(const trp_stamp *stamp);

/// The fastest that this CPU can run.
trp_stamper trp_best_stamper(void);

#endif

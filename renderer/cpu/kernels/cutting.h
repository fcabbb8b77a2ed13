// What a sprite's shape, slanted clip rectangles and mask leave of its texels: the C twin of cut.frag. An upright clip
// rectangle only narrows the sprite's item.
#ifndef TRP_CPU_CUTTING_H
#define TRP_CPU_CUTTING_H

#include "sampling.h"

typedef struct cutter {
    bool is_shape;
    trp_contour contour;
    const trp_gpu_clipping *clipping; ///< Null unless it has a mask or a slanted box.
    sampler mask;                     ///< If that is a frame.
} cutter;

/// TRP_KERNEL(sample), and then the cut. Of a shape's sampler it reads only the `tile`.
void TRP_KERNEL(sample_and_cut)(const sampler *from, const cutter *with, int32_t x, uint32_t rows,
                                words texels[TRP_BAND_ROWS]);

#endif

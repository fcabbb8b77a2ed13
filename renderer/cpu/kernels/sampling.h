// Which texels a strip of pixels shows: the C twin of sprite.frag's lookups.
#ifndef TRP_CPU_SAMPLING_H
#define TRP_CPU_SAMPLING_H

#include "lanes.h"
#include "placing.h"

/// A frame's texels in one mip level, upright.
typedef struct grid {
    const uint32_t *first;
    trp_point steps; ///< To the texel on the right, and to the one below.
    trp_point last;  ///< The column and row.
    int32_t level;
} grid;

/// One coordinate in the frame, as a function of the pixel's distance from the quad's first corner.
typedef struct gradient {
    float across, down, start;
} gradient;

/// One axis of a smoothing filter, in texels of level 0.
typedef struct filter_axis {
    float first, range; ///< A lookup stays between the middles of the first and last texels of the coarser level.
    float sharpness;    ///< Pixels for each texel, or 1 if that is more. Only the pixel-art filter has one.
} filter_axis;

typedef struct sampler {
    trp_vec2 corner; ///< In the picture.
    trp_point tile;  ///< Where the band starts in the picture.
    gradient u, v;
    bool smoothed;
    grid fine;
    bool is_upright; ///< It reads one level, and each row of pixels reads the same columns.
    struct {
        /// If it is upright: where the row's texels start in the grid, and the share of those below them.
        int32_t first[TRP_BAND_ROWS], share[TRP_BAND_ROWS];
        float u[TRP_BAND_ROWS], v[TRP_BAND_ROWS]; ///< Otherwise: what the row adds to each coordinate.
    } rows;

    // Only for a smoothing filter.
    bool sharpens;
    filter_axis u_axis, v_axis;
    uint32_t coarse_share; ///< Out of 256. `coarse` is set unless this is 0.
    grid coarse;
} sampler;

/// The sampler has its tile. Returns false for a quad with no area.
bool TRP_KERNEL(aim)(sampler *aimed, const placed *sprite, const trp_texture *page);

void TRP_KERNEL(aim_at_mask)(sampler *aimed, const trp_gpu_mask *mask, const trp_gpu_frame *frame,
                             const trp_texture *page, trp_point tile);

/// Fills in the `rows` that will be sampled.
void TRP_KERNEL(find_rows)(sampler *aimed, int32_t first, int32_t end);

/// Fills those `rows` of `texels` that have their bit set, for the columns from `x` on.
void TRP_KERNEL(sample)(const sampler *from, int32_t x, uint32_t rows, words texels[TRP_BAND_ROWS]);

#endif

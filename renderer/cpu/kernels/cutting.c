#include "cutting.h"

#include "blending.h"

// How C spells what coverage.glsl needs, for a vector of pixels.
typedef floats trp_real;
typedef uint32_t uint;
#define TRP_CUT
#define TRP_FUNCTION static TRP_INLINE
#define trp_all splat_float
#define trp_clamp clamp
#define trp_root square_root
#define trp_scalar_root sqrtf
#define trp_to_float(word) ((float)(word))

static inline floats trp_least(floats a, floats b) {
    return (floats)choose(a < b, (words)a, (words)b);
}

static inline floats trp_is_less(floats a, floats b) {
    return (floats)((words)(a < b) & (words)splat_float(1));
}

#include "coverage.glsl"

static inline floats dot_with(trp_vec2 row, floats x, float y) {
    return x * row.x + y * row.y;
}

static inline floats is_inside(floats coordinate, float least, float end) {
    return (floats)((words)((coordinate >= least) & (coordinate < end)) & (words)splat_float(1));
}

static inline floats in_slanted_boxes(const trp_gpu_clipping *clipping, floats x, float y) {
    floats inside = splat_float(1);
    for (size_t box = 0; trp_clipping_has_slanted(clipping, box); box++) {
        const trp_vec2 centre = clipping->slanted[box / 2].centres[box % 2];
        const trp_gpu_rows rows = clipping->slanted[box / 2].rows[box % 2];
        inside *= is_inside(dot_with(rows.x, x - centre.x, y - centre.y), -1, 1) *
                  is_inside(dot_with(rows.y, x - centre.x, y - centre.y), -1, 1);
    }
    return inside;
}

static inline trp_contour contour_of_mask(const trp_gpu_mask *mask) {
    const trp_contour rows = {{mask->rows.x.x, mask->rows.x.y, mask->rows.y.x, mask->rows.y.y},
                              .kind = mask->mode >> 16};
    return trp_with_mask_shape(rows, mask->shape.half_height, mask->shape.fractions);
}

static inline words scaled(words texels, floats coverage) {
    const words factor = (words)truncated(coverage * 65535 + 0.5F);
    return tinted(texels, both((halves)(factor | factor << 16)));
}

static void cut_to_clipping(const cutter *with, trp_point tile, int32_t x, uint32_t rows, words *texels) {
    const trp_gpu_mask *mask = &with->clipping->mask;
    const floats across = as_floats(lane_numbers() + (x + tile.x)) + 0.5F;
    const bool is_frame = (mask->mode & TRP_MASK_FRAME) != 0;
    const trp_contour shape = contour_of_mask(mask);
    words masks[TRP_BAND_ROWS];
    if (is_frame) {
        TRP_KERNEL(sample)(&with->mask, x, rows, masks);
    }
    for (; rows != 0; rows &= rows - 1) {
        const uint32_t row = trp_trailing_zeros(rows);
        const float down = (float)(tile.y + (int32_t)row) + 0.5F;
        const floats u = dot_with(mask->rows.x, across - mask->origin.x, down - mask->origin.y);
        const floats v = dot_with(mask->rows.y, across - mask->origin.x, down - mask->origin.y);
        floats left = in_slanted_boxes(with->clipping, across, down);
        if (is_frame) {
            left *= as_floats((ints)(masks[row] >> 24)) * (1.0F / 255) *
                    is_inside(u, 0, (float)(mask->crop.last_x + 1)) * is_inside(v, 0, (float)(mask->crop.last_y + 1));
        } else if (mask->mode != 0) {
            left *= trp_box_coverage(shape, u, v);
        }
        texels[row] = scaled(texels[row], left);
    }
}

// `kind` is a constant, so that each kind gets a loop of its own, with all that is the same in each row before it.
static TRP_INLINE void cover_rows(trp_contour contour, uint32_t kind, trp_point tile, int32_t x, uint32_t rows,
                                  words *texels) {
    const floats across = as_floats(lane_numbers() + (x + tile.x)) + 0.5F;
    contour.kind = (contour.kind & ~TRP_PIECE_KIND) | kind;
    for (; rows != 0; rows &= rows - 1) {
        const uint32_t row = trp_trailing_zeros(rows);
        const floats covered =
            trp_contour_coverage(contour, across, splat_float((float)(tile.y + (int32_t)row) + 0.5F), true);
        const words level = (words)truncated(clamp(covered, 0, 1) * 255 + 0.5F);
        texels[row] = (words)((halves)(level | level << 16) * 0x0101);
    }
}

void TRP_KERNEL(sample_and_cut)(const sampler *from, const cutter *with, int32_t x, uint32_t rows,
                                words texels[TRP_BAND_ROWS]) {
    if (!with->is_shape) {
        TRP_KERNEL(sample)(from, x, rows, texels);
    } else if ((with->contour.kind & TRP_PIECE_KIND) == TRP_PIECE_BOX) {
        cover_rows(with->contour, TRP_PIECE_BOX, from->tile, x, rows, texels);
    } else if ((with->contour.kind & TRP_PIECE_KIND) == TRP_PIECE_SEGMENT) {
        cover_rows(with->contour, TRP_PIECE_SEGMENT, from->tile, x, rows, texels);
    } else {
        cover_rows(with->contour, TRP_PIECE_TRIANGLE, from->tile, x, rows, texels);
    }
    if (with->clipping != NULL) {
        cut_to_clipping(with, from->tile, x, rows, texels);
    }
}

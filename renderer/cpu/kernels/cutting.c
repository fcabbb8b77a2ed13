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
                              {mask->origin.x, mask->origin.y},
                              .kind = mask->mode >> 16};
    return trp_with_mask_shape(rows, mask->shape.half_height, mask->shape.fractions);
}

/// Some rows of a strip.
typedef struct patch {
    floats across; ///< The centres of its columns, in the picture.
    int32_t top;   ///< The band's first row there.
    uint32_t rows;
} patch;

static inline float centre_of_row(patch part, uint32_t row) {
    return (float)(part.top + (int32_t)row) + 0.5F;
}

// `kind` is a constant, so that each kind gets a loop of its own, with all that is the same in each row before it.
static TRP_INLINE void cover_rows(trp_contour contour, uint32_t kind, patch part, floats *covered) {
    contour.kind = (contour.kind & ~TRP_PIECE_KIND) | kind;
    for (uint32_t rows = part.rows; rows != 0; rows &= rows - 1) {
        const uint32_t row = trp_trailing_zeros(rows);
        covered[row] = trp_contour_coverage(contour, part.across, splat_float(centre_of_row(part, row)), true);
    }
}

static void cover_with_box(const trp_contour *box, patch part, floats *covered) {
    cover_rows(*box, TRP_PIECE_BOX, part, covered);
}

// A filled box is convex, so it covers all between two rows that it covers. Only one that is wider than a strip is
// asked.
static bool box_fills(const trp_contour *box, patch part, floats *covered) {
    if (part.rows == 0 || !trp_contour_is_filled(box) || box->second[2] < TRP_CPU_MOST_LANES * fabsf(box->first[0])) {
        return false;
    }
    const uint32_t first = trp_trailing_zeros(part.rows);
    const uint32_t last = 63 - trp_leading_zeros(part.rows);
    part.rows = 1U << first | 1U << last;
    cover_with_box(box, part, covered);
    return !any((words)((covered[first] < 1) | (covered[last] < 1)));
}

// Returns false, and need set nothing, if it covers all of them.
static bool cover(const trp_contour *contour, patch part, floats covered[TRP_BAND_ROWS]) {
    const uint32_t kind = contour->kind & TRP_PIECE_KIND;
    if (kind == TRP_PIECE_SEGMENT) {
        cover_rows(*contour, TRP_PIECE_SEGMENT, part, covered);
        return true;
    }
    if (kind == TRP_PIECE_TRIANGLE || box_fills(contour, part, covered)) {
        return false;
    }
    cover_with_box(contour, part, covered);
    return true;
}

static void cover_with_frame(const cutter *with, int32_t x, patch part, floats *covered) {
    const trp_gpu_mask *mask = &with->clipping->mask;
    const floats across = part.across - mask->origin.x;
    words texels[TRP_BAND_ROWS];
    TRP_KERNEL(sample)(&with->mask, x, part.rows, texels);
    for (uint32_t rows = part.rows; rows != 0; rows &= rows - 1) {
        const uint32_t row = trp_trailing_zeros(rows);
        const float down = centre_of_row(part, row) - mask->origin.y;
        covered[row] = as_floats((ints)(texels[row] >> 24)) * (1.0F / 255) *
                       is_inside(dot_with(mask->rows.x, across, down), 0, (float)(mask->crop.last_x + 1)) *
                       is_inside(dot_with(mask->rows.y, across, down), 0, (float)(mask->crop.last_y + 1));
    }
}

static void cut_to_clipping(const cutter *with, int32_t x, patch part, words *texels) {
    const trp_gpu_mask *mask = &with->clipping->mask;
    floats covered[TRP_BAND_ROWS];
    bool is_masked = (mask->mode & TRP_MASK_FRAME) != 0;
    if (is_masked) {
        cover_with_frame(with, x, part, covered);
    } else if (mask->mode != 0) {
        const trp_contour shape = contour_of_mask(mask);
        is_masked = cover(&shape, part, covered);
    }
    uint32_t rows = is_masked || trp_clipping_has_slanted(with->clipping, 0) ? part.rows : 0;
    for (; rows != 0; rows &= rows - 1) {
        const uint32_t row = trp_trailing_zeros(rows);
        const floats inside = in_slanted_boxes(with->clipping, part.across, centre_of_row(part, row));
        const words factor = (words)truncated(clamp(is_masked ? inside * covered[row] : inside, 0, 1) * 65535 + 0.5F);
        texels[row] = tinted(texels[row], both((halves)(factor | factor << 16)));
    }
}

static void sample_shape(const trp_contour *contour, patch part, words *texels) {
    floats covered[TRP_BAND_ROWS];
    const bool is_partial = cover(contour, part, covered);
    for (uint32_t rows = part.rows; rows != 0; rows &= rows - 1) {
        const uint32_t row = trp_trailing_zeros(rows);
        const words level = is_partial ? (words)truncated(clamp(covered[row], 0, 1) * 255 + 0.5F) : splat(UINT8_MAX);
        texels[row] = (words)((halves)(level | level << 16) * 0x0101);
    }
}

void TRP_KERNEL(sample_and_cut)(const sampler *from, const cutter *with, int32_t x, uint32_t rows,
                                words texels[TRP_BAND_ROWS]) {
    const patch part = {as_floats(lane_numbers() + (x + from->tile.x)) + 0.5F, from->tile.y, rows};
    with->is_shape ? sample_shape(&with->contour, part, texels) : TRP_KERNEL(sample)(from, x, rows, texels);
    if (with->clipping != NULL) {
        cut_to_clipping(with, x, part, texels);
    }
}

// Each coordinate is worked out from its own pixel, and not by stepping, so no width of vector changes it.
#include "sampling.h"

#include "blending.h"

/// Where a lookup falls between two texels of a grid, along one axis.
typedef struct between {
    ints first; ///< The column or row.
    ints share; ///< The second one's, from 0 to 256.
} between;

/// Some texels of any row, for a strip of an upright sprite.
typedef struct columns {
    int32_t offsets[LANES];
    int32_t base;
    bool is_near; ///< They are within one vector from `base` on.
} columns;

static inline floats strip_from_corner(const sampler *from, int32_t x) {
    return as_floats(lane_numbers() + (x + from->tile.x)) + 0.5F - from->corner.x;
}

static inline void find_columns(ints offsets, columns *found) {
    found->base = TRP_MIN(offsets[0], offsets[LANES - 1]);
    found->is_near = !any((words)(offsets - found->base) / LANES);
    store(found->offsets, (words)(offsets - found->base));
}

static inline words pick(const uint32_t *row, const columns *which) {
    return which->is_near ? gather_near(row + which->base, which->offsets) : gather(row + which->base, which->offsets);
}

static inline ints nearest(floats coordinate, int32_t last) {
    return truncated(clamp(coordinate, 0, (float)last));
}

static void sample_upright(const sampler *from, int32_t x, uint32_t rows, words *texels) {
    const grid frame = from->fine;
    const floats u = strip_from_corner(from, x) * from->u.across + from->u.start;
    columns which;
    find_columns(nearest(u, frame.last.x) * frame.steps.x, &which);
    for (; rows != 0; rows &= rows - 1) {
        const uint32_t row = trp_trailing_zeros(rows);
        texels[row] = pick(frame.first + from->rows.first[row], &which);
    }
}

// Here and below, all the rows' lookups are found before any is made. Each loop is then short enough for the processor
// to overlap its rounds.
static void sample_slanted(const sampler *from, int32_t x, uint32_t rows, words *texels) {
    const grid frame = from->fine;
    const floats u = strip_from_corner(from, x) * from->u.across + from->u.start;
    const floats v = strip_from_corner(from, x) * from->v.across + from->v.start;
    int32_t offsets[TRP_BAND_ROWS][LANES];
    for (uint32_t left = rows; left != 0; left &= left - 1) {
        const uint32_t row = trp_trailing_zeros(left);
        store(offsets[row], (words)offsets_of(nearest(u + from->rows.u[row], frame.last.x),
                                              nearest(v + from->rows.v[row], frame.last.y), frame.steps));
    }
    for (; rows != 0; rows &= rows - 1) {
        texels[trp_trailing_zeros(rows)] = gather(frame.first, offsets[trp_trailing_zeros(rows)]);
    }
}

// In 256ths of a texel of level 0, from the middle of the coarser level's first.
static inline ints filter_position(floats coordinate, filter_axis axis, bool sharpens) {
    if (sharpens) {
        const floats edge = as_floats(truncated(clamp(coordinate + 0.5F, 0, TRP_CPU_LARGEST_SIDE)));
        coordinate = edge + clamp((coordinate - edge) * axis.sharpness, -0.5F, 0.5F);
    }
    return truncated(clamp(coordinate - axis.first, 0, axis.range) * 256 + 0.5F);
}

// The last texel is the second of its pair, so that nothing outside the frame is read.
static inline between between_texels(ints position, int32_t last) {
    ints first = position >> 8;
    first += first > TRP_MAX(last - 1, 0);
    return (between){first, position - first * 256};
}

static inline channels mix_across(words left, words right, ints share) {
    const halves second = (halves)(share | share << 16);
    const halves first = 256 - second;
    return (channels){((halves)left & 0xff) * first + ((halves)right & 0xff) * second,
                      ((halves)left >> 8) * first + ((halves)right >> 8) * second};
}

static inline channels mix(channels first, channels second, ints share) {
    const halves levels = (halves)(share | share << 16);
    const halves factor = (levels << 8) - (levels >> 8);
    return sum(product(first, both(~factor)), product(second, both(factor)));
}

static inline int32_t next_column(const grid *frame) {
    return frame->last.x > 0 ? frame->steps.x : 0;
}

static inline int32_t next_row(const grid *frame) {
    return frame->last.y > 0 ? frame->steps.y : 0;
}

/// The four texels round each pixel of a row.
typedef struct lookup {
    int32_t offsets[LANES]; ///< Of the top left one.
    ints across, down;      ///< The shares of the others.
} lookup;

static inline void find_lookup(const grid *frame, ints u, ints v, lookup *found) {
    const between across = between_texels(u, frame->last.x);
    const between down = between_texels(v, frame->last.y);
    store(found->offsets, (words)offsets_of(across.first, down.first, frame->steps));
    found->across = across.share;
    found->down = down.share;
}

static TRP_INLINE channels mix_row(const uint32_t *texels, int32_t next, const lookup *at) {
    const neighbours found = next == 1 ? gather_neighbours(texels, at->offsets)
                                       : (neighbours){gather(texels, at->offsets), gather(texels + next, at->offsets)};
    return mix_across(found.left, found.right, at->across);
}

static TRP_INLINE channels bilinear(const grid *frame, const lookup *at) {
    const int32_t next = next_column(frame);
    return mix(mix_row(frame->first, next, at), mix_row(frame->first + next_row(frame), next, at), at->down);
}

static TRP_INLINE void sample_levels(const sampler *from, bool has_two, int32_t x, uint32_t rows, words *texels) {
    const grid fine = from->fine;
    const grid coarse = from->coarse;
    const floats first_u = strip_from_corner(from, x) * from->u.across;
    const floats first_v = strip_from_corner(from, x) * from->v.across;
    // The middle of the coarser level's first texel is on the edge between the finer level's first two.
    const int32_t lead = has_two ? 128 : 0;
    lookup lookups[2][TRP_BAND_ROWS];
    for (uint32_t left = rows; left != 0; left &= left - 1) {
        const uint32_t row = trp_trailing_zeros(left);
        const ints u = filter_position(first_u + from->rows.u[row], from->u_axis, from->sharpens);
        const ints v = filter_position(first_v + from->rows.v[row], from->v_axis, from->sharpens);
        find_lookup(&fine, (u >> fine.level) + lead, (v >> fine.level) + lead, &lookups[0][row]);
        if (has_two) {
            find_lookup(&coarse, u >> coarse.level, v >> coarse.level, &lookups[1][row]);
        }
    }
    for (; rows != 0; rows &= rows - 1) {
        const uint32_t row = trp_trailing_zeros(rows);
        const channels color = bilinear(&fine, &lookups[0][row]);
        texels[row] =
            rounded(has_two ? mix(color, bilinear(&coarse, &lookups[1][row]), (ints)splat(from->coarse_share)) : color);
    }
}

static void sample_smoothly(const sampler *from, int32_t x, uint32_t rows, words *texels) {
    from->coarse_share > 0 ? sample_levels(from, true, x, rows, texels) : sample_levels(from, false, x, rows, texels);
}

// A row of texels is mixed across once for all the rows of pixels that it is above or below.
static void sample_upright_smoothly(const sampler *from, int32_t x, uint32_t rows, words *texels) {
    const grid frame = from->fine;
    const ints u = filter_position(strip_from_corner(from, x) * from->u.across, from->u_axis, from->sharpens);
    const between across = between_texels(u >> frame.level, frame.last.x);
    columns which;
    find_columns(across.first * frame.steps.x, &which);
    const int32_t right = next_column(&frame);
    const int32_t down = next_row(&frame);
    channels above = {0};
    channels below = {0};
    for (int32_t held = INT32_MIN / 2; rows != 0; rows &= rows - 1) {
        const uint32_t row = trp_trailing_zeros(rows);
        const int32_t wanted = from->rows.first[row];
        if (wanted != held) {
            const uint32_t *upper = frame.first + wanted;
            above = wanted == held + down ? below
                                          : mix_across(pick(upper, &which), pick(upper + right, &which), across.share);
            below = mix_across(pick(upper + down, &which), pick(upper + down + right, &which), across.share);
            held = wanted;
        }
        texels[row] = rounded(mix(above, below, (ints)splat((uint32_t)from->rows.share[row])));
    }
}

void TRP_KERNEL(find_rows)(sampler *aimed, int32_t first, int32_t end) {
    for (int32_t row = first - first % LANES; row < end; row += LANES) {
        const floats down = as_floats(lane_numbers() + (row + aimed->tile.y)) + 0.5F - aimed->corner.y;
        if (!aimed->is_upright) {
            store(&aimed->rows.u[row], (words)(down * aimed->u.down));
            store(&aimed->rows.v[row], (words)(down * aimed->v.down));
            continue;
        }
        const floats v = down * aimed->v.down + aimed->v.start;
        between found = {nearest(v, aimed->fine.last.y)};
        if (aimed->smoothed) {
            found = between_texels(filter_position(v, aimed->v_axis, aimed->sharpens) >> aimed->fine.level,
                                   aimed->fine.last.y);
        }
        store(&aimed->rows.first[row], (words)(found.first * aimed->fine.steps.y));
        store(&aimed->rows.share[row], (words)found.share);
    }
}

void TRP_KERNEL(sample)(const sampler *from, int32_t x, uint32_t rows, words texels[TRP_BAND_ROWS]) {
    if (from->smoothed) {
        (from->is_upright ? sample_upright_smoothly : sample_smoothly)(from, x, rows, texels);
    } else {
        (from->is_upright ? sample_upright : sample_slanted)(from, x, rows, texels);
    }
}

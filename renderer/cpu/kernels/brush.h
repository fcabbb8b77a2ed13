// A sprite that is ready to draw, and the drawing of one strip of it. A strip is a vector wide and at most a band high.
// Its pixels are a word of row bits for each column, which holds the scissor, the sprite's edges and what hides it.
#ifndef TRP_CPU_BRUSH_H
#define TRP_CPU_BRUSH_H

#include "blending.h"
#include "cutting.h"
#include "edges.h"

/// Those of row r start at `texels[first + r * stride]`.
typedef struct texel_rows {
    const uint32_t *texels;
    ptrdiff_t first, stride;
} texel_rows;

typedef enum fetching { FETCH_FORWARDS, FETCH_BACKWARDS, FETCH_SAMPLES, FETCH_CUT } fetching;

typedef struct brush {
    ink ink;
    fetching fetching;
    texel_rows rows; ///< Those of column 0, if they are fetched forwards or backwards.
    bool is_slanted;
} brush;

/// What only some brushes need.
typedef struct brush_kit {
    edge edges[4];
    sampler sampler;
    cutter cutter;
    words samples[TRP_BAND_ROWS];
} brush_kit;

typedef struct strip {
    int32_t x;
    words pixels;
    uint32_t rows; ///< Those that have a pixel, and maybe more of the sprite's.
} strip;

/// Makes the brush of any item, in the band whose first row is `top`. Returns false if it draws nothing.
bool TRP_KERNEL(make_brush)(const source *from, const trp_item *item, int32_t top, brush *made, brush_kit *kit);

/// `level` is out of 255.
static inline uint32_t as_opacity(uint32_t level) {
    return level * 257 + level / 128;
}

static TRP_INLINE void make_direct_brush(const source *from, const trp_item *item, int32_t top, brush *made) {
    const trp_gpu_frame *frame = &from->streams.frames[item->tag >> TRP_ITEM_FRAME_SHIFT];
    const trp_cpu_plane page = page_of(from, frame)->levels[0];
    const bool mirrored = (item->tag & TRP_ITEM_MIRRORED) != 0;
    const ptrdiff_t row = frame->page_y + top - item->top;
    const ptrdiff_t column = frame->page_x + (mirrored ? item->right - 1 : -item->left);
    mix_ink(&made->ink, item->color, as_opacity(item->color >> 24), (item->tag & TRP_ITEM_ADDITIVE) != 0);
    made->fetching = mirrored ? FETCH_BACKWARDS : FETCH_FORWARDS;
    made->rows = (texel_rows){page.texels, row * page.stride + column, page.stride};
    made->is_slanted = false;
}

static inline words texels_of(texel_rows from, ptrdiff_t row, ptrdiff_t x) {
    return load(from.texels + (from.first + row * from.stride + x));
}

static TRP_INLINE texel_rows fetch(const brush *with, brush_kit *kit, strip part) {
    const texel_rows from = with->rows;
    if (with->fetching == FETCH_FORWARDS) {
        return (texel_rows){from.texels, from.first + part.x, from.stride};
    }
    if (with->fetching == FETCH_SAMPLES) {
        TRP_KERNEL(sample)(&kit->sampler, part.x, part.rows, kit->samples);
    } else if (with->fetching == FETCH_CUT) {
        TRP_KERNEL(sample_and_cut)(&kit->sampler, &kit->cutter, part.x, part.rows, kit->samples);
    } else {
        for (uint32_t rows = part.rows; rows != 0; rows &= rows - 1) {
            const ptrdiff_t row = trp_trailing_zeros(rows);
            kit->samples[row] = reversed(texels_of(from, row, -part.x - (LANES - 1)));
        }
    }
    return (texel_rows){(const uint32_t *)kit->samples, 0, LANES};
}

static inline words bit_of(ptrdiff_t row) {
#define EIGHT_BITS(first)                                                                                              \
    1U << (first), 2U << (first), 4U << (first), 8U << (first), 16U << (first), 32U << (first), 64U << (first),        \
        128U << (first)
    // A vector is filled more quickly from memory than from a register.
    static const uint32_t bits[TRP_BAND_ROWS] = {EIGHT_BITS(0), EIGHT_BITS(8), EIGHT_BITS(16), EIGHT_BITS(24)};
    return splat(bits[row]);
}

static TRP_INLINE void blend_rows(const ink *with, bool is_plain, texel_rows from, trp_cpu_plane to, strip part) {
    const channels tint = with->tint;
    const halves alpha = with->alpha;
    for (uint32_t rows = part.rows; rows != 0; rows &= rows - 1) {
        const ptrdiff_t row = trp_trailing_zeros(rows);
        const words texels = only(having_bit(part.pixels, bit_of(row)), texels_of(from, row, 0));
        uint32_t *behind = to.texels + row * to.stride + part.x;
        store(behind,
              is_plain ? blend_over(texels, load(behind), tint, alpha) : blend_richly(texels, load(behind), with));
    }
}

static TRP_INLINE void blend_strip(const brush *with, brush_kit *kit, trp_cpu_plane to, strip part) {
    const texel_rows from = fetch(with, kit, part);
    with->ink.is_plain ? blend_rows(&with->ink, true, from, to, part) : blend_rows(&with->ink, false, from, to, part);
}

// Returns the opaque pixels, and has a bit in `rest` for any other that is not 0.
static TRP_INLINE words store_rows(channels tint, bool is_white, texel_rows from, trp_cpu_plane to, strip part,
                                   words *rest) {
    words opaque = {0};
    words others = {0};
    for (uint32_t rows = part.rows; rows != 0; rows &= rows - 1) {
        const ptrdiff_t row = trp_trailing_zeros(rows);
        const words texels = texels_of(from, row, 0);
        const selection solid = opaque_in(texels);
        opaque |= only(solid, bit_of(row));
        others |= without(solid, texels);
        store_selected(to.texels + part.x + row * to.stride, solid & having_bit(part.pixels, bit_of(row)),
                       is_white ? texels : tinted(texels, tint));
    }
    *rest = others;
    return opaque & part.pixels;
}

/// Draws only the opaque pixels of a brush whose ink is plain and opaque, and adds them to `coverage`, which starts at
/// column 0. Returns pixels among which are all that are left to blend.
static TRP_INLINE words store_strip(const brush *with, brush_kit *kit, trp_cpu_plane to, strip part,
                                    uint32_t *coverage) {
    const texel_rows from = fetch(with, kit, part);
    words rest;
    const words opaque = with->ink.is_white ? store_rows(with->ink.tint, true, from, to, part, &rest)
                                            : store_rows(with->ink.tint, false, from, to, part, &rest);
    store(coverage + part.x, load(coverage + part.x) | opaque);
    return part.pixels & ~opaque & (words)(rest != 0);
}

#endif

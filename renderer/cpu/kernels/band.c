// Composites a band. A sprite is drawn in strips, each a vector wide, and a strip's pixels are a word of row bits for
// each column. That one mask holds the scissor, the sprite's edges and what hides it.
//
// With occlusion the sprites are walked from the front. An opaque pixel is final but for what is blended over it, so it
// is stored at once and marked as covered. Translucent pixels are deferred, and blended last, from the back. Either
// way a pixel gets the same arithmetic.
#include "blending.h"
#include "edges.h"
#include "sampling.h"

enum { MOST_DEFERRED = TRP_SCRATCH_WORDS / (LANES + 2) };

/// Texels for a strip: those of row r are at `texels[first + r * stride]`.
typedef struct strip_texels {
    const uint32_t *texels;
    ptrdiff_t first, stride;
} strip_texels;

typedef enum fetching { FETCH_FORWARDS, FETCH_BACKWARDS, FETCH_SAMPLES, FETCH_NOTHING } fetching;

/// An item, made ready to draw.
typedef struct brush {
    ink ink;
    fetching fetching;
    strip_texels rows; ///< Those of column 0, if they are fetched forwards or backwards.
    bool is_slanted;
    edge edges[4];
    sampler sampler;
} brush;

typedef struct deferred_strip {
    uint32_t item;
    uint16_t chunk, x;
    uint32_t pixels[LANES];
} deferred_strip;

typedef struct painter {
    const trp_bins *bins;
    trp_band band;
    int32_t top;
    uint32_t chunk; ///< The one that `from` and `shown` are of.
    source from;
    uint64_t *shown;
    deferred_strip *deferred;
    uint32_t deferred_count;
    brush brush;
    words samples[TRP_BAND_ROWS];
} painter;

static void enter_chunk(painter *with, uint32_t chunk) {
    const trp_batch *batch = with->bins->chunks[chunk].batch;
    if (with->from.batch != batch) {
        with->from = source_of(batch);
    }
    with->chunk = chunk;
    with->shown = with->band.shown + (size_t)chunk * (TRP_CHUNK_SPRITES / 64);
}

static inline uint32_t number_of(const trp_item *item) {
    return item->tag % TRP_CHUNK_SPRITES;
}

// `level` is out of 255.
static inline uint32_t as_opacity(uint32_t level) {
    return level * 257 + level / 128;
}

static TRP_INLINE void prepare_direct(painter *with, const trp_item *item) {
    brush *made = &with->brush;
    const trp_gpu_frame *frame = &with->from.streams.frames[item->tag >> TRP_ITEM_FRAME_SHIFT];
    const trp_cpu_plane page = page_of(&with->from, frame)->levels[0];
    const bool mirrored = (item->tag & TRP_ITEM_MIRRORED) != 0;
    const ptrdiff_t column = frame->page_x + (mirrored ? item->right - 1 : -item->left);
    mix_ink(&made->ink, item->color, as_opacity(item->color >> 24), (item->tag & TRP_ITEM_ADDITIVE) != 0);
    made->fetching = mirrored ? FETCH_BACKWARDS : FETCH_FORWARDS;
    made->rows = (strip_texels){page.texels, (ptrdiff_t)(frame->page_y + with->top - item->top) * page.stride + column,
                                page.stride};
    made->is_slanted = false;
}

// A sprite may be drawn texel for pixel and yet not be a direct item, as when the scissor cuts it.
static void choose_fetching(brush *made, int32_t x, int32_t row) {
    const sampler *from = &made->sampler;
    const grid *frame = &from->fine;
    const float step = from->u.across * (float)frame->steps.x;
    made->fetching = FETCH_SAMPLES;
    if (!from->smoothed && !made->is_slanted && fabsf(from->u.across) == 1 && fabsf(step) == 1 &&
        fabsf(from->v.down) == 1) {
        const ptrdiff_t column = (ptrdiff_t)(across_from_corner(from, x) * from->u.across);
        const ptrdiff_t stride = from->v.down > 0 ? frame->steps.y : -frame->steps.y;
        const ptrdiff_t first = from->rows.first[row] - row * stride + column * frame->steps.x;
        made->fetching = step > 0 ? FETCH_FORWARDS : FETCH_BACKWARDS;
        made->rows = (strip_texels){frame->first, step > 0 ? first - x : first + x, stride};
    }
}

static void prepare_any(painter *with, const trp_item *item) {
    brush *made = &with->brush;
    const trp_batch *batch = with->from.batch;
    placed sprite;
    place(&with->from, slot_at(&with->from, with->bins->chunks[with->chunk].first + number_of(item)), &sprite);
    const trp_point tile = {(int32_t)batch->constants.tile.x, (int32_t)batch->constants.tile.y + with->top};
    made->fetching = FETCH_NOTHING;
    made->is_slanted = false;
    if (!TRP_KERNEL(aim)(&made->sampler, &sprite, page_of(&with->from, sprite.quad.frame), tile)) {
        return;
    }
    const uint32_t opacity = (uint32_t)((float)as_opacity(sprite.look->opacity) * sprite.opacity + 0.5F);
    mix_ink(&made->ink, tint_of(sprite.look), opacity, (sprite.look->flags & TRP_LOOK_ADDITIVE) != 0);
    if (added_of(sprite.look) != 0 || batch->equation != TRP_EQUATION_OVER) {
        enrich_ink(&made->ink, added_of(sprite.look), opacity, batch->equation);
    }
    made->is_slanted = find_edges(sprite.corners, made->edges);
    made->fetching = FETCH_SAMPLES;
    if (is_upright(&made->sampler)) {
        const int32_t first = TRP_MAX(item->top - with->top, 0);
        TRP_KERNEL(find_rows)(&made->sampler, first, TRP_MIN(item->bottom - with->top, TRP_BAND_ROWS));
        choose_fetching(made, item->left, first);
    }
}

static TRP_INLINE void prepare(painter *with, const trp_item *item) {
    (item->tag & TRP_ITEM_DIRECT) != 0 ? prepare_direct(with, item) : prepare_any(with, item);
}

static TRP_INLINE strip_texels fetch(painter *with, int32_t x, uint32_t rows) {
    const strip_texels from = with->brush.rows;
    if (with->brush.fetching == FETCH_FORWARDS) {
        return (strip_texels){from.texels, from.first + x, from.stride};
    }
    if (with->brush.fetching == FETCH_SAMPLES) {
        TRP_KERNEL(sample)(&with->brush.sampler, x, rows, with->samples);
    } else {
        for (; rows != 0; rows &= rows - 1) {
            const ptrdiff_t row = trp_trailing_zeros(rows);
            with->samples[row] = gather_near(from.texels + (from.first + row * from.stride - x - (LANES - 1)),
                                             LANES - 1 - lane_numbers());
        }
    }
    return (strip_texels){(const uint32_t *)with->samples, 0, LANES};
}

static inline words texels_of(strip_texels from, ptrdiff_t row) {
    return load(from.texels + (from.first + row * from.stride));
}

static inline words lowest_of(uint32_t rows) {
    return splat(rows & (0 - rows));
}

static TRP_INLINE void blend_rows(const ink *given, bool is_plain, strip_texels from, trp_cpu_plane to, words pixels,
                                  uint32_t rows) {
    const channels tint = given->tint;
    const halves alpha = given->alpha;
    for (; rows != 0; rows &= rows - 1) {
        const ptrdiff_t row = trp_trailing_zeros(rows);
        const words texels = texels_of(from, row) & (words)((pixels & lowest_of(rows)) != 0);
        uint32_t *behind = to.texels + row * to.stride;
        store(behind,
              is_plain ? blend_over(texels, load(behind), tint, alpha) : blend_richly(texels, load(behind), given));
    }
}

static TRP_INLINE void blend_strip(painter *with, int32_t x, words pixels) {
    const uint32_t rows = union_of(pixels);
    const strip_texels from = fetch(with, x, rows);
    const trp_cpu_plane to = {with->band.canvas.texels + x, with->band.canvas.stride};
    const ink *mixed = &with->brush.ink;
    mixed->is_plain ? blend_rows(mixed, true, from, to, pixels, rows) : blend_rows(mixed, false, from, to, pixels, rows);
}

// Returns the pixels that are opaque, and sets `seen` to those that are not transparent.
static TRP_INLINE words store_opaque(channels tint, bool is_white, strip_texels from, trp_cpu_plane to, words pixels,
                                     uint32_t rows, words *seen) {
    words opaque = {0};
    words shown = {0};
    for (; rows != 0; rows &= rows - 1) {
        const ptrdiff_t row = trp_trailing_zeros(rows);
        const words texels = texels_of(from, row);
        const words open = pixels & lowest_of(rows);
        const words solid = open & (words)(texels >> 24 == 0xff);
        uint32_t *behind = to.texels + row * to.stride;
        store(behind, choose(solid == 0, load(behind), is_white ? texels : tinted(texels, tint)));
        opaque |= solid;
        shown |= open & ~(words)(texels == 0);
    }
    *seen = shown;
    return opaque;
}

// Returns the pixels that are left to blend.
static TRP_INLINE words cover_strip(painter *with, int32_t x, words pixels) {
    const uint32_t rows = union_of(pixels);
    const strip_texels from = fetch(with, x, rows);
    const trp_cpu_plane to = {with->band.canvas.texels + x, with->band.canvas.stride};
    const ink *mixed = &with->brush.ink;
    words seen;
    const words opaque = mixed->is_white ? store_opaque(mixed->tint, true, from, to, pixels, rows, &seen)
                                         : store_opaque(mixed->tint, false, from, to, pixels, rows, &seen);
    store(with->band.coverage + x, load(with->band.coverage + x) | opaque);
    return seen & ~opaque;
}

static inline void defer(painter *with, uint32_t item, int32_t x, words pixels) {
    deferred_strip *strip = &with->deferred[with->deferred_count];
    strip->item = item;
    strip->chunk = (uint16_t)with->chunk;
    strip->x = (uint16_t)x;
    store(strip->pixels, pixels);
    with->deferred_count += any(pixels);
}

static inline words uncovered(const painter *with, const trp_item *item, int32_t x, words rows) {
    return rows & (words)(lane_numbers() < item->right - x) & ~load(with->band.coverage + x);
}

// Draws the pixels of an item that are not covered, and returns whether there are any.
static TRP_INLINE bool draw_item(painter *with, uint32_t index, bool from_front) {
    const trp_item item = with->bins->items[index];
    const words rows = splat(UINT32_MAX << TRP_MAX(item.top - with->top, 0) &
                             UINT32_MAX >> TRP_MAX(with->top + TRP_BAND_ROWS - item.bottom, 0));
    int32_t x = item.left;
    while (!any(uncovered(with, &item, x, rows))) {
        if ((x += LANES) >= item.right) {
            return false;
        }
    }
    prepare(with, &item);
    with->shown[number_of(&item) / 64] |= (uint64_t)1 << number_of(&item) % 64;
    for (; x < item.right && with->brush.fetching != FETCH_NOTHING; x += LANES) {
        words pixels = uncovered(with, &item, x, rows);
        if (with->brush.is_slanted) {
            const trp_point tile = with->brush.sampler.tile;
            pixels &= rows_inside(with->brush.edges, (trp_point){tile.x + x, tile.y});
        }
        if (!any(pixels)) {
            continue;
        }
        if (from_front) {
            defer(with, index, x, (item.tag & TRP_ITEM_OCCLUDES) != 0 ? cover_strip(with, x, pixels) : pixels);
        } else {
            blend_strip(with, x, pixels);
        }
    }
    return true;
}

static uint32_t start_of(const painter *with, uint32_t chunk) {
    return trp_bin_starts(with->bins, chunk)[with->band.index];
}

static uint32_t end_of(const painter *with, uint32_t chunk) {
    return trp_bin_starts(with->bins, chunk)[with->band.index + 1];
}

// A chunk's items before `end`.
static void draw_from_back(painter *with, uint32_t chunk, uint32_t end) {
    enter_chunk(with, chunk);
    for (uint32_t index = start_of(with, chunk); index < end; index++) {
        draw_item(with, index, false);
    }
}

static bool is_covered(const painter *with) {
    const words rows = splat(UINT32_MAX >> (TRP_BAND_ROWS - with->band.size.height));
    const trp_item whole = {.right = (uint16_t)with->band.size.width};
    for (int32_t x = 0; x < whole.right; x += LANES) {
        if (any(uncovered(with, &whole, x, rows))) {
            return false;
        }
    }
    return true;
}

// The chunks before `end`. When there is no room to defer more, those behind are drawn from the back, round what is
// covered by then.
static void draw_from_front(painter *with, uint32_t end) {
    const uint32_t most = MOST_DEFERRED - (uint32_t)with->band.size.width / LANES - 1;
    for (uint32_t chunk = end; chunk-- > 0;) {
        enter_chunk(with, chunk);
        const uint32_t first = start_of(with, chunk);
        uint32_t index = end_of(with, chunk);
        bool drew = index == first;
        while (index > first && with->deferred_count < most) {
            drew |= draw_item(with, --index, true);
        }
        if (with->deferred_count >= most) {
            for (uint32_t behind = 0; behind <= chunk; behind++) {
                draw_from_back(with, behind, behind < chunk ? end_of(with, behind) : index);
            }
            return;
        }
        if (!drew && is_covered(with)) {
            return;
        }
    }
}

static void blend_deferred(painter *with) {
    for (uint32_t prepared = UINT32_MAX; with->deferred_count > 0;) {
        const deferred_strip *strip = &with->deferred[--with->deferred_count];
        if (strip->item != prepared) {
            prepared = strip->item;
            enter_chunk(with, strip->chunk);
            prepare(with, &with->bins->items[prepared]);
        }
        blend_strip(with, strip->x, load(strip->pixels));
    }
}

static void uncover(const trp_band *band) {
    memset(band->coverage, 0, (size_t)band->canvas.stride * sizeof *band->coverage);
}

void TRP_KERNEL(composite)(const trp_bins *bins, const trp_band *band) {
    painter with;
    with.bins = bins;
    with.band = *band;
    with.top = (int32_t)band->index * TRP_BAND_ROWS;
    with.from.batch = NULL;
    with.deferred = band->scratch;
    with.deferred_count = 0;
    // Nothing hides the chunks from here on.
    uint32_t front = band->occludes ? bins->chunk_count : 0;
    while (front > 0 && !bins->chunks[front - 1].occludes) {
        front--;
    }
    uncover(band);
    if (front > 0) {
        draw_from_front(&with, front);
        blend_deferred(&with);
        uncover(band);
    }
    for (uint32_t chunk = front; chunk < bins->chunk_count; chunk++) {
        draw_from_back(&with, chunk, end_of(&with, chunk));
    }
}

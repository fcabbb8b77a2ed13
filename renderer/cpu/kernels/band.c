// Composites a band, strip by strip.
//
// With occlusion the sprites are walked from the front. An opaque pixel is final but for what is blended over it, so it
// is stored at once and marked as covered. Translucent pixels are deferred, and blended last, from the back. Either
// way a pixel gets the same arithmetic.
#include "brush.h"

enum {
    FEW_ROWS = 4, ///< Finding which of so few are covered takes longer than drawing them.
    GROUP = 64,
};

typedef struct deferred_strip {
    uint32_t item;
    uint16_t chunk, x;
    uint32_t pixels[LANES];
} deferred_strip;

typedef struct workspace {
    brush_kit kit;
    uint32_t candidates[TRP_CHUNK_SPRITES];
    deferred_strip deferred[];
} workspace;

enum { MOST_DEFERRED = (TRP_SCRATCH_WORDS * sizeof(uint32_t) - sizeof(workspace)) / sizeof(deferred_strip) };

_Static_assert(MOST_DEFERRED > TRP_CPU_LARGEST_SIDE / LANES + 1, "the widest sprite can be deferred");

typedef enum walk {
    WALK_FORWARDS,       ///< From the back, with nothing covered.
    WALK_ROUND_COVERAGE, ///< From the back.
    WALK_BACKWARDS,      ///< From the front, covering and deferring.
} walk;

typedef struct painter {
    const trp_bins *bins;
    trp_band band;
    int32_t top;
    uint32_t chunk; ///< The one that `from` and `shown` are of.
    source from;
    uint64_t *shown;
    workspace *room;
    size_t deferred_count;
} painter;

static void enter_chunk(painter *with, uint32_t chunk) {
    with->from = source_of(with->bins->chunks[chunk].batch);
    trp_view_clock_enter(with->band.clock, with->bins->chunks[chunk].batch->view);
    with->chunk = chunk;
    with->shown = with->band.shown + (size_t)chunk * (TRP_CHUNK_SPRITES / 64);
}

static inline uint32_t number_of(const trp_item *item) {
    return item->tag % TRP_CHUNK_SPRITES;
}

static inline uint32_t rows_of(const trp_item *item, int32_t top) {
    return UINT32_MAX << TRP_MAX(item->top - top, 0) & UINT32_MAX >> TRP_MAX(top + TRP_BAND_ROWS - item->bottom, 0);
}

// Those rows, in the columns from `x` up to `right`.
static inline words pixels_in(uint32_t rows, int32_t x, int32_t right) {
    static const int32_t masks[2 * TRP_CPU_MOST_LANES] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                          -1, -1, -1, -1, -1, -1, -1, -1};
    return splat(rows) & load(masks + TRP_CPU_MOST_LANES - TRP_MIN(right - x, LANES));
}

static inline bool is_uncovered(const uint32_t *coverage, uint32_t rows, int32_t left, int32_t right) {
    words open = {0};
    int32_t x = left;
    for (; x + LANES < right; x += LANES) {
        open |= ~load(coverage + x);
    }
    return any((open & rows) | (pixels_in(rows, x, right) & ~load(coverage + x)));
}

static bool make_brush(const painter *with, const trp_item *item, brush *made) {
    return TRP_KERNEL(make_brush)(&with->from, item, with->top, made, &with->room->kit);
}

static TRP_INLINE void cover_or_defer(painter *with, const brush *drawn, uint32_t index, bool occludes, strip part) {
    if (occludes) {
        part.pixels = store_strip(drawn, &with->room->kit, with->band.canvas, part, with->band.coverage);
    }
    if (any(part.pixels)) {
        deferred_strip *later = &with->room->deferred[with->deferred_count++];
        later->item = index;
        later->chunk = (uint16_t)with->chunk;
        later->x = (uint16_t)part.x;
        store(later->pixels, part.pixels);
    }
}

static TRP_INLINE void draw_strips(painter *with, const brush *drawn, trp_item item, uint32_t index, walk way) {
    brush_kit *kit = &with->room->kit;
    const uint32_t rows = rows_of(&item, with->top);
    const bool finds_rows = drawn->is_slanted || (way != WALK_FORWARDS && item.bottom - item.top > FEW_ROWS);
    for (int32_t x = item.left; x < item.right; x += LANES) {
        strip part = {x, pixels_in(rows, x, item.right), rows};
        if (way != WALK_FORWARDS) {
            part.pixels &= ~load(with->band.coverage + x);
        }
        if (drawn->is_slanted && any(part.pixels)) {
            part.pixels &= rows_inside(kit->edges, (trp_point){kit->sampler.tile.x + x, kit->sampler.tile.y});
        }
        if (finds_rows && (part.rows = union_of(part.pixels)) == 0) {
            continue;
        }
        if (way == WALK_BACKWARDS) {
            cover_or_defer(with, drawn, index, (item.tag & TRP_ITEM_OCCLUDES) != 0, part);
        } else {
            blend_strip(drawn, kit, with->band.canvas, part);
        }
    }
}

static __attribute__((noinline)) void draw_any_item(painter *with, uint32_t index, uint32_t next, walk way) {
    const trp_item *item = &with->bins->items[index];
    if ((with->bins->items[next].tag & TRP_ITEM_DIRECT) == 0) {
        trp_prefetch_actor(&with->from.streams, with->from.batch->features, with->bins->items[next].entry);
    }
    brush drawn;
    if (make_brush(with, item, &drawn)) {
        draw_strips(with, &drawn, *item, index, way);
    }
}

static TRP_INLINE void draw_direct_item(painter *with, uint32_t index, walk way) {
    const trp_item item = with->bins->items[index];
    brush drawn;
    make_direct_brush(&with->from, &item, with->top, &drawn);
    draw_strips(with, &drawn, item, index, way);
}

static __attribute__((noinline)) void draw_direct_backwards(painter *with, uint32_t index) {
    draw_direct_item(with, index, WALK_BACKWARDS);
}

// `next` is an item of the same chunk, and likely the next to be drawn.
static TRP_INLINE void draw_item(painter *with, uint32_t index, uint32_t next, walk way) {
    const trp_item *item = &with->bins->items[index];
    with->shown[number_of(item) / 64] |= (uint64_t)1 << number_of(item) % 64;
    if ((item->tag & TRP_ITEM_DIRECT) == 0) {
        draw_any_item(with, index, next, way);
    } else if (way == WALK_BACKWARDS) {
        draw_direct_backwards(with, index);
    } else {
        draw_direct_item(with, index, way);
    }
}

static uint32_t start_of(const painter *with, uint32_t chunk) {
    return trp_bin_starts(with->bins, chunk)[with->band.index];
}

static uint32_t end_of(const painter *with, uint32_t chunk) {
    return trp_bin_starts(with->bins, chunk)[with->band.index + 1];
}

// Lists the items that are not covered, with no branch for each to mispredict.
static uint32_t find_candidates(const painter *with, uint32_t first, uint32_t end) {
    const trp_item *items = with->bins->items;
    const uint32_t *coverage = with->band.coverage;
    const int32_t top = with->top;
    uint32_t *candidates = with->room->candidates;
    uint32_t count = 0;
    for (uint32_t index = first; index < end; index++) {
        candidates[count] = index;
        count += is_uncovered(coverage, rows_of(&items[index], top), items[index].left, items[index].right);
    }
    return count;
}

static void draw_forwards(painter *with, uint32_t chunk) {
    const uint32_t first = start_of(with, chunk);
    const uint32_t end = end_of(with, chunk);
    if (first == end) {
        return;
    }
    enter_chunk(with, chunk);
    for (uint32_t index = first; index < end; index++) {
        draw_item(with, index, TRP_MIN(index + 1, end - 1), WALK_FORWARDS);
    }
}

// The items before number `end`, which is in chunk `last`.
static void draw_round_coverage(painter *with, uint32_t last, uint32_t end) {
    for (uint32_t chunk = 0; chunk <= last; chunk++) {
        enter_chunk(with, chunk);
        const uint32_t count = find_candidates(with, start_of(with, chunk), chunk < last ? end_of(with, chunk) : end);
        for (uint32_t i = 0; i < count; i++) {
            draw_item(with, with->room->candidates[i], with->room->candidates[TRP_MIN(i + 1, count - 1)],
                      WALK_ROUND_COVERAGE);
        }
    }
}

// Draws a chunk from the front, and returns whether those behind it are still to be drawn. When there is no room to
// defer more, all that is left is drawn from the back.
static bool draw_backwards(painter *with, uint32_t chunk) {
    const trp_size size = with->band.size;
    const size_t most = MOST_DEFERRED - (size_t)size.width / LANES - 1;
    const uint32_t first = start_of(with, chunk);
    enter_chunk(with, chunk);
    // Each group is tested against what the groups in front of it have covered.
    for (uint32_t end = end_of(with, chunk); end > first;) {
        const uint32_t start = end - TRP_MIN(end - first, (uint32_t)GROUP);
        const uint32_t count = find_candidates(with, start, end);
        for (uint32_t i = count; i-- > 0;) {
            if (with->deferred_count >= most) {
                draw_round_coverage(with, chunk, with->room->candidates[i] + 1);
                return false;
            }
            draw_item(with, with->room->candidates[i], with->room->candidates[i - (i > 0)], WALK_BACKWARDS);
        }
        if (count == 0 &&
            !is_uncovered(with->band.coverage, UINT32_MAX >> (TRP_BAND_ROWS - size.height), 0, size.width)) {
            return false;
        }
        end = start;
    }
    return true;
}

static void blend_deferred(painter *with) {
    brush drawn = {0};
    for (uint32_t ready = UINT32_MAX; with->deferred_count > 0;) {
        const deferred_strip *later = &with->room->deferred[--with->deferred_count];
        const trp_item *item = &with->bins->items[later->item];
        if (later->item != ready) {
            ready = later->item;
            enter_chunk(with, later->chunk);
            (item->tag & TRP_ITEM_DIRECT) != 0 ? make_direct_brush(&with->from, item, with->top, &drawn)
                                               : (void)make_brush(with, item, &drawn);
        }
        const words pixels = load(later->pixels);
        blend_strip(&drawn, &with->room->kit, with->band.canvas, (strip){later->x, pixels, union_of(pixels)});
    }
}

void TRP_KERNEL(composite)(const trp_bins *bins, const trp_band *band) {
    painter with = {bins, *band, (int32_t)band->index * TRP_BAND_ROWS, .room = band->scratch};
    // Nothing hides the chunks from here on.
    uint32_t front = band->occludes ? bins->chunk_count : 0;
    while (front > 0 && !bins->chunks[front - 1].occludes) {
        front--;
    }
    memset(band->coverage, 0, (size_t)band->canvas.stride * sizeof *band->coverage);
    for (uint32_t chunk = front; chunk > 0 && draw_backwards(&with, chunk - 1);) {
        chunk--;
    }
    blend_deferred(&with);
    for (uint32_t chunk = front; chunk < bins->chunk_count; chunk++) {
        draw_forwards(&with, chunk);
    }
}

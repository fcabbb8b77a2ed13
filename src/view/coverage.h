// One bit for each pixel of an area: whether something opaque is known to cover it.
#ifndef TRP_COVERAGE_H
#define TRP_COVERAGE_H

#include "base/memory.h"

enum { TRP_STRIP_BITS = 64, TRP_COVERAGE_BORDER = 64 };

/// Strips of 64 columns, each from top to bottom, so that a sprite's rows lie together. The area starts
/// TRP_COVERAGE_BORDER in from the top left, and what is round it counts as covered, so small sprites need no clipping.
typedef struct trp_coverage {
    TRP_ARRAY(uint64_t) words;
    uint32_t height; ///< Of a strip.
} trp_coverage;

/// Pixels from `first` up to `end`, border included. Empty if `first` is not below `end`.
typedef struct trp_span {
    uint32_t first, end;
} trp_span;

/// Leaves an area of that size uncovered.
trp_result trp_coverage_reset(trp_coverage *coverage, const trp_allocator *allocator, trp_size size);

/// The word for a row of the strip that holds `column`.
static inline uint64_t *trp_coverage_word(const trp_coverage *coverage, uint32_t column, uint32_t row) {
    return coverage->words.items + (size_t)(column / TRP_STRIP_BITS) * coverage->height + row;
}

/// The bits of a span that lie in the strip where it starts; `rest` becomes what is left of it.
static inline uint64_t trp_span_take_bits(trp_span *rest) {
    const uint32_t start = rest->first % TRP_STRIP_BITS;
    const uint32_t count = TRP_MIN(rest->end - rest->first, TRP_STRIP_BITS - start);
    rest->first += count;
    return UINT64_MAX >> (TRP_STRIP_BITS - count) << start;
}

/// Whether all of `columns` is covered in all of `rows`.
static inline bool trp_coverage_holds(const trp_coverage *coverage, trp_span columns, trp_span rows) {
    while (columns.first < columns.end) {
        const uint64_t *words = trp_coverage_word(coverage, columns.first, 0);
        uint64_t covered = UINT64_MAX;
        for (size_t row = rows.first; row < rows.end; row++) {
            covered &= words[row];
        }
        if ((trp_span_take_bits(&columns) & ~covered) != 0) {
            return false;
        }
    }
    return true;
}

static inline void trp_coverage_fill(trp_coverage *coverage, trp_span columns, uint32_t row) {
    while (columns.first < columns.end) {
        uint64_t *word = trp_coverage_word(coverage, columns.first, row);
        *word |= trp_span_take_bits(&columns);
    }
}

#endif

// One bit for each pixel of an area: whether something opaque is known to cover it.
#ifndef TRP_COVERAGE_H
#define TRP_COVERAGE_H

#include "base/memory.h"

/// Strips of 64 columns, each from top to bottom, so that a sprite's rows lie together.
typedef struct trp_coverage {
    TRP_ARRAY(uint64_t) words;
    uint32_t height;
} trp_coverage;

/// Pixels from `first` up to `end`. Empty if `first` is not below `end`.
typedef struct trp_span {
    uint32_t first, end;
} trp_span;

enum { TRP_STRIP_BITS = 64 };

/// The bits of a span that is not empty, in one of the strips that it crosses.
static inline uint64_t trp_span_bits(trp_span span, uint32_t strip) {
    const uint32_t start = strip * TRP_STRIP_BITS;
    const uint64_t from_first = span.first > start ? UINT64_MAX << (span.first - start) : UINT64_MAX;
    return span.end < start + TRP_STRIP_BITS ? from_first & ~(UINT64_MAX << (span.end - start)) : from_first;
}

/// Whether all of `columns` is covered in all of `rows`.
static inline bool trp_coverage_holds(const trp_coverage *coverage, trp_span columns, trp_span rows) {
    for (uint32_t strip = columns.first / TRP_STRIP_BITS;
         columns.first < columns.end && strip * TRP_STRIP_BITS < columns.end; strip++) {
        const uint64_t *words = coverage->words.items + (size_t)strip * coverage->height;
        uint64_t covered = UINT64_MAX;
        for (size_t row = rows.first; row < rows.end; row++) {
            covered &= words[row];
        }
        if ((trp_span_bits(columns, strip) & ~covered) != 0) {
            return false;
        }
    }
    return true;
}

static inline void trp_coverage_fill(trp_coverage *coverage, trp_span columns, uint32_t row) {
    for (uint32_t strip = columns.first / TRP_STRIP_BITS;
         columns.first < columns.end && strip * TRP_STRIP_BITS < columns.end; strip++) {
        coverage->words.items[(size_t)strip * coverage->height + row] |= trp_span_bits(columns, strip);
    }
}

#endif

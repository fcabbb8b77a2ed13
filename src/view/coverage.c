#include "view/coverage.h"

#include "base/error.h"
#include <string.h>

trp_result trp_coverage_reset(trp_coverage *coverage, const trp_allocator *allocator, trp_size size) {
    // A stamp that starts in the last column also reads the strip after.
    const size_t strips = ((size_t)size.width + TRP_COVERAGE_BORDER) / TRP_STRIP_BITS + 2;
    coverage->height = (uint32_t)size.height + 2 * TRP_COVERAGE_BORDER;
    TRP_TRY(TRP_RESERVE(allocator, coverage->words, strips * coverage->height));
    memset(coverage->words.items, 0xff, strips * coverage->height * sizeof *coverage->words.items);
    for (trp_span columns = {TRP_COVERAGE_BORDER, TRP_COVERAGE_BORDER + (uint32_t)size.width};
         columns.first < columns.end;) {
        uint64_t *words = trp_coverage_word(coverage, columns.first, TRP_COVERAGE_BORDER);
        const uint64_t outside = ~trp_span_take_bits(&columns);
        for (int32_t row = 0; row < size.height; row++) {
            words[row] = outside;
        }
    }
    return TRP_OK;
}

// Comparing chosen fields of two structs at once, whatever their padding holds.
#ifndef TRP_MASKS_H
#define TRP_MASKS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/// Chooses a field in a mask, which is a struct of the same type whose bytes start as zero.
#define TRP_MASK_FIELD(mask, field) memset((void *)&(mask)->field, 0xff, sizeof(mask)->field)

#ifdef __GNUC__
typedef uint64_t trp_lanes __attribute__((vector_size(32)));
typedef uint64_t trp_half_lanes __attribute__((vector_size(16)));
#else
typedef uint64_t trp_lanes;
typedef uint32_t trp_half_lanes;
#endif

/// Whether two structs agree in the fields of a mask, from byte `first` up to `end`, which are sizeof(trp_lanes) or
/// more apart.
static inline bool trp_masked_equal(const void *a, const void *b, const void *mask, size_t first, size_t end) {
    trp_lanes differences = {0};
    for (size_t next = first; next < end; next += sizeof differences) {
        const size_t offset = end - next < sizeof differences ? end - sizeof differences : next;
        trp_lanes left;
        trp_lanes right;
        trp_lanes chosen;
        memcpy(&left, (const char *)a + offset, sizeof left);
        memcpy(&right, (const char *)b + offset, sizeof right);
        memcpy(&chosen, (const char *)mask + offset, sizeof chosen);
        differences |= (left ^ right) & chosen;
    }
    trp_half_lanes halves[2];
    memcpy(halves, &differences, sizeof halves);
    halves[0] |= halves[1];
    uint64_t words[2] = {0};
    memcpy(words, halves, sizeof *halves);
    return (words[0] | words[1]) == 0;
}

#endif

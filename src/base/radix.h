// A stable radix sort.
#ifndef TRP_RADIX_H
#define TRP_RADIX_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/// A key that sorts as the number does. The two zeros are equal.
static inline uint32_t trp_radix_key(float number) {
    number += 0.0F;
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits ^ ((0U - (bits >> 31)) | 1U << 31);
}

/// Sorts items by their top 32 bits, using as many `spare` ones. Returns whichever array ends up holding them.
uint64_t *trp_radix_sort(uint64_t *items, uint64_t *spare, size_t count);

#endif

#include "base/radix.h"

enum {
    FEW_ITEMS = 32,
    // Below this many, going over the tallies of wide digits costs more than one more pass over the items.
    MANY_ITEMS = 1024,
    NARROW_BITS = 8,
    WIDE_BITS = 11,
    MOST_TALLIES = 3 << WIDE_BITS,
};

static inline size_t digit_of(uint64_t item, int digit, int bits) {
    return item >> (32 + digit * bits) & ((1U << bits) - 1);
}

static uint64_t *insertion_sort(uint64_t *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const uint64_t item = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1] >> 32 > item >> 32; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
    return items;
}

static inline void distribute(const uint64_t *from, uint64_t *to, size_t count, int digit, int bits, uint32_t *places) {
    uint32_t start = 0;
    for (size_t value = 0; value < 1U << bits; value++) {
        const uint32_t tally = places[value];
        places[value] = start;
        start += tally;
    }
    for (size_t i = 0; i < count; i++) {
        to[places[digit_of(from[i], digit, bits)]++] = from[i];
    }
}

static inline uint64_t *sort_by_digits(uint64_t *items, uint64_t *spare, size_t count, int bits) {
    const int digits = (32 + bits - 1) / bits;
    uint32_t tallies[MOST_TALLIES];
    memset(tallies, 0, sizeof *tallies * (size_t)(digits << bits));
    for (size_t i = 0; i < count; i++) {
        for (int digit = 0; digit < digits; digit++) {
            tallies[(size_t)(digit << bits) + digit_of(items[i], digit, bits)]++;
        }
    }
    for (int digit = 0; digit < digits; digit++) {
        uint32_t *places = tallies + (digit << bits);
        if (places[digit_of(items[0], digit, bits)] < count) {
            distribute(items, spare, count, digit, bits, places);
            uint64_t *sorted = spare;
            spare = items;
            items = sorted;
        }
    }
    return items;
}

uint64_t *trp_radix_sort(uint64_t *items, uint64_t *spare, size_t count) {
    if (count <= FEW_ITEMS) {
        return insertion_sort(items, count);
    }
    return count < MANY_ITEMS ? sort_by_digits(items, spare, count, NARROW_BITS)
                              : sort_by_digits(items, spare, count, WIDE_BITS);
}

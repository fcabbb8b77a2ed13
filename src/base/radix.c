#include "base/radix.h"

enum { DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS, DIGITS = 3, FEW_ITEMS = 48 };

static size_t digit_of(uint64_t item, int digit) {
    return item >> (32 + digit * DIGIT_BITS) & (DIGIT_VALUES - 1);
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

static void distribute(const uint64_t *from, uint64_t *to, size_t count, int digit, uint32_t *places) {
    uint32_t start = 0;
    for (size_t value = 0; value < DIGIT_VALUES; value++) {
        const uint32_t tally = places[value];
        places[value] = start;
        start += tally;
    }
    for (size_t i = 0; i < count; i++) {
        to[places[digit_of(from[i], digit)]++] = from[i];
    }
}

uint64_t *trp_radix_sort(uint64_t *items, uint64_t *spare, size_t count) {
    if (count <= FEW_ITEMS) {
        return insertion_sort(items, count);
    }
    uint32_t tallies[DIGITS][DIGIT_VALUES] = {{0}};
    for (size_t i = 0; i < count; i++) {
        for (int digit = 0; digit < DIGITS; digit++) {
            tallies[digit][digit_of(items[i], digit)]++;
        }
    }
    for (int digit = 0; digit < DIGITS; digit++) {
        if (tallies[digit][digit_of(items[0], digit)] < count) {
            distribute(items, spare, count, digit, tallies[digit]);
            uint64_t *sorted = spare;
            spare = items;
            items = sorted;
        }
    }
    return items;
}

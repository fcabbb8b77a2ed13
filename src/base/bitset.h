// A set of small numbers, a bit each. Walking or clearing it passes only between its lowest and highest.
#ifndef TRP_BITSET_H
#define TRP_BITSET_H

#include "base/memory.h"

/// All zero is empty, with room for nothing.
typedef struct trp_bitset {
    TRP_ARRAY(uint64_t) words;
    size_t first, end; ///< Words outside these are 0.
} trp_bitset;

static const size_t TRP_NO_BIT = SIZE_MAX;

/// Makes room for the numbers below `end`. The calls that take a number to add, remove or test need room for it.
trp_result trp_bitset_reserve(trp_bitset *set, const trp_allocator *allocator, size_t end);

/// Empties the set, and keeps room only for the numbers below `end`.
void trp_bitset_shrink(trp_bitset *set, const trp_allocator *allocator, size_t end);

void trp_bitset_free(trp_bitset *set, const trp_allocator *allocator);
void trp_bitset_clear(trp_bitset *set);
void trp_bitset_add_range(trp_bitset *set, size_t first, size_t end);

/// The lowest number from `from` on that is in the set, or TRP_NO_BIT.
size_t trp_bitset_next(const trp_bitset *set, size_t from);

/// The lowest number from `from` on that is not in the set.
size_t trp_bitset_next_absent(const trp_bitset *set, size_t from);

/// Removes and returns the lowest number of a set that is not empty.
size_t trp_bitset_take_lowest(trp_bitset *set);

static inline void trp_bitset_add_word(trp_bitset *set, size_t word, uint64_t bits) {
    if (set->words.items[word] == 0) {
        set->first = set->end > 0 ? TRP_MIN(set->first, word) : word;
        set->end = TRP_MAX(set->end, word + 1);
    }
    set->words.items[word] |= bits;
}

static inline void trp_bitset_add(trp_bitset *set, size_t number) {
    // Writing the same word over and over would make each addition wait for the one before.
    if ((set->words.items[number / 64] >> number % 64 & 1) == 0) {
        trp_bitset_add_word(set, number / 64, (uint64_t)1 << number % 64);
    }
}

static inline void trp_bitset_remove(trp_bitset *set, size_t number) {
    set->words.items[number / 64] &= ~((uint64_t)1 << number % 64);
}

static inline bool trp_bitset_has(const trp_bitset *set, size_t number) {
    return (set->words.items[number / 64] >> number % 64 & 1) != 0;
}

#endif

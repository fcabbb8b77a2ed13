#include "base/bitset.h"

#include "base/bits.h"
#include "base/error.h"
#include <string.h>

static size_t words_for(size_t end) {
    return (end + 63) / 64;
}

trp_result trp_bitset_reserve(trp_bitset *set, const trp_allocator *allocator, size_t end) {
    const size_t count = words_for(end);
    if (count > set->words.count) {
        TRP_TRY(TRP_RESERVE(allocator, set->words, count));
        memset(set->words.items + set->words.count, 0, (count - set->words.count) * sizeof *set->words.items);
        set->words.count = count;
    }
    return TRP_OK;
}

void trp_bitset_shrink(trp_bitset *set, const trp_allocator *allocator, size_t end) {
    trp_bitset_clear(set);
    set->words.count = TRP_MIN(set->words.count, words_for(end));
    TRP_SHRINK(allocator, set->words);
}

void trp_bitset_free(trp_bitset *set, const trp_allocator *allocator) {
    trp_free(allocator, set->words.items);
    *set = (trp_bitset){0};
}

void trp_bitset_clear(trp_bitset *set) {
    if (set->end > 0) {
        memset(set->words.items + set->first, 0, (set->end - set->first) * sizeof *set->words.items);
    }
    set->first = set->end = 0;
}

void trp_bitset_add_range(trp_bitset *set, size_t first, size_t end) {
    while (first < end) {
        const size_t count = TRP_MIN(end - first, 64 - first % 64);
        trp_bitset_add_word(set, first / 64, UINT64_MAX >> (64 - count) << first % 64);
        first += count;
    }
}

// `flip` is all ones to look for a number that is absent.
static size_t find(const trp_bitset *set, size_t from, uint64_t flip) {
    uint64_t wanted = UINT64_MAX << from % 64;
    for (size_t word = from / 64; word < set->end; word++, wanted = UINT64_MAX) {
        const uint64_t bits = (set->words.items[word] ^ flip) & wanted;
        if (bits != 0) {
            return word * 64 + trp_trailing_zeros(bits);
        }
    }
    return TRP_NO_BIT;
}

size_t trp_bitset_next(const trp_bitset *set, size_t from) {
    return find(set, TRP_MAX(from, set->first * 64), 0);
}

size_t trp_bitset_next_absent(const trp_bitset *set, size_t from) {
    const size_t found = find(set, from, UINT64_MAX);
    return found != TRP_NO_BIT ? found : TRP_MAX(from, set->end * 64);
}

size_t trp_bitset_take_lowest(trp_bitset *set) {
    const size_t number = trp_bitset_next(set, 0);
    trp_bitset_remove(set, number);
    set->first = number / 64;
    return number;
}

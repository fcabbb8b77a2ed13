// A stream of records of several sizes, as the device has it. Each takes a run of texels, whose length is a power of
// two. Texel 0 stands for none.
#ifndef TRP_TABLE_H
#define TRP_TABLE_H

#include "base/bits.h"
#include "base/bitset.h"

typedef struct trp_texel {
    uint32_t words[4];
} trp_texel;

enum { TRP_BLOCK_TEXELS = 8 };

/// All zero is empty.
typedef struct trp_table {
    TRP_ARRAY(trp_texel) texels;
    size_t taken;           ///< Texels in runs that are in use.
    uint32_t free_runs[32]; ///< For each length, a list through the runs' first words.
    trp_bitset changed;     ///< The blocks that the device lacks.
} trp_table;

/// The length of the run that holds that many texels, which is not 0.
static inline size_t trp_run_length(size_t texels) {
    return texels > 1 ? (size_t)1 << (64 - trp_leading_zeros(texels - 1)) : 1;
}

/// Makes room for runs of `more` texels in all. Returns TRP_ERROR_LIMIT, naming `what`, past `most` texels.
trp_result trp_table_reserve(trp_table *table, const trp_allocator *allocator, size_t more, size_t most,
                             const char *what);

void trp_table_free(trp_table *table, const trp_allocator *allocator);

/// Gives back the memory of a large table that holds nothing.
void trp_table_trim(trp_table *table, const trp_allocator *allocator);

/// To move a table's runs together, renew it, carry each run over, and free what renewing returned: its old contents.
/// If there is no memory for that, those are empty, and carrying leaves each run where it is.
trp_table trp_table_renew(trp_table *table, const trp_allocator *allocator);
uint32_t trp_table_carry(trp_table *table, const trp_table *old, uint32_t first, size_t length);

static inline void *trp_table_at(const trp_table *table, uint32_t texel) {
    return &table->texels.items[texel];
}

/// These two use a list of free runs that is the caller's, and the two after them the table's own.
static inline uint32_t trp_table_take_from(trp_table *table, uint32_t *free_run, size_t length) {
    const uint32_t first = *free_run != 0 ? *free_run : (uint32_t)table->texels.count;
    if (*free_run != 0) {
        *free_run = table->texels.items[first].words[0];
    } else {
        table->texels.count += length;
    }
    table->taken += length;
    return first;
}

static inline void trp_table_give_back_to(trp_table *table, uint32_t *free_run, uint32_t first, size_t length) {
    table->texels.items[first].words[0] = *free_run;
    *free_run = first;
    table->taken -= length;
}

static inline uint32_t trp_table_take(trp_table *table, size_t length) {
    return trp_table_take_from(table, &table->free_runs[trp_trailing_zeros(length)], length);
}

static inline void trp_table_give_back(trp_table *table, uint32_t first, size_t length) {
    trp_table_give_back_to(table, &table->free_runs[trp_trailing_zeros(length)], first, length);
}

/// `count` is not 0.
static inline void trp_table_mark(trp_table *table, uint32_t first, size_t count) {
    for (size_t block = first / TRP_BLOCK_TEXELS; block <= (first + count - 1) / TRP_BLOCK_TEXELS; block++) {
        trp_bitset_add(&table->changed, block);
    }
}

#endif

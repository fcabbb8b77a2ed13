#include "scene/table.h"

#include "base/error.h"
#include <string.h>

enum { UNUSED_TEXELS = 2, FEW_TEXELS = 1 << 14 };

trp_result trp_table_reserve(trp_table *table, const trp_allocator *allocator, size_t more, size_t most,
                             const char *what) {
    const size_t count = TRP_MAX(table->texels.count, (size_t)UNUSED_TEXELS);
    if (more > most - count) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the scene's %s would pass their limit of %zu MiB", what,
                        most * sizeof(trp_texel) >> 20);
    }
    TRP_TRY(TRP_RESERVE(allocator, table->texels, count + more));
    TRP_TRY(trp_bitset_reserve(&table->changed, allocator, table->texels.capacity / TRP_BLOCK_TEXELS + 1));
    while (table->texels.count < count) {
        table->texels.items[table->texels.count++] = (trp_texel){{0}};
    }
    return TRP_OK;
}

void trp_table_free(trp_table *table, const trp_allocator *allocator) {
    trp_free(allocator, table->texels.items);
    trp_bitset_free(&table->changed, allocator);
    *table = (trp_table){0};
}

void trp_table_trim(trp_table *table, const trp_allocator *allocator) {
    if (table->taken == 0 && table->texels.capacity > FEW_TEXELS) {
        trp_table_free(table, allocator);
    }
}

trp_table trp_table_renew(trp_table *table, const trp_allocator *allocator) {
    trp_table fresh = {0};
    if (table->taken > 0 && trp_table_reserve(&fresh, allocator, table->taken, SIZE_MAX, "") != TRP_OK) {
        trp_table_free(&fresh, allocator);
        return fresh;
    }
    const trp_table old = *table;
    *table = fresh;
    return old;
}

uint32_t trp_table_carry(trp_table *table, const trp_table *old, uint32_t first, size_t length) {
    if (old->taken == 0) {
        return first;
    }
    const uint32_t moved = trp_table_take(table, length);
    memcpy(trp_table_at(table, moved), trp_table_at(old, first), length * sizeof(trp_texel));
    return moved;
}

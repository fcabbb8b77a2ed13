// Objects behind generational handles. The pool holds pointers, and their owner frees what they point to.
#ifndef TRP_POOL_H
#define TRP_POOL_H

#include "base/handles.h"

/// Set `handles` with trp_handles_begin().
typedef struct trp_pool {
    trp_handles handles;
    void **items; ///< By slot; null where it is free.
} trp_pool;

/// Makes room for one more.
trp_result trp_pool_reserve(trp_pool *pool, const trp_allocator *allocator);
void trp_pool_free(trp_pool *pool, const trp_allocator *allocator);

/// Puts an item in the room reserved, and returns its handle.
uint64_t trp_pool_add(trp_pool *pool, void *item);
void trp_pool_remove(trp_pool *pool, uint64_t id);

/// Null for a handle that is null, stale or another pool's.
static inline void *trp_pool_find(const trp_pool *pool, uint64_t id) {
    return trp_handles_is_valid(&pool->handles, id) ? pool->items[trp_handle_slot(id)] : NULL;
}

/// Walks the items: `slot` starts at 0, and null comes after the last.
void *trp_pool_next(const trp_pool *pool, uint32_t *slot);

#endif

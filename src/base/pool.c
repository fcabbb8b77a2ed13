#include "base/pool.h"

#include "base/error.h"

trp_result trp_pool_reserve(trp_pool *pool, const trp_allocator *allocator) {
    const uint32_t capacity = pool->handles.capacity;
    if (trp_handles_in_use(&pool->handles) < capacity) {
        return TRP_OK;
    }
    if (capacity > INT32_MAX) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "all %u handles are in use", capacity);
    }
    const uint32_t grown = capacity + capacity / 2 + 16;
    TRP_TRY(trp_resize(allocator, &pool->items, grown, sizeof *pool->items));
    return trp_handles_grow(&pool->handles, allocator, grown);
}

void trp_pool_free(trp_pool *pool, const trp_allocator *allocator) {
    trp_handles_free(&pool->handles, allocator);
    trp_free(allocator, pool->items);
}

uint64_t trp_pool_add(trp_pool *pool, void *item) {
    const uint32_t slot = trp_handles_take(&pool->handles);
    pool->items[slot] = item;
    return trp_handles_id(&pool->handles, slot);
}

void trp_pool_remove(trp_pool *pool, uint64_t id) {
    pool->items[trp_handle_slot(id)] = NULL;
    trp_handles_give_back(&pool->handles, trp_handle_slot(id));
}

void *trp_pool_next(const trp_pool *pool, uint32_t *slot) {
    void *item = NULL;
    while (item == NULL && *slot < pool->handles.slot_count) {
        item = pool->items[(*slot)++];
    }
    return item;
}

#include "scene/store.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/radix.h"

static trp_result grow(trp_store *store, const trp_allocator *allocator, uint32_t capacity) {
    TRP_TRY(trp_resize(allocator, &store->positions, capacity, sizeof *store->positions));
    TRP_TRY(trp_resize(allocator, &store->looks, capacity, sizeof *store->looks));
    TRP_TRY(trp_resize(allocator, &store->bases, capacity, sizeof *store->bases));
    TRP_TRY(trp_resize(allocator, &store->phases, capacity, sizeof *store->phases));
    TRP_TRY(trp_resize(allocator, &store->boxes, capacity, sizeof *store->boxes));
    TRP_TRY(trp_resize(allocator, &store->players, capacity, sizeof *store->players));
    TRP_TRY(trp_resize(allocator, &store->ranks, capacity, sizeof *store->ranks));
    TRP_TRY(trp_resize(allocator, &store->changed_blocks, trp_block_count(capacity), 1));
    const size_t old_blocks = trp_block_count(store->handles.capacity);
    memset(store->changed_blocks + old_blocks, 0, trp_block_count(capacity) - old_blocks);
    return trp_handles_grow(&store->handles, allocator, capacity);
}

static void compact_births(trp_store *store) {
    if (store->births.count <= 2 * (size_t)trp_handles_in_use(&store->handles)) {
        return;
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < store->births.count; i++) {
        const uint32_t slot = store->births.items[i];
        if (slot != TRP_NO_SLOT) {
            store->players[slot].birth_place = kept;
            store->births.items[kept++] = slot;
        }
    }
    store->births.count = kept;
}

trp_result trp_store_reserve(trp_store *store, const trp_allocator *allocator, size_t more) {
    const size_t capacity = store->handles.capacity;
    const size_t total = trp_handles_in_use(&store->handles) + more;
    if (total > capacity) {
        // Large scenes grow by little, since their slack is paid for on the device too.
        const size_t step = capacity < (1 << 16) ? capacity + 64 : capacity / 16;
        TRP_TRY(grow(store, allocator, (uint32_t)TRP_MIN(TRP_MAX(total, capacity + step), (size_t)INT32_MAX)));
    }
    return TRP_RESERVE(allocator, store->births, store->births.count + more);
}

void trp_store_free(trp_store *store, const trp_allocator *allocator) {
    void *const arrays[] = {store->positions, store->looks, store->bases,          store->phases,      store->boxes,
                            store->players,   store->ranks, store->changed_blocks, store->births.items};
    for (size_t i = 0; i < TRP_COUNT_OF(arrays); i++) {
        trp_free(allocator, arrays[i]);
    }
    trp_handles_free(&store->handles, allocator);
}

uint32_t trp_store_add(trp_store *store) {
    const bool reused = store->handles.free_count > 0;
    const uint32_t slot = trp_handles_take(&store->handles);
    store->players[slot] = (trp_player){
        .birth_place = (uint32_t)store->births.count,
        .watched = reused && store->players[slot].watched,
    };
    store->births.items[store->births.count++] = slot;
    store->has_reused |= reused;
    for (trp_stream stream = 0; stream < (trp_stream)TRP_ACTOR_STREAMS; stream++) {
        trp_store_mark(store, stream, slot);
    }
    return slot;
}

void trp_store_remove(trp_store *store, uint32_t slot) {
    store->births.items[store->players[slot].birth_place] = TRP_NO_SLOT;
    store->players[slot] = (trp_player){.watched = store->players[slot].watched};
    store->ranks[slot].visible = false;
    trp_handles_give_back(&store->handles, slot);
    compact_births(store);
}

void trp_store_renew(trp_store *store, uint32_t slot) {
    store->births.items[store->players[slot].birth_place] = TRP_NO_SLOT;
    store->players[slot].birth_place = (uint32_t)store->births.count;
    store->births.items[store->births.count++] = slot;
    store->has_reused = true;
    compact_births(store);
}

trp_result trp_store_regroup(trp_store *store, const trp_allocator *allocator, const trp_follower *followers,
                             size_t count) {
    size_t first = store->births.count;
    for (size_t i = 0; i < count; i++) {
        first = TRP_MIN(first, store->players[followers[i].leader].birth_place);
    }
    uint32_t *births = store->births.items + first;
    const size_t length = store->births.count - first;
    uint64_t *both = trp_allocate(allocator, length + 1, 2 * sizeof *both);
    if (both == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < length; i++) {
        both[i] = (uint64_t)i << 32 | births[i];
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t leader_place = store->players[followers[i].leader].birth_place - first;
        both[store->players[followers[i].slot].birth_place - first] = leader_place << 32 | followers[i].slot;
    }
    const uint64_t *sorted = trp_radix_sort(both, both + length, length);
    for (size_t i = 0; i < length; i++) {
        births[i] = (uint32_t)sorted[i];
        if (births[i] != TRP_NO_SLOT) {
            store->players[births[i]].birth_place = (uint32_t)(first + i);
        }
    }
    trp_free(allocator, both);
    store->has_reused = true;
    return TRP_OK;
}

const void *trp_store_stream(const trp_store *store, trp_stream stream) {
    const void *const streams[TRP_ACTOR_STREAMS] = {
        [TRP_STREAM_POSITION] = store->positions, [TRP_STREAM_LOOK] = store->looks, [TRP_STREAM_BASIS] = store->bases,
        [TRP_STREAM_PHASE] = store->phases,       [TRP_STREAM_BOX] = store->boxes,
    };
    return streams[stream];
}

void trp_store_clear_changes(trp_store *store, uint8_t bits) {
    const size_t blocks = (store->changed_streams & bits) != 0 ? trp_block_count(store->handles.slot_count) : 0;
    uint8_t *changed = store->changed_blocks;
    for (size_t block = 0; block < blocks; block++) {
        changed[block] &= (uint8_t)~bits;
    }
    store->changed_streams &= (uint8_t)~bits;
}

size_t trp_store_next_change(const trp_store *store, uint8_t bits, size_t block) {
    const size_t blocks = trp_block_count(store->handles.slot_count);
    if ((store->changed_streams & bits) == 0) {
        return blocks;
    }
    for (uint64_t eight = 0; block + sizeof eight <= blocks; block += sizeof eight) {
        memcpy(&eight, store->changed_blocks + block, sizeof eight);
        eight &= bits * 0x0101010101010101U;
        if (eight != 0) {
            return block + trp_trailing_zeros(eight) / 8;
        }
    }
    while (block < blocks && (store->changed_blocks[block] & bits) == 0) {
        block++;
    }
    return block;
}

// Generational handles: a slot in the low half, and in the high half a generation that is odd while the slot is in
// use. So zero is never valid, and a stale handle fails also after its slot is reused.
#ifndef TRP_HANDLES_H
#define TRP_HANDLES_H

#include "base/memory.h"

typedef struct trp_handle_entry {
    uint32_t generation;
    uint32_t value; ///< The owner's while the slot is in use, and otherwise the next free slot.
} trp_handle_entry;

/// Set `first_generation` with trp_handles_begin(). The owner keeps its data in arrays of its own, by slot.
typedef struct trp_handles {
    trp_handle_entry *entries;
    uint32_t slot_count; ///< Slots that have ever been used.
    uint32_t free_count, first_free;
    uint32_t capacity;
    uint32_t first_generation;
} trp_handles;

/// `salt` keeps one pool's handles from being valid in another.
trp_handles trp_handles_begin(uint64_t salt);

trp_result trp_handles_grow(trp_handles *handles, const trp_allocator *allocator, uint32_t capacity);
void trp_handles_free(trp_handles *handles, const trp_allocator *allocator);

/// Needs fewer in use than the capacity.
uint32_t trp_handles_take(trp_handles *handles);
void trp_handles_give_back(trp_handles *handles, uint32_t slot);

static inline uint32_t trp_handles_in_use(const trp_handles *handles) {
    return handles->slot_count - handles->free_count;
}

static inline bool trp_handles_is_taken(const trp_handles *handles, uint32_t slot) {
    return (handles->entries[slot].generation & 1) != 0;
}

static inline uint64_t trp_handles_id(const trp_handles *handles, uint32_t slot) {
    return (uint64_t)handles->entries[slot].generation << 32 | slot;
}

static inline uint32_t trp_handle_slot(uint64_t id) {
    return (uint32_t)id;
}

/// 0 if a handle is valid for a slot of that generation.
static inline uint32_t trp_handle_faults(uint32_t generation, uint64_t id) {
    return (generation ^ (uint32_t)(id >> 32)) | (~generation & 1);
}

static inline bool trp_handles_is_valid(const trp_handles *handles, uint64_t id) {
    const uint32_t slot = trp_handle_slot(id);
    return slot < handles->slot_count && trp_handle_faults(handles->entries[slot].generation, id) == 0;
}

#endif

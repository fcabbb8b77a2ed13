// Many small allocations that are freed together.
#ifndef TRP_ARENA_H
#define TRP_ARENA_H

#include <troupe/base.h>

/// Set `allocator` and leave the rest zero.
typedef struct trp_arena {
    trp_allocator allocator;
    struct trp_arena_chunk *chunks;
    size_t used, capacity; ///< Of the newest chunk.
    size_t total;          ///< Of all chunks' capacities.
} trp_arena;

/// Zeroed and aligned for any type. Null, with the message set, if memory ran out.
void *trp_arena_allocate(trp_arena *arena, size_t count, size_t element);

/// A copy with a zero byte after it.
void *trp_arena_copy(trp_arena *arena, const void *data, size_t size);

/// Points `*text`, unless it is null, at a copy of itself.
trp_result trp_arena_keep_text(trp_arena *arena, const char **text);

void trp_arena_free(trp_arena *arena);

#endif

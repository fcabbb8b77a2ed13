#include "base/arena.h"

#include "base/error.h"
#include "base/memory.h"
#include <string.h>

enum { FIRST_CHUNK = 512, LARGEST_CHUNK = 1 << 20, ALIGNMENT = _Alignof(max_align_t) };

typedef struct trp_arena_chunk {
    struct trp_arena_chunk *next;
    _Alignas(max_align_t) unsigned char bytes[];
} trp_arena_chunk;

static bool add_chunk(trp_arena *arena, size_t least) {
    const size_t usual = TRP_MIN(arena->capacity * 2 + FIRST_CHUNK, (size_t)LARGEST_CHUNK);
    const size_t capacity = TRP_MAX(least, usual);
    trp_arena_chunk *chunk = trp_allocate(&arena->allocator, 1, sizeof *chunk + capacity);
    if (chunk == NULL) {
        return false;
    }
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->used = 0;
    arena->capacity = capacity;
    arena->total += capacity;
    return true;
}

void *trp_arena_allocate(trp_arena *arena, size_t count, size_t element) {
    if (element != 0 && count > PTRDIFF_MAX / element) {
        trp_error_set(TRP_ERROR_OUT_OF_MEMORY, "out of memory, asking for %zu items of %zu bytes", count, element);
        return NULL;
    }
    const size_t size = (count * element + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if ((arena->chunks == NULL || size > arena->capacity - arena->used) && !add_chunk(arena, size)) {
        return NULL;
    }
    void *block = arena->chunks->bytes + arena->used;
    arena->used += size;
    return memset(block, 0, size);
}

void *trp_arena_copy(trp_arena *arena, const void *data, size_t size) {
    void *copy = trp_arena_allocate(arena, size < SIZE_MAX ? size + 1 : size, 1);
    return copy != NULL && size > 0 ? memcpy(copy, data, size) : copy;
}

trp_result trp_arena_keep_text(trp_arena *arena, const char **text) {
    if (*text == NULL) {
        return TRP_OK;
    }
    *text = trp_arena_copy(arena, *text, strlen(*text));
    return *text != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

void trp_arena_free(trp_arena *arena) {
    while (arena->chunks != NULL) {
        trp_arena_chunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        trp_free(&arena->allocator, chunk);
    }
    arena->used = arena->capacity = arena->total = 0;
}

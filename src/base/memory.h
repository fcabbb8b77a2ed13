// Allocation through the host's allocator. Each call that returns null has set the error message.
// Those marked TRP_API are exported for the window library.
#ifndef TRP_MEMORY_H
#define TRP_MEMORY_H

#include <troupe/base.h>

#define TRP_COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define TRP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TRP_MAX(a, b) ((a) > (b) ? (a) : (b))

/// A zeroed object of that type.
#define TRP_NEW(allocator, type) ((type *)trp_allocate_zeroed(allocator, 1, sizeof(type)))

/// A growable array. All zero is empty.
#define TRP_ARRAY(type)                                                                                                \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                                          \
        size_t count, capacity;                                                                                        \
    }

/// Makes room in a TRP_ARRAY for `total` items in all. Gives a trp_result.
#define TRP_RESERVE(allocator, array, total)                                                                           \
    trp_reserve(allocator, &(array).items, &(array).capacity, total, sizeof *(array).items)

/// Gives back a TRP_ARRAY's room beyond its count, if the allocator lets it.
#define TRP_SHRINK(allocator, array)                                                                                   \
    trp_shrink(allocator, &(array).items, &(array).capacity, (array).count, sizeof *(array).items)

/// Resizes `block`, which may be null, to `count` elements. On failure the block is untouched.
void *trp_reallocate(const trp_allocator *allocator, void *block, size_t count, size_t element);
void *trp_allocate(const trp_allocator *allocator, size_t count, size_t element);
TRP_API void *trp_allocate_zeroed(const trp_allocator *allocator, size_t count, size_t element);
TRP_API void trp_free(const trp_allocator *allocator, void *block);

/// A copy with a zero byte after it.
void *trp_duplicate(const trp_allocator *allocator, const void *data, size_t size);
TRP_API char *trp_duplicate_text(const trp_allocator *allocator, const char *text);

/// In these, `items` is the address of a pointer. Growth is geometric.
TRP_API trp_result trp_resize(const trp_allocator *allocator, void *items, size_t count, size_t element);
trp_result trp_grow(const trp_allocator *allocator, void *items, size_t *capacity, size_t total, size_t element);
void trp_shrink(const trp_allocator *allocator, void *items, size_t *capacity, size_t total, size_t element);

static inline trp_result trp_reserve(const trp_allocator *allocator, void *items, size_t *capacity, size_t total,
                                     size_t element) {
    return total <= *capacity ? TRP_OK : trp_grow(allocator, items, capacity, total, element);
}

#endif

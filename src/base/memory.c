#include "base/memory.h"

#include "base/error.h"
#include "base/os.h"
#include <stdlib.h>
#include <string.h>

// From here on, faults and misses in the page tables are much of what filling and searching a block cost.
enum { HUGE_BLOCK_BYTES = 4 << 20 };

static void *checked(void *block, size_t count, size_t element) {
    if (block == NULL) {
        trp_error_set(TRP_ERROR_OUT_OF_MEMORY, "out of memory, asking for %.0f bytes", (double)count * (double)element);
    }
    return block;
}

// A size of 0 would mean "free", so the least is 1; 0 here means that the product does not fit.
static size_t total_bytes(size_t count, size_t element) {
    if (element != 0 && count > PTRDIFF_MAX / element) {
        return 0;
    }
    return TRP_MAX(count * element, 1);
}

void *trp_reallocate(const trp_allocator *allocator, void *block, size_t count, size_t element) {
    const size_t bytes = total_bytes(count, element);
    if (bytes == 0) {
        return checked(NULL, count, element);
    }
    block =
        allocator->reallocate != NULL ? allocator->reallocate(allocator->context, block, bytes) : realloc(block, bytes);
    if (block != NULL && bytes >= HUGE_BLOCK_BYTES) {
        trp_os_prefer_huge_pages(block, bytes);
    }
    return checked(block, count, element);
}

void *trp_allocate(const trp_allocator *allocator, size_t count, size_t element) {
    return trp_reallocate(allocator, NULL, count, element);
}

void *trp_allocate_zeroed(const trp_allocator *allocator, size_t count, size_t element) {
    void *block = trp_allocate(allocator, count, element);
    return block != NULL ? memset(block, 0, count * element) : NULL;
}

void trp_free(const trp_allocator *allocator, void *block) {
    if (allocator->reallocate == NULL) {
        free(block);
    } else if (block != NULL) {
        allocator->reallocate(allocator->context, block, 0);
    }
}

void *trp_duplicate(const trp_allocator *allocator, const void *data, size_t size) {
    char *copy = trp_allocate(allocator, size < SIZE_MAX ? size + 1 : size, 1);
    if (copy == NULL) {
        return NULL;
    }
    copy[size] = '\0';
    return size > 0 ? memcpy(copy, data, size) : copy;
}

char *trp_duplicate_text(const trp_allocator *allocator, const char *text) {
    return trp_duplicate(allocator, text, strlen(text));
}

trp_result trp_resize(const trp_allocator *allocator, void *items, size_t count, size_t element) {
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = trp_reallocate(allocator, block, count, element);
    if (block == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    memcpy(items, &block, sizeof block);
    return TRP_OK;
}

trp_result trp_grow(const trp_allocator *allocator, void *items, size_t *capacity, size_t total, size_t element) {
    const size_t grown = TRP_MAX(total, *capacity + *capacity / 2 + 4);
    TRP_TRY(trp_resize(allocator, items, grown, element));
    *capacity = grown;
    return TRP_OK;
}

void trp_shrink(const trp_allocator *allocator, void *items, size_t *capacity, size_t total, size_t element) {
    if (total < *capacity && trp_resize(allocator, items, total, element) == TRP_OK) {
        *capacity = total;
    }
}

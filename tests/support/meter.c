#include "support/meter.h"

#include <stdlib.h>

// Also makes the C library's free() crash on one of these blocks, and this allocator crash on one of malloc()'s.
typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void count_bytes(meter *counts, size_t change) {
    const size_t bytes = atomic_fetch_add(&counts->bytes, change) + change;
    size_t peak = counts->peak_bytes;
    while (peak < bytes && !atomic_compare_exchange_weak(&counts->peak_bytes, &peak, bytes)) {
    }
}

static bool refuses(meter *counts) {
    const size_t request = ++counts->requests;
    const size_t fail_at = counts->fail_at;
    return fail_at != 0 && (counts->keep_failing ? request >= fail_at : request == fail_at);
}

static void *reallocate(void *context, void *block, size_t size) {
    meter *counts = context;
    header *old = block != NULL ? (header *)block - 1 : NULL;
    const size_t old_size = old != NULL ? old->size : 0;
    if (size == 0) {
        counts->blocks -= old != NULL;
        counts->bytes -= old_size;
        free(old);
        return NULL;
    }
    header *resized = refuses(counts) ? NULL : realloc(old, sizeof(header) + size);
    if (resized == NULL) {
        return NULL;
    }
    resized->size = size;
    counts->blocks += block == NULL;
    count_bytes(counts, size - old_size);
    return resized + 1;
}

trp_allocator meter_allocator(meter *counts) {
    return (trp_allocator){reallocate, counts};
}

bool meter_has_refused(const meter *counts) {
    return counts->fail_at != 0 && counts->requests >= counts->fail_at;
}

#include "frame/readbacks.h"

#include "base/error.h"
#include <math.h>

void trp_kept_readback_free(trp_kept_readback *readback, trp_gpu *gpu, const trp_allocator *allocator) {
    trp_gpu_destroy_download(gpu, &readback->download);
    trp_free(allocator, readback->rgba);
    trp_free(allocator, readback);
}

trp_result trp_kept_readback_fetch(trp_kept_readback *readback, trp_gpu *gpu, const trp_allocator *allocator,
                                   double seconds) {
    if (!readback->has_arrived && readback->download != NULL) {
        const size_t count = (size_t)readback->size.width * (size_t)readback->size.height;
        TRP_TRY(readback->rgba == NULL ? trp_resize(allocator, &readback->rgba, count, 4) : TRP_OK);
        TRP_TRY(trp_gpu_read_download(gpu, readback->download, seconds, readback->rgba));
        readback->has_arrived = !gpu->lost;
    }
    return readback->has_arrived
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_DEVICE_LOST, "the device was lost, and the readback's pixels with it");
}

trp_result trp_readbacks_fetch_all(const trp_pool *readbacks, trp_gpu *gpu, const trp_allocator *allocator) {
    uint32_t slot = 0;
    for (trp_kept_readback *each; (each = trp_pool_next(readbacks, &slot)) != NULL;) {
        TRP_TRY(each->download != NULL ? trp_kept_readback_fetch(each, gpu, allocator, INFINITY) : TRP_OK);
    }
    return TRP_OK;
}

void trp_readbacks_drop(const trp_pool *readbacks, trp_gpu *gpu) {
    uint32_t slot = 0;
    for (trp_kept_readback *each; (each = trp_pool_next(readbacks, &slot)) != NULL;) {
        trp_gpu_destroy_download(gpu, &each->download);
    }
}

void trp_readbacks_free(trp_pool *readbacks, trp_gpu *gpu, const trp_allocator *allocator) {
    uint32_t slot = 0;
    for (trp_kept_readback *each; (each = trp_pool_next(readbacks, &slot)) != NULL;) {
        trp_kept_readback_free(each, gpu, allocator);
    }
    trp_pool_free(readbacks, allocator);
}

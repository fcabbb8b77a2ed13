#include "frame/readbacks.h"

void trp_kept_readback_free(trp_kept_readback *readback, trp_gpu *gpu, const trp_allocator *allocator) {
    trp_gpu_destroy_download(gpu, &readback->download);
    trp_free(allocator, readback->rgba);
    trp_free(allocator, readback);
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

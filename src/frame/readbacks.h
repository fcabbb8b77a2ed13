// Copies of targets on their way to the host.
#ifndef TRP_READBACKS_H
#define TRP_READBACKS_H

#include "base/pool.h"
#include "gpu/gpu.h"

typedef struct trp_kept_readback {
    trp_size size;
    trp_download *download; ///< Null once its device is gone.
    uint8_t *rgba;          ///< Room for the pixels, kept from one poll to the next.
} trp_kept_readback;

void trp_kept_readback_free(trp_kept_readback *readback, trp_gpu *gpu, const trp_allocator *allocator);

/// Gives up what a pool of them has on the device. They then fail.
void trp_readbacks_drop(const trp_pool *readbacks, trp_gpu *gpu);

void trp_readbacks_free(trp_pool *readbacks, trp_gpu *gpu, const trp_allocator *allocator);

#endif

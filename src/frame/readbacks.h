// Copies of targets on their way to the host.
#ifndef TRP_READBACKS_H
#define TRP_READBACKS_H

#include "base/pool.h"
#include "gpu/gpu.h"

typedef struct trp_kept_readback {
    trp_size size;
    trp_download *download; ///< Null once its device is gone.
    uint8_t *rgba;          ///< Room for the pixels, kept from one poll to the next.
    bool has_arrived;       ///< They are in it, premultiplied.
} trp_kept_readback;

void trp_kept_readback_free(trp_kept_readback *readback, trp_gpu *gpu, const trp_allocator *allocator);

/// Has the pixels in `rgba`, waiting for at most `seconds`. Fails as trp_readback_wait() does.
trp_result trp_kept_readback_fetch(trp_kept_readback *readback, trp_gpu *gpu, const trp_allocator *allocator,
                                   double seconds);

/// Brings in each of a pool that is not lost already, so that it outlasts the device.
trp_result trp_readbacks_fetch_all(const trp_pool *readbacks, trp_gpu *gpu, const trp_allocator *allocator);

/// Gives up what a pool of them has on the device. Those that have not arrived then fail.
void trp_readbacks_drop(const trp_pool *readbacks, trp_gpu *gpu);

void trp_readbacks_free(trp_pool *readbacks, trp_gpu *gpu, const trp_allocator *allocator);

#endif

// Runs a pass on the workers, and keeps the memory for that from one to the next.
#ifndef TRP_CPU_COMPOSITOR_H
#define TRP_CPU_COMPOSITOR_H

#include "base/workers.h"
#include "cpu/kernels.h"
#include <troupe/cpu.h>

/// Its owner sets the first four, and zeroes the rest.
typedef struct trp_compositor {
    const trp_allocator *allocator;
    trp_kernels kernels;
    trp_workers *workers;
    uint32_t worker_count;

    TRP_ARRAY(trp_chunk) chunks;
    TRP_ARRAY(uint32_t) starts;
    TRP_ARRAY(trp_item) items;
    TRP_ARRAY(uint32_t) scratch; ///< These three hold a part for each worker.
    TRP_ARRAY(uint64_t) shown;
    TRP_ARRAY(trp_view_clock) clocks;
    uint32_t sparse_passes; ///< In a row, that have used little of the items' room.
    size_t hidden;          ///< As in trp_device.
} trp_compositor;

/// Where a pass draws: set one of these. The host's stride is not 0.
typedef struct trp_output {
    trp_texture *target;
    const trp_cpu_target *host;
} trp_output;

/// Returns when the pass is drawn, and its time reported.
trp_result trp_compositor_draw(trp_compositor *compositor, const trp_pass *pass, trp_output output);

/// Frees what passes have used. It can draw again.
void trp_compositor_empty(trp_compositor *compositor);

#endif

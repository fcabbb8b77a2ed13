// What culling, ordering, picking and drawing may read of a scene, and the room that they work in.
#ifndef TRP_SNAPSHOT_H
#define TRP_SNAPSHOT_H

#include "scene/frame_table.h"
#include "scene/layer.h"

/// Valid until the scene next changes.
typedef struct trp_snapshot {
    const trp_allocator *allocator;
    trp_streams streams;
    const trp_rank *ranks;
    const uint64_t *births;
    size_t actors, slot_count;
    const trp_frame_table *table;
    const trp_effects *effects;
    trp_features features;   ///< Those that its frames and clips need.
    bool clips_span_pages;   ///< Which pages the actors read then depends on the clock.
    uint64_t source_version; ///< Changes when an actor is given other frames.

    trp_layer_state *layers; ///< Readers change only their cursors and caches in these.
    const uint16_t *back_to_front;
    size_t layer_count;
    uint64_t layers_version; ///< Changes with any layer's description.
} trp_snapshot;

/// Totals of work done, which tests hold to what changed.
typedef struct trp_counters {
    size_t visited; ///< Actors tested, compared, listed or indexed.
    size_t sorted;  ///< Keys given to a sort.
} trp_counters;

/// Kept from frame to frame, so that a steady frame allocates nothing. All zero is empty.
typedef struct trp_workspace {
    TRP_ARRAY(uint64_t) keys, spare_keys;
    trp_indices found, changed;
    trp_counters counters;
} trp_workspace;

static inline void trp_workspace_free(trp_workspace *work, const trp_allocator *allocator) {
    trp_free(allocator, work->keys.items);
    trp_free(allocator, work->spare_keys.items);
    trp_free(allocator, work->found.items);
    trp_free(allocator, work->changed.items);
    *work = (trp_workspace){.counters = work->counters};
}

#endif

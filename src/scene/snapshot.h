// What culling, ordering, picking and drawing may read of a scene, and the room that they work in.
#ifndef TRP_SNAPSHOT_H
#define TRP_SNAPSHOT_H

#include "base/zone_log.h"
#include "scene/clipper.h"
#include "scene/emitter.h"
#include "scene/frame_table.h"
#include "scene/layer.h"

/// Valid until the scene next changes.
typedef struct trp_snapshot {
    const trp_allocator *allocator;
    trp_zone_log *zones;
    trp_streams streams;
    const trp_rank *ranks;
    const uint64_t *births;
    const trp_kin *kin; ///< Null until the scene has a family or an emitter.
    const trp_emitter *emitters;
    size_t actors; ///< As in trp_frame_stats.
    const trp_clippers *clippers;
    size_t slot_count;
    const trp_frame_table *table;
    const trp_effects *effects;
    trp_features features;   ///< Those that its frames and clips need.
    bool clips_span_pages;   ///< Which pages the actors read then depends on the clock.
    uint64_t source_version; ///< Changes when an actor is given other frames.

    trp_layer_state *layers; ///< Readers change only their cursors and caches in these.
    const uint16_t *back_to_front;
    size_t layer_count;
    uint64_t layers_version; ///< Changes with any layer's description.
    bool ignores_y; ///< Its reader orders a layer as if that were not y-sorted, and leaves the rest to a device.
} trp_snapshot;

/// Whether an actor is one quad that a shader can take as a mask.
static inline bool trp_can_be_mask(const trp_snapshot *scene, uint32_t slot) {
    const uint32_t piece = trp_entry_piece(&scene->streams, slot, slot);
    return !scene->ranks[slot].emits && !scene->ranks[slot].bare &&
           (piece == 0 || (scene->streams.records[piece].kind & TRP_PIECE_KIND) == TRP_PIECE_BOX);
}

/// Totals of work done, which tests hold to what changed.
typedef struct trp_counters {
    size_t visited; ///< Actors tested, compared, listed or indexed.
    size_t sorted;  ///< Keys given to a sort.
} trp_counters;

/// Something that ends in a step.
typedef struct trp_ending {
    uint64_t ticks; ///< Into the step.
    uint32_t slot, what;
} trp_ending;

typedef TRP_ARRAY(trp_ending) trp_endings;

/// Kept from frame to frame, so that a steady frame allocates nothing. All zero is empty.
typedef struct trp_workspace {
    TRP_ARRAY(uint64_t) keys, spare_keys;
    trp_indices found, changed;
    trp_indices due; ///< The slots whose timers go off in a step.
    trp_endings endings, spare_endings;
    trp_counters counters;
} trp_workspace;

static inline void trp_workspace_free(trp_workspace *work, const trp_allocator *allocator) {
    trp_free(allocator, work->keys.items);
    trp_free(allocator, work->spare_keys.items);
    trp_free(allocator, work->found.items);
    trp_free(allocator, work->changed.items);
    trp_free(allocator, work->due.items);
    trp_free(allocator, work->endings.items);
    trp_free(allocator, work->spare_endings.items);
    *work = (trp_workspace){.counters = work->counters};
}

#endif

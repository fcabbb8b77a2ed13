// The order within a layer: depth, then y if it is y-sorted, then birth, and last the order of joining.
#ifndef TRP_ORDER_H
#define TRP_ORDER_H

#include "base/radix.h"
#include "scene/snapshot.h"

typedef struct trp_order_key {
    uint64_t depth_and_y;
    uint64_t birth;
    uint32_t member;
} trp_order_key;

/// Where a layer's depths and ys are read.
typedef struct trp_key_columns {
    const trp_rank *ranks;
    bool uses_depth;
    const trp_vec2 *positions;  ///< Null unless y counts.
    const trp_snapshot *moving; ///< The scene, if members may have motion.
    uint64_t now;
} trp_key_columns;

static inline bool trp_sorts_by_y(const trp_snapshot *scene, const trp_layer_state *layer) {
    return layer->desc.y_sorted && !scene->ignores_y;
}

static inline trp_key_columns trp_key_columns_of(const trp_snapshot *scene, const trp_layer_state *layer) {
    return (trp_key_columns){scene->ranks, layer->uses_depth,
                             trp_sorts_by_y(scene, layer) ? scene->streams.positions : NULL,
                             (layer->features & TRP_FEATURE_MOVING) != 0 ? scene : NULL, trp_layer_now(layer)};
}

static inline uint32_t trp_y_key(trp_key_columns columns, uint32_t slot) {
    const bool moves = columns.moving != NULL && columns.ranks[slot].has_motion;
    return trp_radix_key(moves ? trp_own_position_at(&columns.moving->streams, slot, columns.now).y
                               : columns.positions[slot].y);
}

static inline uint64_t trp_depth_and_y(trp_key_columns columns, uint32_t slot) {
    return (uint64_t)(columns.uses_depth ? trp_radix_key(columns.ranks[slot].depth) : trp_radix_key(0)) << 32 |
           (columns.positions != NULL ? trp_y_key(columns, slot) : 0);
}

static inline trp_order_key trp_order_key_of(const trp_snapshot *scene, const trp_layer_state *layer, uint32_t member) {
    const uint32_t slot = layer->members.items[member];
    return (trp_order_key){trp_depth_and_y(trp_key_columns_of(scene, layer), slot), scene->births[slot], member};
}

static inline bool trp_key_is_before(const trp_order_key *key, const trp_order_key *other) {
    if (key->depth_and_y != other->depth_and_y) {
        return key->depth_and_y < other->depth_and_y;
    }
    return key->birth != other->birth ? key->birth < other->birth : key->member < other->member;
}

/// Puts living members of a layer in order. `ascending` says that their numbers already rise.
trp_result trp_order_members(const trp_snapshot *scene, trp_layer_state *layer, bool ascending, trp_workspace *work,
                             trp_indices *members);

/// Sorts slots by birth, and keeps the order of equals.
trp_result trp_order_slots(const trp_snapshot *scene, trp_workspace *work, trp_indices *slots);

/// Sorts slots by depth and then by birth, and keeps the order of equals.
trp_result trp_order_siblings(const trp_snapshot *scene, trp_workspace *work, trp_indices *slots);

/// Sorts the workspace's `endings` by time, and keeps the order of equals.
trp_result trp_order_endings(const trp_snapshot *scene, trp_workspace *work);

#endif

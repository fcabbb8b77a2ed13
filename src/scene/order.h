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

static inline uint64_t trp_depth_and_y(const trp_snapshot *scene, const trp_layer_state *layer, uint32_t slot) {
    return (uint64_t)trp_radix_key(layer->uses_depth ? scene->ranks[slot].depth : 0) << 32 |
           (layer->desc.y_sorted ? trp_radix_key(scene->streams.positions[slot].y) : 0);
}

static inline trp_order_key trp_order_key_of(const trp_snapshot *scene, const trp_layer_state *layer, uint32_t member) {
    const uint32_t slot = layer->members.items[member];
    return (trp_order_key){trp_depth_and_y(scene, layer, slot), scene->births[slot], member};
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

#endif

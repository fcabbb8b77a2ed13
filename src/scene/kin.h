// Walking the tree of a family.
#ifndef TRP_KIN_H
#define TRP_KIN_H

#include "scene/store.h"

/// TRP_NONE for none, in these.
static inline uint32_t trp_parent_of(const trp_store *store, uint32_t slot) {
    return store->ranks[slot].member == TRP_NONE ? store->links[slot].parent : TRP_NONE;
}

static inline uint32_t trp_first_child(const trp_store *store, uint32_t slot) {
    return store->ranks[slot].expands ? store->kin[slot].first_child : TRP_NONE;
}

static inline uint32_t trp_root_of(const trp_rank *ranks, const trp_kin *kin, uint32_t slot) {
    return ranks[slot].member == TRP_NONE ? kin[slot].root : slot;
}

/// The one after `node`, in a walk over `top` and its descendants that meets each parent before its children.
static inline uint32_t trp_next_descendant(const trp_store *store, uint32_t top, uint32_t node) {
    uint32_t next = trp_first_child(store, node);
    for (; next == TRP_NONE && node != top; node = store->links[node].parent) {
        next = store->kin[node].next;
    }
    return next;
}

#endif

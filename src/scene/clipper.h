// The clip rectangle and the mask of one actor or layer.
#ifndef TRP_CLIPPER_H
#define TRP_CLIPPER_H

#include "base/bitset.h"
#include <troupe/view.h>

typedef struct trp_clipper {
    bool is_used, has_rect;
    trp_box rect;
    trp_actor owner, mask; ///< The store's own handles. The owner of a layer's is null.

    // As of the scene's latest synchronisation.
    uint16_t layer;
    uint32_t owner_slot, mask_slot; ///< TRP_NONE for none.
    uint32_t parent;                ///< The next one outwards, or 0.
} trp_clipper;

/// A clipper's index is that of its record in each view's stream of clippings. All zero is empty.
typedef struct trp_clippers {
    TRP_ARRAY(trp_clipper) all; ///< The first stands for none.
    trp_bitset unused;
    size_t used;
    uint64_t version; ///< Changes when an actor comes under another.
} trp_clippers;

static inline void trp_clippers_give_back(trp_clippers *clippers, uint32_t index) {
    clippers->all.items[index] = (trp_clipper){0};
    trp_bitset_add(&clippers->unused, index);
    clippers->used--;
    while (clippers->all.count > 0 && !clippers->all.items[clippers->all.count - 1].is_used) {
        trp_bitset_remove(&clippers->unused, --clippers->all.count);
    }
}

#endif

// The clip rectangle and the mask of one actor or layer.
#ifndef TRP_CLIPPER_H
#define TRP_CLIPPER_H

#include "base/memory.h"
#include <troupe/view.h>

typedef struct trp_clipper {
    bool is_used, has_rect;
    trp_box rect;
    trp_actor owner, mask; ///< The store's own handles. The owner of a layer's is null.

    // As of the scene's latest synchronisation.
    uint16_t layer;
    uint32_t owner_slot, mask_slot; ///< TRP_NONE for none.
    uint32_t parent;                ///< The next one outwards, or 0. That of an unused one is the next unused.
} trp_clipper;

/// A clipper's index is that of its record in each view's stream of clippings. All zero is empty.
typedef struct trp_clippers {
    TRP_ARRAY(trp_clipper) all; ///< The first stands for none.
    uint32_t first_unused;
    size_t used;
    uint64_t version; ///< Changes when an actor comes under another.
} trp_clippers;

static inline void trp_clippers_give_back(trp_clippers *clippers, uint32_t index) {
    clippers->all.items[index] = (trp_clipper){.parent = clippers->first_unused};
    clippers->first_unused = index;
    clippers->used--;
    // Views visit them all.
    if (clippers->used == 0) {
        clippers->all.count = clippers->first_unused = 0;
    }
}

#endif

// A layer's ordered list holds roots. This is the same list with each family spelt out: children and particles in their
// places, and what is hidden left out. Each chunk of the list has its own stretch of it, so a change rewrites little.
#ifndef TRP_EXPANSION_H
#define TRP_EXPANSION_H

#include "view/ordered_list.h"

/// The places of one chunk's entries, which gaps follow up to the next stretch.
typedef struct trp_stretch {
    size_t first, count;
} trp_stretch;

/// All zero is empty.
typedef struct trp_expansion {
    trp_ordered_list list; ///< It has no members, and its `slots` are entries, with gaps anywhere.
    TRP_ARRAY(trp_stretch) stretches;
} trp_expansion;

static inline bool trp_layer_expands(const trp_layer_state *layer) {
    return (layer->features & (TRP_FEATURE_ATTACHED | TRP_FEATURE_PARTICLES | TRP_FEATURE_LINES)) != 0;
}

/// Follows the chunks of `roots` that have changed, and clears those marks. After a failure it must be freed.
trp_result trp_expansion_update(trp_expansion *expansion, const trp_snapshot *scene, trp_ordered_list *roots,
                                trp_workspace *work);

void trp_expansion_free(trp_expansion *expansion, const trp_allocator *allocator);

#endif

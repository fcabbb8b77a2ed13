// Choosing, for each y-sorted layer of a view, whether the host or the device culls and sorts it.
#ifndef TRP_ORDERING_H
#define TRP_ORDERING_H

#include "device.h"
#include "scene/snapshot.h"

/// What the device can do for one view. All zero leaves everything to the host.
typedef struct trp_ordering_offer {
    size_t most_places; ///< In the view's sequence.
    uint32_t page_slots;
    bool insists;     ///< TRP_ORDERING_DEVICE was asked for.
    bool is_compiled; ///< A sort would not have to wait for its shaders.
} trp_ordering_offer;

/// How much a layer has been reordering. All zero is the start.
typedef struct trp_churn {
    uint64_t cursor; ///< In the layer's log of ys.
    uint32_t score;
    bool is_high; ///< It is large, and has lately reordered on about every frame.
} trp_churn;

/// Takes in one frame of a layer.
void trp_churn_update(trp_churn *churn, const trp_layer_state *layer);

/// The keys by which the device could sort a layer. It draws what it sorts in one call, so it cannot take one that
/// might need more.
trp_sort_keys trp_ordering_keys(const trp_ordering_offer *offer, const trp_snapshot *scene,
                                const trp_layer_state *layer);

#endif

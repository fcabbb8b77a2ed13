// The members of one layer that one view draws, in order. It follows the layer's logs and the view's edges, and is
// made from scratch only when that is quicker.
#ifndef TRP_LAYER_LIST_H
#define TRP_LAYER_LIST_H

#include "view/ordered_list.h"
#include <troupe/renderer.h>

/// All zero is empty.
typedef struct trp_layer_list {
    uint64_t ranks_cursor, ys_cursor, bounds_cursor, extent_version;
    trp_detail detail; ///< To be set while it is empty.
    trp_bounds bounds;
    bool culls;            ///< If not, most members are in view, so it keeps all the visible ones however they move.
    uint64_t sampled_at;   ///< The layer's count of edits when `culls` was chosen.
    trp_bounds sampled_in; ///< Holds the samples that were then in view.
    trp_ordered_list order;
} trp_layer_list;

bool trp_layer_list_is_current(const trp_layer_list *list, const trp_snapshot *scene, const trp_layer_state *layer,
                               const trp_bounds *bounds);

/// Brings the list up to date for the bounds that are in view, and adds to the times in `stats`. With a snapshot that
/// `ignores_y`, which must then be so for all its life, it culls nothing. After a failure it must be freed.
trp_result trp_layer_list_update(trp_layer_list *list, const trp_snapshot *scene, trp_layer_state *layer,
                                 const trp_bounds *bounds, trp_workspace *work, trp_frame_stats *stats);

#endif

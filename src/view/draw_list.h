// Which of a scene's actors one view sends to the device, and in what order. Each step runs only if its inputs changed.
#ifndef TRP_DRAW_LIST_H
#define TRP_DRAW_LIST_H

#include "view/clippings.h"
#include "view/expansion.h"
#include "view/governor.h"
#include "view/layer_list.h"
#include "view/occlusion.h"
#include "view/projection.h"

/// What a view keeps of one layer.
typedef struct trp_viewed_layer {
    uint64_t version; ///< The layer's when it was last projected, or 0 if it must be again.
    bool shown;
    trp_bounds bounds;
    trp_churn churn;
    trp_sort_keys keys; ///< With any, the list is neither culled nor sorted by y.
    trp_layer_list list;
    bool expands; ///< What it draws is the expansion, and not the list.
    trp_expansion expansion;
} trp_viewed_layer;

/// All zero is empty.
typedef struct trp_draw_list {
    trp_projection projection;
    TRP_ARRAY(trp_viewed_layer) layers;
    TRP_ARRAY(trp_placement) placements; ///< One per layer.
    TRP_ARRAY(trp_gpu_layer) gpu_layers; ///< Likewise: the layer stream.
    uint64_t gpu_layers_version;
    trp_clippings clippings;
    uint64_t layers_version; ///< The scene's, at the latest update.
    trp_features features;   ///< Those of every layer that it has shown, and TRP_FEATURE_ORDERED once it needs that.

    trp_sequence in_view;
    bool outgrew_device; ///< It has been too long for the device to sort.
    bool wants_sorter;   ///< A layer would go to the device, if that had compiled its sort.
    trp_governor governor;
    bool occluded;
    trp_occlusion_pass occlusion;
    uint64_t version; ///< Changes with the sequence to draw, and with its sprites' blend modes.
} trp_draw_list;

/// `view` has been checked. Adds to the counts and times in `stats`. After a failure the list must be freed.
trp_result trp_draw_list_update(trp_draw_list *list, const trp_snapshot *scene, const trp_view *view,
                                const trp_screen *screen, const trp_device_cost *cost, trp_workspace *work,
                                trp_frame_stats *stats);

static inline trp_sequence *trp_draw_list_sequence(trp_draw_list *list) {
    return list->occluded ? &list->occlusion.unhidden : &list->in_view;
}

/// Leaves it empty.
void trp_draw_list_free(trp_draw_list *list, const trp_allocator *allocator);

#endif

// A view, worked out for one target: which layers it shows, where each lands, and what part of each can be seen.
#ifndef TRP_PROJECTION_H
#define TRP_PROJECTION_H

#include "base/rect.h"
#include "cache/atlas.h"
#include "geometry/mapping.h"
#include <troupe/view.h>

/// A picture, and the tile of it that is being drawn.
typedef struct trp_screen {
    trp_size size;
    trp_rect bounds; ///< The pixels that screen units cover, from its corner on. Any others are bars.
    float content_scale;
    trp_rect tile;
    const trp_page *target; ///< Null unless the picture is one.
    bool multisampled;
    bool coarse; ///< See TRP_FEATURE_COARSE.
} trp_screen;

/// The part of the bounds that is in the tile, from the tile's corner. Its size is zero if there is none.
static inline trp_rect trp_screen_bounds_in_tile(const trp_screen *screen) {
    const trp_rect bounds = screen->bounds;
    const trp_rect tile = screen->tile;
    return trp_rect_overlap((trp_rect){bounds.x - tile.x, bounds.y - tile.y, bounds.width, bounds.height},
                            (trp_rect){0, 0, tile.width, tile.height});
}

typedef struct trp_projection {
    trp_rect viewport;
    trp_rect area; ///< The pixels of the picture that the view may touch. May be empty.
    float content_scale;
    trp_camera camera;
    bool coarse; ///< As in trp_screen.
} trp_projection;

/// How one layer lands. Neighbours mostly land alike, so walk them with one of these, which starts as zero.
typedef struct trp_layer_projection {
    const trp_layer_desc *layer;
    trp_gpu_mapping mapping;
    trp_bounds bounds; ///< In the layer's coordinates; holds all that can show.
} trp_layer_projection;

typedef struct trp_layer_filter {
    const trp_view *view;
    uint64_t listed[TRP_MAX_LAYERS / 64];
} trp_layer_filter;

/// Checks every field of a public view. The calls below take one that has been checked.
trp_result trp_view_check(const trp_view *view);

trp_result trp_box_check(trp_box box);

trp_projection trp_projection_of(const trp_view *view, const trp_screen *screen);
bool trp_projection_equals(const trp_projection *projection, const trp_projection *other);

/// The features that the camera and the rasteriser add to those of the layers.
static inline trp_features trp_projection_features(const trp_projection *projection) {
    return (projection->camera.snap ? TRP_FEATURE_SNAPPED : 0) | (projection->coarse ? TRP_FEATURE_COARSE : 0);
}

/// Makes `projected` that of `layer`.
void trp_project_layer(const trp_projection *projection, const trp_layer_desc *layer, trp_layer_projection *projected);

void trp_layer_filter_begin(trp_layer_filter *filter, const trp_view *view);

static inline bool trp_layer_filter_shows(const trp_layer_filter *filter, size_t index, const trp_layer_desc *layer) {
    const trp_view *view = filter->view;
    return layer->visible && (view->layer_count == 0 || (filter->listed[index / 64] >> index % 64 & 1) != 0) &&
           (!view->has_orders || (layer->order >= view->first_order && layer->order <= view->last_order));
}

#endif

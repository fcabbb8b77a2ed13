// Whether a view draws a layer's tilemaps tile by tile, or at which level of their overviews.
#ifndef TRP_DETAIL_H
#define TRP_DETAIL_H

#include "scene/layer.h"
#include "view/projection.h"

/// TRP_DETAIL_ANY for a layer with no tilemap. It is the same for each tile of a picture, and wherever the camera is.
trp_detail trp_detail_of(const trp_projection *projection, const trp_layer_state *layer);

#endif

// Layers of every kind, and the groups around them.
#ifndef TRP_TILED_LAYERS_H
#define TRP_TILED_LAYERS_H

#include "formats/tiled/model.h"

/// Adds the map's layers, back to front, with their nodes.
void trp_tiled_read_layers(trp_tiled_map *map, const trp_element *root);

#endif

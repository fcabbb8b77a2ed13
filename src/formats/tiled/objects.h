// Objects, and the templates that they are made from.
#ifndef TRP_TILED_OBJECTS_H
#define TRP_TILED_OBJECTS_H

#include "formats/tiled/model.h"

/// Adds a node for each object of a layer, and a sprite for each that shows a tile.
void trp_tiled_read_objects(trp_tiled_map *map, const trp_element *element, trp_tiled_layer *layer);

#endif

// Tile layers.
#ifndef TRP_TILED_CELLS_H
#define TRP_TILED_CELLS_H

#include "formats/tiled/model.h"

/// Adds the layer's cells, but for the empty ones, to the map's.
void trp_tiled_read_cells(trp_tiled_map *map, const trp_element *element, trp_tiled_layer *layer);

#endif

// What a world keeps of its map, so that the host can ask what a cell holds and where it lies.
#ifndef TRP_TILED_LOOKUP_H
#define TRP_TILED_LOOKUP_H

#include "formats/tiled/model.h"

typedef struct trp_kept_cell {
    trp_point at;
    const trp_cell *filling; ///< All but the actor, shared by the cells of one tile.
    trp_actor actor;
} trp_kept_cell;

/// Keeps the grid, and gives the filling for each frame of the map's sheet; or null.
const trp_cell *trp_tiled_keep_tiles(trp_tiled_map *map);

/// Puts a layer's cells in order of row and column, and gives a kept one for each, without its actor; or null.
trp_kept_cell *trp_tiled_keep_cells(trp_tiled_map *map, const trp_tiled_layer *layer, const trp_cell *fillings);

#endif

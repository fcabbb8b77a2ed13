// How far a map reaches.
#ifndef TRP_TILED_BOUNDS_H
#define TRP_TILED_BOUNDS_H

#include "formats/tiled/model.h"

/// The picture that tmxrasterizer makes of the map: its grid, with room for each layer's offset unless the map is
/// in a world. It is never empty, and leaves out the map's position.
trp_tiled_extent trp_tiled_bounds(const trp_tiled_map *map);

/// The same in columns and rows.
trp_tiled_extent trp_tiled_cell_bounds(const trp_tiled_map *map);

#endif

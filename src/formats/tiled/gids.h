// The way from a tile's global id to the tile.
#ifndef TRP_TILED_GIDS_H
#define TRP_TILED_GIDS_H

#include "formats/tiled/model.h"

/// Puts ranges in order, once all are read.
void trp_tiled_sort_ranges(trp_gid_ranges *ranges);

/// Null unless the gid names a tile that has a picture.
trp_tiled_tile *trp_tiled_find_tile(trp_tiled_map *map, const trp_gid_ranges *ranges, uint32_t gid);

#endif

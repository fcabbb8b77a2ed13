// Tilesets, embedded or in files of their own, and the way from a gid to a tile.
#ifndef TRP_TILED_TILESETS_H
#define TRP_TILED_TILESETS_H

#include "formats/tiled/model.h"

/// Reads the tileset that a map or a template holds or names, and adds its gids to `ranges`.
void trp_tiled_read_tileset(trp_tiled_map *map, const trp_element *element, trp_gid_ranges *ranges);

/// Puts ranges in order, once all are read.
void trp_tiled_sort_ranges(trp_gid_ranges *ranges);

/// Null unless the gid names a tile that has a picture.
trp_tile *trp_tiled_find_tile(trp_tiled_map *map, const trp_gid_ranges *ranges, uint32_t gid);

#endif

// Tilesets, embedded or in files of their own, and the way from a gid to a tile.
#ifndef TRP_TILED_TILESETS_H
#define TRP_TILED_TILESETS_H

#include "formats/tiled/model.h"

bool trp_tiled_is_tileset(const trp_document *document);

/// Reads a tileset's own file, once. Null if memory ran out.
const trp_tileset *trp_tiled_tileset_of(trp_tiled_map *map, const trp_document *document);

/// How many of its tiles have a picture.
uint32_t trp_tiled_tile_count(const trp_tileset *tileset);

/// Null unless that tile has a picture.
trp_tile *trp_tiled_picture_of(trp_tiled_map *map, const trp_tileset *tileset, uint32_t id);

/// Reads the tileset that a map or a template holds or names, and adds its gids to `ranges`.
void trp_tiled_read_tileset(trp_tiled_map *map, const trp_element *element, trp_gid_ranges *ranges);

/// Puts ranges in order, once all are read.
void trp_tiled_sort_ranges(trp_gid_ranges *ranges);

/// Null unless the gid names a tile that has a picture.
trp_tile *trp_tiled_find_tile(trp_tiled_map *map, const trp_gid_ranges *ranges, uint32_t gid);

#endif

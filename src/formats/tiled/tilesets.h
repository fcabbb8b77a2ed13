// Tilesets, embedded or in files of their own.
#ifndef TRP_TILED_TILESETS_H
#define TRP_TILED_TILESETS_H

#include "formats/tiled/model.h"

/// The format of a tile's name, from the number of its tileset and its id.
#define TRP_TILED_TILE_NAME "tile:%u:%u"

bool trp_tiled_is_tileset(const trp_document *document);

/// Reads a tileset's own file, once. Null if memory ran out.
trp_tileset *trp_tiled_tileset_of(trp_tiled_map *map, const trp_document *document);

/// How many of its tiles have a picture.
uint32_t trp_tiled_tile_count(const trp_tileset *tileset);

/// Where a tile lies in its tileset's one image. False if it is not there.
bool trp_tiled_find_cell(const trp_tileset *tileset, uint32_t id, trp_rect *rect);

/// Null unless that tile has a picture.
trp_tiled_tile *trp_tiled_picture_of(trp_tiled_map *map, const trp_tileset *tileset, uint32_t id);

/// The same for a tile that the map uses, which makes errors of any that its tileset or its image holds.
trp_tiled_tile *trp_tiled_need_picture(trp_tiled_map *map, const trp_tileset *tileset, uint32_t id);

/// Reads the tileset that a map or a template holds or names, and adds its gids to `ranges`.
void trp_tiled_read_tileset(trp_tiled_map *map, const trp_element *element, trp_gid_ranges *ranges);

#endif

// Making and ending tilemaps.
#ifndef TRP_TILEMAPS_H
#define TRP_TILEMAPS_H

#include "tiles/tiles.h"

/// trp_tilemap_create(), with cells that lie within `desc.cells` and the reach. It leaves `cells` empty, also when it
/// fails.
trp_result trp_tilemaps_adopt(trp_scene *scene, const trp_tilemap_desc *desc, trp_cells *cells,
                              trp_tile_library library, trp_tilemap *tilemap);

/// A handle's tilemap, or TRP_ERROR_DISPOSED. Checks that `scene` is not null.
trp_result trp_tilemaps_find(const trp_scene *scene, trp_tilemap tilemap, trp_tilemap_state **map);

/// Makes a kind for each new tile, and gives each new chunk its number.
trp_result trp_tilemaps_take_in(trp_scene *scene, trp_tilemap_state *map);

void trp_tilemaps_remove_chunk(trp_scene *scene, trp_tilemap_state *map, trp_tile_chunk *chunk);

#endif

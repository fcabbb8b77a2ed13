// The handles of cells, and the actors that cells become.
#ifndef TRP_LIFTING_H
#define TRP_LIFTING_H

#include "tiles/tiles.h"

/// The handle of a cell that holds a tile.
trp_actor trp_cell_handle(const trp_tiles *tiles, const trp_tile_chunk *chunk, uint32_t place);

/// As in trp_tile_calls.
uint32_t trp_lifting_find(const trp_scene *scene, trp_actor cell, trp_vec2 *corner);
trp_result trp_lifting_lift(trp_scene *scene, trp_actor cell);
void trp_lifting_forget(trp_scene *scene, trp_actor cell);

/// Destroys the actors that a tilemap's cells have become.
void trp_lifting_destroy_actors(trp_scene *scene, trp_tilemap_state *map);

#endif

// The sprites of the cells that lie near a view.
#ifndef TRP_TILE_SPRITES_H
#define TRP_TILE_SPRITES_H

#include "tiles/tiles.h"

/// Gives this pass a sprite for each cell of a measured tilemap that may reach into some bounds.
trp_result trp_tile_sprites_show(trp_scene *scene, trp_tilemap_state *map, trp_bounds bounds);

/// Ends a pass, after which each sprite that is left shows its cell.
void trp_tile_sprites_settle(trp_scene *scene);

/// Has the sprites of a chunk, if it has any, follow its cells; or of every chunk, if the models have changed.
void trp_tile_sprites_touch(trp_tiles *tiles, const trp_tile_chunk *chunk);
void trp_tile_sprites_follow_models(trp_scene *scene);

/// Destroys the sprites of a chunk, if it has any.
void trp_tile_sprites_drop(trp_scene *scene, trp_tile_chunk *chunk);

void trp_tile_sprites_compact(const trp_tiles *tiles, const uint32_t *moves);

#endif

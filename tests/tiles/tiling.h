// Short ways to make tilemaps in tests, and to ask about them.
#ifndef TILES_TILING_H
#define TILES_TILING_H

#include "conformance/dice.h"
#include "support/props.h"

/// Cells of the reel's size, where tile n shows cell n - 1 of hero_sheet().
trp_tilemap_desc reel_tiles(void);

trp_tilemap add_tilemap(trp_scene *scene, trp_tilemap_desc desc);
trp_tile tile_at(const trp_scene *scene, trp_tilemap map, int32_t x, int32_t y);
trp_actor actor_at(const trp_scene *scene, trp_tilemap map, int32_t x, int32_t y);
trp_tilemap_info tilemap_info(const trp_scene *scene, trp_tilemap map);

/// Fills a square from (0, 0) with tiles from 1 to `kinds`, and leaves a share of it empty.
void scatter(trp_scene *scene, trp_tilemap map, int32_t side, uint32_t kinds, double empty);

/// Puts a point of the world at the top left.
void look_from(trp_scene *scene, float x, float y, float zoom);

trp_hit hit_at(trp_scene *scene, float x, float y);

#endif

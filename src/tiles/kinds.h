// What a tilemap's tiles show, and their models.
#ifndef TRP_KINDS_H
#define TRP_KINDS_H

#include "tiles/tiles.h"

/// Mirrors and turns an actor about its pivot as a tile's flips say, and returns whether that swaps its sides.
bool trp_tile_orient(trp_actor_desc *actor, trp_tile tile, trp_orientation orientation);

/// trp_tilemap_define(). After a failure of this or the next, the bindings need a sweep.
trp_result trp_kinds_define(trp_scene *scene, trp_tilemap_state *map, trp_tile first, uint32_t count,
                            const trp_tile_desc *desc);

/// Makes a kind for each tile of the palette that has none.
trp_result trp_kinds_complete(trp_scene *scene, trp_tilemap_state *map);

/// Destroys all kinds but the first `count`.
void trp_kinds_shorten(trp_scene *scene, trp_tilemap_state *map, size_t count);

/// Has the models follow the layer's sorting and time.
void trp_kinds_follow_layer(trp_scene *scene, trp_tilemap_state *map);

/// Brings the tilemap's `reach`, `texel` and `unreadable` up to date.
void trp_kinds_measure(const trp_scene *scene, trp_tilemap_state *map);

/// For a tilemap that has no kinds left.
void trp_kinds_free(trp_tilemap_state *map, const trp_allocator *allocator);

#endif

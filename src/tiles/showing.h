// What a frame asks of a scene's tilemaps. The scene has been synchronised.
#ifndef TRP_TILE_SHOWING_H
#define TRP_TILE_SHOWING_H

#include "scene/scene.h"
#include <troupe/tilemap.h>

/// Brings a layer's trp_layer_tiles up to date.
void trp_tiles_measure(trp_scene *scene, trp_layer_state *layer);

/// Gives a measured layer the sprites that show its tilemaps in some bounds. It may move the scene's arrays and change
/// the cache, so all of a pass's views come here before any is drawn.
trp_result trp_tiles_show(trp_scene *scene, const trp_layer_state *layer, trp_bounds bounds, trp_detail detail);

/// Follows those calls, even one that has failed, and lets go of the sprites that no view has needed lately.
void trp_tiles_end_pass(trp_scene *scene);

/// A cell that draws a tile.
typedef struct trp_tile_sighting {
    trp_actor actor;
    uint32_t model;
    trp_vec2 position; ///< In place of the model's.
    uint64_t birth;
} trp_tile_sighting;

/// Calls `visit`, in no order, for each cell of a measured layer that may reach into some bounds. It needs no sprites.
trp_result trp_tiles_visit(const trp_scene *scene, const trp_layer_state *layer, trp_bounds bounds,
                           trp_result (*visit)(void *context, const trp_tile_sighting *tile), void *context);

#endif

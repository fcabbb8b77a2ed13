// A tilemap's overview: its picture at each power of two, in square patches that are painted when a view needs them.
// A patch is an image of the cache and a sprite of the layer, so it is drawn in the same call as all else.
#ifndef TRP_OVERVIEW_H
#define TRP_OVERVIEW_H

#include "tiles/tiles.h"

/// Gives this pass the patches of a measured tilemap that lie in some bounds.
trp_result trp_overview_show(trp_scene *scene, trp_tilemap_state *map, trp_bounds bounds, trp_detail detail);

/// Has the patches follow a change in some cells, when they are next shown.
void trp_overview_touch(trp_tilemap_state *map, trp_rect cells);

/// Ends a pass. After this and the next, the bindings need a sweep.
void trp_overview_settle(trp_scene *scene);

/// Destroys a tilemap's patches.
void trp_overview_drop(trp_scene *scene, trp_tilemap_state *map);

void trp_overview_compact(const trp_tiles *tiles, const uint32_t *moves);
void trp_overview_free(trp_overview *overview, const trp_allocator *allocator);

#endif

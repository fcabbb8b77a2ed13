// From a map that has been read to the layers and actors of its scene.
#ifndef TRP_TILED_SHOW_H
#define TRP_TILED_SHOW_H

#include "formats/tiled/model.h"

/// Shows one map, or those of a world from back to front, and sets the builder's framing.
void trp_tiled_show(trp_tiled_map *maps, size_t count);

#endif

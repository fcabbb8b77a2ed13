// The maps of a .world file: those that it lists, and then those that its patterns find beside it.
#ifndef TRP_TILED_WORLD_MAPS_H
#define TRP_TILED_WORLD_MAPS_H

#include "formats/common/document.h"

typedef struct trp_world_map {
    const trp_document *document;
    const char *path; ///< As the world has it.
    trp_vec2 position;
} trp_world_map;

/// Back to front, in the load's memory.
typedef TRP_ARRAY(trp_world_map) trp_world_maps;

bool trp_tiled_is_world(const trp_document *document);

/// Opens them all. One that cannot be opened, or is no map, is reported and left out.
trp_world_maps trp_tiled_open_maps(const trp_document *world, bool (*is_map)(const trp_document *document));

#endif

// What one object's element says: its shape, place and properties.
#ifndef TRP_TILED_SHAPES_H
#define TRP_TILED_SHAPES_H

#include "formats/tiled/model.h"

/// What an object says, or takes from its template.
typedef struct trp_tiled_object {
    trp_node *node;
    trp_tiled_tile *tile;
    uint32_t gid;
    float opacity;
    bool visible;
} trp_tiled_object;

extern const trp_tiled_object trp_tiled_blank_object;

/// Adds the node for an element. `made` comes with its tile, and with the rest as its template has it.
trp_tiled_object trp_tiled_read_object(trp_tiled_map *map, const trp_tile_grid *grid, const trp_element *element,
                                       trp_node desc, trp_tiled_object made);

/// Adds a node for each of a tile's collision shapes. `group` may be missing.
void trp_tiled_read_shapes(trp_tiled_map *map, const trp_element *group, const trp_node *tile);

#endif

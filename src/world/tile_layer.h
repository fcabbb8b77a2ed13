// What a scene format fills in for a layer of tiles. As in builder.h, a failure goes to the loader.
#ifndef TRP_TILE_LAYER_H
#define TRP_TILE_LAYER_H

#include "tiles/cells.h"
#include "tiles/library.h"
#include "world/builder.h"

/// Lasts as long as the world. A format puts it at the start of a struct of its own.
typedef struct trp_tile_layer {
    trp_tile_library library;
    /// Fills in all of a zeroed trp_node_cell() but its actor. `tile` is the frontmost there, or 0.
    void (*identify)(const struct trp_tile_layer *layer, trp_point at, trp_tile tile, trp_cell *cell);

    // These are the world's: the layer's tilemaps, back to front, while its layout is shown.
    const trp_scene *scene;
    const struct trp_tilemap_link *tilemaps;
    size_t tilemap_count;
} trp_tile_layer;

/// Has trp_node_cell() and trp_node_tilemap() answer for a node.
void trp_builder_set_tile_layer(trp_node *node, trp_tile_layer *layer);

/// Empty cells that last as long as the load; or null.
trp_cells *trp_builder_new_cells(trp_builder *builder);

/// Writes tiles into cells, and counts their chunks towards the memory that a load may take.
void trp_builder_write_cells(trp_builder *builder, const trp_place *place, trp_cells *cells, trp_tile_block block);

/// Adds a tilemap to `layer`, in front of what is there so far, and leaves `cells` empty. They lie within `desc.cells`.
/// The node has a tile layer. Several tilemaps for one node come one after another, and stack.
void trp_builder_add_tilemap(trp_builder *builder, trp_layer_number layer, trp_tilemap_desc desc, trp_cells *cells,
                             const trp_node *node);

#endif

// What the numbers in a layer's tilemaps stand for: from 1 the tileset's tiles as they are, and then the layer's looks.
#ifndef TRP_LDTK_LOOKS_H
#define TRP_LDTK_LOOKS_H

#include "formats/ldtk/model.h"

/// An opaque tile that lies in its cell where the layer's pivot puts it.
trp_ldtk_look trp_ldtk_plain_look(const trp_ldtk_layer *layer, uint32_t id);

/// Answers for the layer's tilemaps and for trp_node_cell().
trp_tile_layer trp_ldtk_tile_layer(trp_ldtk_layer *layer);

/// The side of the layer's cells in the scene; 0 if its scale makes that a fraction, which no tilemap can have.
int32_t trp_ldtk_scaled_side(const trp_ldtk_layer *layer);

/// An actor that shows one of the layer's tiles as a tilemap would.
trp_actor_desc trp_ldtk_tile_actor(const trp_ldtk_layer *layer, const trp_ldtk_tile *tile);

#endif

// A project's tilesets: their nodes, their images and their sheets.
#ifndef TRP_LDTK_TILESETS_H
#define TRP_LDTK_TILESETS_H

#include "formats/ldtk/project.h"

void trp_ldtk_read_tileset(trp_ldtk_project *project, const trp_field *definition);

/// The tileset that a layer names, with its sheet; or null. That is an error if the layer `draws` from it.
const trp_ldtk_tileset *trp_ldtk_use_tileset(trp_ldtk_project *project, trp_field uid, bool draws);

/// Makes warnings of what is wrong with the tilesets that nothing is drawn from.
void trp_ldtk_pass_over_tilesets(trp_ldtk_project *project);

static inline uint32_t trp_ldtk_tile_count(const trp_ldtk_tileset *tileset) {
    return (uint32_t)tileset->cells.width * (uint32_t)tileset->cells.height;
}

/// Whether the image has a tile of that id.
bool trp_ldtk_find_frame(const trp_ldtk_tileset *tileset, uint32_t id, trp_frame_index *frame);

/// Null if the tileset says nothing of the tile.
const trp_node *trp_ldtk_find_tile_node(const trp_ldtk_tileset *tileset, uint32_t id);

#endif

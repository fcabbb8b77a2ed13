// Sharing a list of tiles that may overlap among a few tilemaps, the planes, with no change to the picture.
// Planes are drawn one after another, and each row by row. So a tile goes in the first plane in which its turn comes
// after that of every earlier tile near it.
#ifndef TRP_LDTK_STACKING_H
#define TRP_LDTK_STACKING_H

#include "formats/ldtk/model.h"

/// The caller frees `latest`, with the load's allocator.
typedef struct trp_ldtk_stacking {
    trp_loader *loader;
    const trp_ldtk_layer *layer;
    trp_map latest; ///< For each square of the layer, the last to be drawn of the tiles that touch it.
} trp_ldtk_stacking;

/// Sets the plane of the list's next tile, which lies `shift` from its cell.
void trp_ldtk_stack(trp_ldtk_stacking *stacking, trp_ldtk_tile *tile, trp_vec2 shift);

#endif

// What the painter of an overview knows of each kind of tile.
#ifndef TRP_BRUSHES_H
#define TRP_BRUSHES_H

#include "tiles/tiles.h"

enum { TRP_CHANNELS = 4 };

/// The first frame of a kind, as a painter needs it. Lengths are world units, and points are from a cell's corner.
typedef struct trp_brush {
    const uint8_t *texels;  ///< The top left of its visible part, once upright. Null if it shows nothing.
    ptrdiff_t across, down; ///< From there to the next texel, in bytes.
    uint64_t pixel_version;
    trp_size size;
    trp_vec2 origin; ///< Where that texel's corner lands.
    trp_gpu_basis to_texels;
    trp_bounds box;
    uint32_t opacity;

    // These follow from all the above.
    float mean[TRP_CHANNELS];   ///< Premultiplied, as if it were gathered in one cell, so a large tile's is past 255.
    float ground[TRP_CHANNELS]; ///< As much of that as fills the cell, to go under the tile where it is stamped.
    float span;                 ///< The least texel in which the mean can stand for it.
} trp_brush;

/// Brings the brushes of a measured tilemap up to date. Sets `changed` if one that there was is another now.
trp_result trp_brushes_update(const trp_scene *scene, trp_tilemap_state *map, bool *changed);

#endif

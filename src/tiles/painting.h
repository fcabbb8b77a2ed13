// A tilemap's picture from far away, on the CPU.
//
// Where a texel is smaller than a cell, it is the tiles' colour at its middle, as the nearest filter gives it. Where it
// is larger, it is the mean of its cells, so that thin walls and sparse tiles do not come and go.
#ifndef TRP_PAINTING_H
#define TRP_PAINTING_H

#include "tiles/tiles.h"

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
    float mean[4]; ///< Premultiplied, as if it were spread over one cell. It follows from all the above.
} trp_brush;

/// A cell that is about to be painted.
typedef struct trp_stroke {
    trp_vec2 corner; ///< From that of the canvas.
    uint32_t kind;
} trp_stroke;

/// Texels of some size, on a grid that starts at the layer's origin.
typedef struct trp_easel {
    double left, top; ///< World units.
    float texel;
    trp_size size;
    uint8_t *rgba; ///< Premultiplied, and tightly packed.
} trp_easel;

/// Brings the brushes of a measured tilemap up to date. Sets `changed` if one that there was is another now.
trp_result trp_brushes_update(const trp_scene *scene, trp_tilemap_state *map, bool *changed);

/// Paints on a transparent easel, with such brushes.
trp_result trp_paint(trp_scene *scene, const trp_tilemap_state *map, const trp_easel *easel);

#endif

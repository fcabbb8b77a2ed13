// A tilemap's picture from far away, on the CPU.
//
// Where a texel is smaller than a cell, it is the tiles' colour at its middle, as the nearest filter gives it. Where it
// is larger, it is the mean of its cells, so that thin walls and sparse tiles do not come and go.
#ifndef TRP_PAINTING_H
#define TRP_PAINTING_H

#include "tiles/tiles.h"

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

/// Paints on a transparent easel, for a tilemap whose brushes are up to date.
trp_result trp_paint(trp_scene *scene, const trp_tilemap_state *map, const trp_easel *easel);

#endif

// Whether one sprite or shape is in the pixels that are being picked.
#ifndef TRP_HITS_H
#define TRP_HITS_H

#include "view/clippings.h"

/// What is being looked for: a pixel's centre, or a box of pixels.
typedef struct trp_probe {
    trp_bounds pixels;
    trp_pick_mode mode;
    bool is_point;
    const trp_page *target; ///< As in trp_screen. Sprites that show it are not drawn, and so not hit.
} trp_probe;

/// What one search tests its candidates against.
typedef struct trp_hit_test {
    const trp_snapshot *scene;
    const trp_projection *projection;
    trp_probe probe;
    trp_clippings clippings; ///< They have begun.
} trp_hit_test;

/// `clipper` is that of the actor's layer.
bool trp_is_hit(trp_hit_test *test, const trp_quad *quad, uint32_t clipper);

#endif

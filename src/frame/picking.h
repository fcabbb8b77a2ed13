// Finding the actors that a view shows in some pixels.
#ifndef TRP_PICKING_H
#define TRP_PICKING_H

#include "view/projection.h"

/// What is being looked for: a pixel's centre, or a box of pixels.
typedef struct trp_probe {
    trp_bounds pixels;
    trp_pick_mode mode;
    bool is_point;
    const trp_page *target; ///< As in trp_screen. Sprites that show it are not drawn, and so not hit.
} trp_probe;

typedef struct trp_findings {
    trp_hit *hits; ///< Until the search ends, one with no actor has its slot for user data.
    size_t capacity, count;
} trp_findings;

/// Searches a checked view, whose scene is synchronised, from the front. The projection's area holds the probe's
/// pixels.
trp_result trp_pick(const trp_view *view, const trp_projection *projection, trp_probe at, trp_findings *found);

#endif

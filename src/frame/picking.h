// Finding the actors that a view shows in some pixels.
#ifndef TRP_PICKING_H
#define TRP_PICKING_H

#include "frame/hits.h"

typedef struct trp_findings {
    trp_hit *hits; ///< Until the search ends, one with no actor has its slot for user data.
    size_t capacity, count;
} trp_findings;

/// Searches a checked view, whose scene is synchronised, from the front. The projection's area holds the probe's
/// pixels.
trp_result trp_pick(const trp_view *view, const trp_projection *projection, trp_probe at, trp_findings *found);

#endif

// Deciding, from what frames cost, whether occlusion pays.
#ifndef TRP_GOVERNOR_H
#define TRP_GOVERNOR_H

#include "view/ordering.h"
#include <troupe/renderer.h>

enum { TRP_FEWEST_OCCLUDED = 1024 }; ///< With fewer sprites, it never pays.

/// What the governor knows of the device.
typedef struct trp_device_cost {
    trp_occlusion mode;
    bool software;
    double sprite_seconds; ///< What the latest large pass cost the device per sprite; 0 if none was measured.
    trp_ordering_offer ordering;
} trp_device_cost;

/// All zero is the start.
typedef struct trp_governor {
    uint32_t rest;       ///< Frames until it tries again.
    uint32_t losses;     ///< Frames in a row on which it cost more than it saved.
    double pass_seconds; ///< What the latest pass took.
} trp_governor;

/// Whether to run the pass over that many sprites.
bool trp_governor_wants(trp_governor *governor, const trp_device_cost *cost, size_t sprites);

/// Takes in what a pass cost and found.
void trp_governor_learn(trp_governor *governor, const trp_device_cost *cost, double seconds, double sprites_saved);

#endif

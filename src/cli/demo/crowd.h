// The characters who go about on their own: each walks, rests, does its trick, and sets off again when that ends.
#ifndef DEMO_CROWD_H
#define DEMO_CROWD_H

#include "theatre.h"

typedef struct extra extra;

typedef struct crowd {
    const theatre *stage;
    extra *extras;
    size_t count;
    dice luck;
} crowd;

/// Free the crowd afterwards, whatever this returns.
trp_result crowd_gather(crowd *all, const theatre *stage, size_t count);
void crowd_free(crowd *all);

/// Call after each trp_scene_advance(), with the same step. The crowd makes way around `hero`.
trp_result crowd_step(crowd *all, trp_vec2 hero, float seconds);

/// Sends a wave of tricks outwards from a point.
void crowd_cheer(crowd *all, trp_vec2 from);

#endif

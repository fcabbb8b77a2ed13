// The characters who go about on their own: each walks, rests, does its trick, and sets off again when that ends.
#ifndef VILLAGE_CROWD_H
#define VILLAGE_CROWD_H

#include "level.h"

typedef struct villager villager;

typedef struct crowd {
    const village_level *level;
    villager *villagers;
    size_t count;
    dice luck;
} crowd;

/// Free the crowd afterwards, whatever this returns.
trp_result crowd_create(crowd *all, const village_level *level, size_t count);
void crowd_free(crowd *all);

/// Call after each trp_scene_advance(), with the same step. The crowd makes way around `hero`.
trp_result crowd_step(crowd *all, trp_vec2 hero, float seconds);

/// Sends a wave of tricks outwards from a point.
void crowd_cheer(crowd *all, trp_vec2 from);

#endif

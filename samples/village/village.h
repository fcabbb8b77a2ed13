// The whole village: scenery, crowd, hero and camera. It knows nothing of windows, and reads no clock.
#ifndef VILLAGE_H
#define VILLAGE_H

#include "crowd.h"
#include "hero.h"

#define LEAST_ZOOM 0.25
#define MOST_ZOOM 8.0

typedef struct village {
    trp_renderer *renderer;
    village_level level;
    crowd villagers;
    hero knight;
    trp_vec2 focus;
    float zoom, wanted_zoom; ///< The camera eases from one to the other.
} village;

/// What the player asks for during one step. All zero leaves the village to itself.
typedef struct controls {
    trp_vec2 heading; ///< Each part -1, 0 or 1.
    float wheel;
    bool cheer;
} controls;

/// Builds the village in place, ready to draw. Close it afterwards, whatever this returns.
trp_result village_open(village *town, trp_renderer *renderer, uint32_t villagers, float zoom);
void village_close(village *town);

trp_result village_step(village *town, controls input, float seconds);

#endif

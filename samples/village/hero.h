// The knight whom the keys steer.
#ifndef VILLAGE_HERO_H
#define VILLAGE_HERO_H

#include "level.h"

enum { HERO_BODY, HERO_RING, HERO_POINTER, HERO_PARTS };

typedef struct hero {
    const village_level *level;
    trp_actor parts[HERO_PARTS];
    trp_actor hint;
    trp_vec2 position;
    figure_kind view;
} hero;

trp_result hero_create(hero *knight, const village_level *level);

/// Shows the keys beside the hero, until one of them is used.
trp_result hero_show_keys(hero *knight);

/// Walks along `heading`, whose parts are -1, 0 or 1, sliding past whatever is in the way.
trp_result hero_step(hero *knight, trp_vec2 heading, float seconds);

trp_result hero_wave(hero *knight);

#endif

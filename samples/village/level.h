// What the scenery, the crowd and the hero share: a scene, its layers, the land and the one sheet.
#ifndef VILLAGE_LEVEL_H
#define VILLAGE_LEVEL_H

#include "art/figures.h"
#include "art/props.h"
#include "land.h"

typedef struct village_level {
    trp_scene *scene;
    trp_layer floor;    ///< The ground, and what lies flat on it.
    trp_layer standing; ///< Sorted by y.
    trp_layer air;
    land *map;
    trp_sheet *sheet;
    trp_clip_index ground;
    figure_clips figures[FIGURE_KINDS][OUTFITS];
    prop_clips props[PROP_KINDS];
} village_level;

/// Paints all the art and makes an empty scene. Close it afterwards, whatever this returns.
trp_result level_open(village_level *level, trp_renderer *renderer, uint32_t capacity);
void level_close(village_level *level);

/// An actor in the standing layer, playing `clip`.
trp_actor_desc level_actor(const village_level *level, trp_clip_index clip, trp_vec2 position);

/// Adds the ground, buildings, plants and lights, and blocks the land under them.
trp_result build_scenery(const village_level *level);

#endif

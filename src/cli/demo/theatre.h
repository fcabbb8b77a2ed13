// What the scenery, the crowd and the hero share: a scene, its layers, the land and the one sheet.
#ifndef DEMO_THEATRE_H
#define DEMO_THEATRE_H

#include "art/figures.h"
#include "art/props.h"
#include "common/report.h"
#include "land.h"

typedef struct theatre {
    trp_scene *scene;
    trp_layer floor;    ///< The ground, and what lies flat on it.
    trp_layer standing; ///< Sorted by y.
    trp_layer air;
    land *map;
    trp_sheet *sheet;
    trp_clip_index ground;
    figure_clips figures[FIGURE_KINDS][OUTFITS];
    prop_clips props[PROP_KINDS];
} theatre;

/// Paints all the art and makes an empty scene. Close it afterwards, whatever this returns.
trp_result theatre_open(theatre *stage, trp_renderer *renderer, uint32_t capacity);
void theatre_close(theatre *stage);

/// An actor in the standing layer, playing `clip`.
trp_actor_desc theatre_actor(const theatre *stage, trp_clip_index clip, trp_vec2 position);

/// Adds the ground, buildings, plants and lights, and blocks the land under them.
trp_result build_scenery(const theatre *stage);

#endif

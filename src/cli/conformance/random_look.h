// Random values for the properties of an actor, within a scene's features.
#ifndef CLI_CONFORMANCE_RANDOM_LOOK_H
#define CLI_CONFORMANCE_RANDOM_LOOK_H

#include "conformance/figure.h"

/// Whether to use a feature this time. Many actors do without, as in a real scene. It rolls only if the scene has it.
bool sometimes(random_scene *made, scene_feature feature);

trp_vec2 roll_vec2(dice *rolls, double low, double high);
trp_rgb roll_rgb(dice *rolls);

/// A world point, at a fraction of the screen between `low` and `high` for a camera at rest.
trp_vec2 random_point(random_scene *made, double low, double high);

/// A child's position.
trp_vec2 random_offset(random_scene *made);

/// Along one axis.
float random_scale(random_scene *made);

oracle_sprite random_look(random_scene *made);

#endif

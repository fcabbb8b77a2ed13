// What the oracle draws.
#ifndef CLI_CONFORMANCE_SPRITE_H
#define CLI_CONFORMANCE_SPRITE_H

#include "conformance/order.h"
#include "conformance/sampling.h"

enum { MOST_POINTS = 10 };

typedef struct oracle_shape {
    trp_shape desc; ///< Only the fields before `position` are read, and `points` is the array below.
    trp_vec2 points[MOST_POINTS];
    oracle_point stretch; ///< Of a line, a polyline or a polygon, from a change of its actor's size.
} oracle_shape;

/// One actor or particle, showing one frame or a shape.
typedef struct oracle_sprite {
    trp_actor_desc actor; ///< As it is drawn. Its sheet, clip, source, layer and depth are not read.
    bool has_matrix;      ///< `matrix`, but for its translation, replaces rotation and scale.
    trp_matrix matrix;
    oracle_frame frame;
    const oracle_shape *shape; ///< If set, it replaces the frame, the size and the pivot.
    float pixels_per_unit, resolution;
    trp_layer_desc layer;  ///< Any effect is taken to be stripes.glsl.
    uint32_t layer_number; ///< In order of creation.
    oracle_rank rank;
    uint32_t particle;  ///< Its place among those of its emitter, from the back.
    double color_doubt; ///< Levels by which its colour may be off, since its tint, added colour or opacity was rounded.
    float parameters[TRP_ACTOR_PARAMETERS];
    const struct oracle_clipping *clipping; ///< The innermost, or null.
} oracle_sprite;

#endif

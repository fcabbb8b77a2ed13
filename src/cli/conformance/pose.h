// The oracle's model of what a child takes from its ancestors, from the rules of family.h.
#ifndef CLI_CONFORMANCE_POSE_H
#define CLI_CONFORMANCE_POSE_H

#include "conformance/figure.h"

/// Levels by which the library's floats may miss a colour or an opacity before they are rounded.
#define LEVEL_ERROR 0.02

/// Takes (x, y) to (a x + c y, b x + d y).
typedef struct oracle_axes {
    double a, b, c, d;
} oracle_axes;

typedef struct oracle_pose {
    oracle_axes axes;
    timeline_value position, tint, added, opacity; ///< The levels are not rounded.
    bool visible;
} oracle_pose;

/// Of a living figure that has a timeline.
oracle_pose oracle_pose_of(const figure *who);

trp_matrix oracle_pose_matrix(const oracle_pose *pose);

/// Fails unless trp_actor_get_pose() gives `pose`, to within what floats can miss.
trp_result oracle_check_pose(const random_scene *made, const figure *who, const oracle_pose *pose);

#endif

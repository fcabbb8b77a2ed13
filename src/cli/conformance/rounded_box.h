// A box with round or sharp corners, under any transform. The oracle makes rectangles, circles, the lines of a stroke
// and clip rectangles from it.
#ifndef CLI_CONFORMANCE_ROUNDED_BOX_H
#define CLI_CONFORMANCE_ROUNDED_BOX_H

#include "conformance/affine.h"
#include "conformance/coverage.h"

/// It lies round the origin of its own coordinates. One with no area covers nothing.
typedef struct rounded_box {
    oracle_affine to_screen, to_local;
    oracle_point half;
    double left_radius, right_radius;
} rounded_box;

rounded_box rounded_box_make(oracle_affine to_screen, oracle_point half, double radius);

oracle_coverage rounded_box_cover(const rounded_box *box, oracle_point centre, oracle_edges edges);

/// How far a point on screen is inside the outline, in the box's own units.
double rounded_box_local_depth(const rounded_box *box, oracle_point centre);

#endif

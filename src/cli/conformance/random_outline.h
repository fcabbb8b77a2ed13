// Random rectangles, circles, lines and polygons, within a scene's features.
#ifndef CLI_CONFORMANCE_RANDOM_OUTLINE_H
#define CLI_CONFORMANCE_RANDOM_OUTLINE_H

#include "conformance/figure.h"

oracle_shape random_outline(random_scene *made);

/// Of a rectangle.
trp_vec2 random_outline_size(random_scene *made);
trp_vec2 random_outline_pivot(random_scene *made);

#endif

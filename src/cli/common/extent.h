// The size of an area that starts at the origin.
#ifndef CLI_EXTENT_H
#define CLI_EXTENT_H

#include <math.h>

/// Wide enough for whatever a file claims.
typedef struct extent {
    double width, height;
} extent;

/// Grows `area` to reach a point.
static inline void make_room(extent *area, double x, double y) {
    *area = (extent){fmax(area->width, x), fmax(area->height, y)};
}

#endif

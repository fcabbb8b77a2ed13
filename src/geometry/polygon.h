// Cutting a polygon into triangles.
#ifndef TRP_POLYGON_H
#define TRP_POLYGON_H

#include "base/memory.h"
#include "geometry/flips.h"

/// A point of what is left of the polygon.
typedef struct trp_ring_point {
    uint16_t previous, next;
    uint16_t sides[2]; ///< The next to the left and to the right, of all that are left; or UINT16_MAX.
    uint16_t beyond;   ///< The edge of the triangle that was cut off between it and the next, or TRP_NO_EDGE.
    bool is_ear;
} trp_ring_point;

/// All zero is empty.
typedef struct trp_triangulation {
    TRP_ARRAY(trp_triangle) triangles;
    TRP_ARRAY(trp_ring_point) ring;
    TRP_ARRAY(uint64_t) keys; ///< For sorting the points by x.
} trp_triangulation;

/// Leaves out the points that are in line with their neighbours, turns the rest clockwise, and replaces the triangles
/// with theirs: none for a polygon with no area. There are at most 16,384 points. Unless the polygon is convex, each
/// costs as much as there are points above and below its edges. Returns TRP_ERROR_ARGUMENT if its outline crosses
/// itself.
trp_result trp_triangulate(trp_triangulation *made, const trp_allocator *allocator, trp_vec2 *points, size_t *count);

void trp_triangulation_free(trp_triangulation *made, const trp_allocator *allocator);

#endif

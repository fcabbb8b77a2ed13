// Cutting a polygon into triangles.
#ifndef TRP_POLYGON_H
#define TRP_POLYGON_H

#include "base/memory.h"

typedef struct trp_triangle {
    uint16_t corners[3]; ///< Points of the polygon, in rising order.
} trp_triangle;

/// A point of what is left of the polygon.
typedef struct trp_ring_point {
    uint16_t previous, next;
    bool is_ear;
} trp_ring_point;

/// All zero is empty. Its owner frees the two arrays.
typedef struct trp_triangulation {
    TRP_ARRAY(trp_triangle) triangles;
    TRP_ARRAY(trp_ring_point) ring;
} trp_triangulation;

/// Leaves out the points that are in line with their neighbours, turns the rest clockwise, and replaces the triangles
/// with theirs: none for a polygon with no area. There are at most 65,536 points. Unless the polygon is convex, the
/// time grows with their square. Returns TRP_ERROR_ARGUMENT if its outline crosses itself.
trp_result trp_triangulate(trp_triangulation *made, const trp_allocator *allocator, trp_vec2 *points, size_t *count);

#endif

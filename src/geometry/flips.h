// Making a polygon's triangles as stout as its points allow. A smooth fill moves each point half a pixel inwards, which
// would turn a sliver over onto its neighbours.
#ifndef TRP_FLIPS_H
#define TRP_FLIPS_H

#include <troupe/base.h>

enum { TRP_NO_EDGE = UINT16_MAX };

/// Edge 3 t + i runs from corner i of triangle t to the next, clockwise.
typedef struct trp_triangle {
    uint16_t corners[3];
    uint16_t twins[3]; ///< The same edges of its neighbours, or TRP_NO_EDGE.
} trp_triangle;

/// Positive where the way through three points turns clockwise on the screen.
static inline double trp_turn_through(trp_vec2 a, trp_vec2 b, trp_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

/// Makes two edges each other's twins. The second may be TRP_NO_EDGE.
static inline void trp_join_edges(trp_triangle *triangles, size_t edge, uint16_t twin) {
    triangles[edge / 3].twins[edge % 3] = twin;
    if (twin != TRP_NO_EDGE) {
        triangles[twin / 3].twins[twin % 3] = (uint16_t)edge;
    }
}

/// Flips inner edges towards the constrained Delaunay triangulation, in a bounded number of sweeps.
void trp_flip_edges(trp_triangle *triangles, size_t count, const trp_vec2 *points);

#endif

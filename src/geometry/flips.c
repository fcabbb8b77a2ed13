#include "geometry/flips.h"

enum { MOST_SWEEPS = 16 };

static double dot_at(trp_vec2 corner, trp_vec2 a, trp_vec2 b) {
    return ((double)a.x - corner.x) * ((double)b.x - corner.x) + ((double)a.y - corner.y) * ((double)b.y - corner.y);
}

// Whether the angles that face the edge from a to b, at c and d, add up to more than half a turn.
static bool should_flip(trp_vec2 a, trp_vec2 b, trp_vec2 c, trp_vec2 d) {
    const double sine = trp_turn_through(a, b, c) * dot_at(d, a, b) + dot_at(c, a, b) * trp_turn_through(b, a, d);
    return sine < 0 && trp_turn_through(c, a, d) > 0 && trp_turn_through(d, b, c) > 0;
}

static bool try_flip(trp_triangle *triangles, size_t edge, const trp_vec2 *points) {
    const size_t twin = triangles[edge / 3].twins[edge % 3];
    if (twin == TRP_NO_EDGE || twin < edge) {
        return false;
    }
    const trp_triangle first = triangles[edge / 3];
    const trp_triangle second = triangles[twin / 3];
    const uint16_t a = first.corners[edge % 3];
    const uint16_t b = first.corners[(edge + 1) % 3];
    const uint16_t c = first.corners[(edge + 2) % 3];
    const uint16_t d = second.corners[(twin + 2) % 3];
    if (!should_flip(points[a], points[b], points[c], points[d])) {
        return false;
    }
    const size_t one = edge - edge % 3;
    const size_t other = twin - twin % 3;
    triangles[edge / 3] = (trp_triangle){{c, a, d}};
    triangles[twin / 3] = (trp_triangle){{d, b, c}};
    trp_join_edges(triangles, one, first.twins[(edge + 2) % 3]);
    trp_join_edges(triangles, one + 1, second.twins[(twin + 1) % 3]);
    trp_join_edges(triangles, other, second.twins[(twin + 2) % 3]);
    trp_join_edges(triangles, other + 1, first.twins[(edge + 1) % 3]);
    trp_join_edges(triangles, one + 2, (uint16_t)(other + 2));
    return true;
}

void trp_flip_edges(trp_triangle *triangles, size_t count, const trp_vec2 *points) {
    bool flipped = true;
    for (int sweep = 0; flipped && sweep < MOST_SWEEPS; sweep++) {
        flipped = false;
        for (size_t edge = 0; edge < 3 * count; edge++) {
            flipped |= try_flip(triangles, edge, points);
        }
    }
}

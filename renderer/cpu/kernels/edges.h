// Which pixels of a band lie inside a slanted quad.
#ifndef TRP_CPU_EDGES_H
#define TRP_CPU_EDGES_H

#include "cpu/kernels.h"
#include "lanes.h"

/// Always from left to right, so that two quads that share an edge agree on every pixel of it.
typedef struct edge {
    trp_vec2 start;
    float end, slope;
} edge;

static inline edge edge_between(trp_vec2 a, trp_vec2 b) {
    const trp_vec2 left = a.x < b.x ? a : b;
    const trp_vec2 right = a.x < b.x ? b : a;
    return (edge){left, right.x, right.x > left.x ? (right.y - left.y) / (right.x - left.x) : 0};
}

/// Returns false, and sets nothing, for a quad that is its own bounding box.
static inline bool find_edges(const trp_vec2 corners[4], edge edges[4]) {
    const trp_vec2 first = corners[0];
    const trp_vec2 last = corners[3];
    for (int i = 1; i <= 2; i++) {
        if (corners[i].x == last.x && corners[i].y == first.y && corners[3 - i].x == first.x &&
            corners[3 - i].y == last.y) {
            return false;
        }
    }
    edges[0] = edge_between(first, corners[1]);
    edges[1] = edge_between(first, corners[2]);
    edges[2] = edge_between(last, corners[1]);
    edges[3] = edge_between(last, corners[2]);
    return true;
}

/// For each column from the pixel `first` of the picture on, a bit for each row whose centre has an odd number of edges
/// on or above it.
static inline words rows_inside(const edge edges[4], trp_point first) {
    const floats x = as_floats(lane_numbers() + first.x) + 0.5F;
    words inside = {0};
    for (const edge *side = edges; side < edges + 4; side++) {
        const floats y = (x - side->start.x) * side->slope + side->start.y - ((float)first.y + 0.5F);
        const floats within = clamp(y, 0, TRP_BAND_ROWS - 1);
        const ints row = truncated(within) - (as_floats(truncated(within)) < within);
        inside ^= splat(UINT32_MAX) << (words)row &
                  (words)((x >= side->start.x) & (x < side->end) & (y <= TRP_BAND_ROWS - 1));
    }
    return inside;
}

#endif

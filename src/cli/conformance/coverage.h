// How much of a pixel something covers, as the range that the documented rules and a device's errors leave open.
#ifndef CLI_CONFORMANCE_COVERAGE_H
#define CLI_CONFORMANCE_COVERAGE_H

#include <math.h>
#include <stdbool.h>

/// From 0 to 1.
typedef struct oracle_coverage {
    double least, most;
} oracle_coverage;

typedef struct oracle_edges {
    bool hard;
    double error; ///< Pixels by which one may land off.
} oracle_edges;

/// Of a pixel whose centre is `depth` pixels inside an edge.
static inline double coverage_at(oracle_edges edges, double depth) {
    return edges.hard ? depth > 0 : fmin(fmax(depth + 0.5, 0), 1);
}

static inline oracle_coverage coverage_product(oracle_coverage a, oracle_coverage b) {
    return (oracle_coverage){a.least * b.least, a.most * b.most};
}

#endif

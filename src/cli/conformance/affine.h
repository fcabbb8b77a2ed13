// The oracle's points and transforms.
#ifndef CLI_CONFORMANCE_AFFINE_H
#define CLI_CONFORMANCE_AFFINE_H

#include <math.h>

typedef struct oracle_point {
    double x, y;
} oracle_point;

/// Takes (x, y) to (a x + c y + tx, b x + d y + ty).
typedef struct oracle_affine {
    double a, b, c, d, tx, ty;
} oracle_affine;

/// An upright box.
typedef struct oracle_bounds {
    oracle_point low, high;
} oracle_bounds;

static inline oracle_point affine_apply(oracle_affine m, oracle_point p) {
    return (oracle_point){m.a * p.x + m.c * p.y + m.tx, m.b * p.x + m.d * p.y + m.ty};
}

static inline oracle_affine affine_then(oracle_affine first, oracle_affine second) {
    const oracle_point origin = affine_apply(second, (oracle_point){first.tx, first.ty});
    second.tx = second.ty = 0;
    const oracle_point x = affine_apply(second, (oracle_point){first.a, first.b});
    const oracle_point y = affine_apply(second, (oracle_point){first.c, first.d});
    return (oracle_affine){x.x, x.y, y.x, y.y, origin.x, origin.y};
}

/// `m`, measured from another origin.
static inline oracle_affine affine_from(oracle_point origin, oracle_affine m) {
    return affine_then((oracle_affine){1, 0, 0, 1, origin.x, origin.y}, m);
}

static inline double affine_area(oracle_affine m) {
    return m.a * m.d - m.b * m.c;
}

static inline oracle_affine affine_invert(oracle_affine m) {
    const double area = affine_area(m);
    return affine_from((oracle_point){-m.tx, -m.ty},
                       (oracle_affine){m.d / area, -m.b / area, -m.c / area, m.a / area, 0, 0});
}

/// Round where `m` takes the box that reaches `half` each way from the origin.
static inline oracle_bounds affine_bounds(oracle_affine m, oracle_point half) {
    const oracle_point reach = {fabs(m.a) * half.x + fabs(m.c) * half.y, fabs(m.b) * half.x + fabs(m.d) * half.y};
    return (oracle_bounds){{m.tx - reach.x, m.ty - reach.y}, {m.tx + reach.x, m.ty + reach.y}};
}

#endif

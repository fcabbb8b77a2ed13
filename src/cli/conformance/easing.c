#include "conformance/easing.h"

#include <math.h>

/// In the order of trp_ease, which has three ways of each after the linear one.
typedef enum curve { QUAD, CUBIC, QUART, QUINT, SINE, EXPO, CIRC, BACK, ELASTIC, BOUNCE } curve;
typedef enum way { EASE_IN, EASE_OUT, EASE_IN_OUT, WAYS } way;

static double bounce_out(double x) {
    static const struct {
        double end, middle, least;
    } arcs[] = {{1, 0, 0}, {2, 1.5, 0.75}, {2.5, 2.25, 0.9375}, {INFINITY, 2.625, 0.984375}};
    size_t arc = 0;
    while (x * 2.75 >= arcs[arc].end) {
        arc++;
    }
    return pow(x * 2.75 - arcs[arc].middle, 2) + arcs[arc].least;
}

/// Back and elastic have other constants as the half of an in-out ease.
static double ease_in(curve shape, double x, bool half) {
    const double overshoot = half ? 1.70158 * 1.525 : 1.70158;
    const double period = half ? 4.5 : 3;
    switch (shape) {
    case SINE:
        return 1 - cos(x * FULL_TURN / 4);
    case EXPO:
        return exp2(10 * x - 10);
    case CIRC:
        return 1 - sqrt(1 - x * x);
    case BACK:
        return (overshoot + 1) * x * x * x - overshoot * x * x;
    case ELASTIC:
        return -exp2(10 * x - 10) * sin((10 * x - 10 - period / 4) * FULL_TURN / period);
    case BOUNCE:
        return 1 - bounce_out(1 - x);
    default:
        return pow(x, 2 + shape - QUAD);
    }
}

double oracle_ease(trp_ease ease, double fraction) {
    if (ease == TRP_EASE_LINEAR || fraction <= 0 || fraction >= 1) {
        return fmin(fmax(fraction, 0), 1);
    }
    const curve shape = (curve)((ease - 1) / WAYS);
    switch ((ease - 1) % WAYS) {
    case EASE_IN:
        return ease_in(shape, fraction, false);
    case EASE_OUT:
        return 1 - ease_in(shape, 1 - fraction, false);
    default:
        return fraction < 0.5 ? ease_in(shape, 2 * fraction, true) / 2 : 1 - ease_in(shape, 2 - 2 * fraction, true) / 2;
    }
}

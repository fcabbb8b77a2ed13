// A figure, with the bounds that its noise leaves for it.
#ifndef CLI_INTERVAL_H
#define CLI_INTERVAL_H

#include <math.h>
#include <stdbool.h>

/// The bounds are NaN where the noise is unknown.
typedef struct interval {
    double value, low, high;
} interval;

static inline interval without_bounds(double value) {
    return (interval){value, NAN, NAN};
}

static inline bool has_bounds(interval figure) {
    return !isnan(figure.low);
}

/// The distance to the further bound.
static inline double margin_of(interval figure) {
    return fmax(figure.value - figure.low, figure.high - figure.value);
}

/// The factor is not negative.
static inline interval scaled(interval figure, double factor) {
    return (interval){figure.value * factor, figure.low * factor, figure.high * factor};
}

/// `count` in each of a time's milliseconds, as so many a second.
static inline interval rate_of(double count, interval milliseconds) {
    return scaled((interval){1 / milliseconds.value, 1 / milliseconds.high, 1 / milliseconds.low}, 1000 * count);
}

#endif

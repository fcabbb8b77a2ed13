// The oracle's arithmetic on colours.
#ifndef CLI_CONFORMANCE_COLOR_H
#define CLI_CONFORMANCE_COLOR_H

#include <math.h>
#include <troupe/troupe.h>

/// Premultiplied, from 0 to 255.
typedef struct oracle_color {
    double channel[4];
} oracle_color;

static inline oracle_color oracle_premultiply(const uint8_t straight[4]) {
    const double alpha = straight[3] / 255.0;
    return (oracle_color){{straight[0] * alpha, straight[1] * alpha, straight[2] * alpha, straight[3]}};
}

/// The largest difference in any channel.
static inline double oracle_distance(oracle_color first, oracle_color second) {
    double largest = 0;
    for (int i = 0; i < 4; i++) {
        const double difference = fabs(first.channel[i] - second.channel[i]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
}

#endif

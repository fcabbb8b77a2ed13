// All that `troupe bench` finds out about one scene.
#ifndef CLI_BENCH_PROFILE_H
#define CLI_BENCH_PROFILE_H

#include "bench/measure.h"

typedef enum bottleneck {
    BOTTLENECK_CPU,
    BOTTLENECK_UPLOAD,
    BOTTLENECK_VERTICES,
    BOTTLENECK_FILL,
    BOTTLENECK_COUNT,
} bottleneck;

typedef struct diagnosis {
    double shares[BOTTLENECK_COUNT]; ///< Milliseconds of a frame.
    bottleneck largest;
} diagnosis;

/// How often pixels are shaded in the last frame.
typedef struct overdraw {
    uint64_t pixels;
    uint32_t most; ///< At any one pixel.
    int32_t cell;  ///< Side of a square of the map, in pixels.
    trp_size cells;
    float *means; ///< For each square, top row first.
} overdraw;

/// A run with another number of actors, or of pixels. Times are medians, in milliseconds.
typedef struct scaling_point {
    double amount;
    double frame, cpu;
} scaling_point;

enum { MOST_SCALING_POINTS = 40 };

typedef struct profile {
    const char *name;
    bool scales_by_pixels; ///< A scene file's actors are what they are, and a map's size costs a frame nothing.
    trp_ordering ordering; ///< As asked for.
    measurement measured;
    overdraw shaded;
    bool diagnosed;
    diagnosis bound;
    scaling_point scaling[MOST_SCALING_POINTS]; ///< In rising order.
    size_t scaling_count;
    double wanted_fps; ///< Zero unless `most_actors` was looked for.
    uint32_t most_actors;
} profile;

typedef struct profile_list {
    profile *items;
    size_t count;
} profile_list;

const char *bottleneck_name(bottleneck kind);

/// Of the scene as it is now, on a target of `size`. The caller frees `means` whatever this returns.
trp_result count_overdraw(trp_scene *scene, trp_size size, overdraw *shaded);

/// Each of these runs the measured scene again, changed, and adds what it learns to `found`.
trp_result diagnose(profile *found, const trial_desc *desc);
trp_result measure_scaling(profile *found, const trial_desc *desc, const run_options *run);
trp_result find_most_actors(profile *found, const trial_desc *desc, const run_options *run);

/// As --ordering takes it.
static inline const char *ordering_name(trp_ordering ordering) {
    return ordering == TRP_ORDERING_HOST ? "host" : ordering == TRP_ORDERING_DEVICE ? "device" : "auto";
}

/// A count for one frame, at the median frame time.
static inline double per_second(const profile *found, double count) {
    return 1000 * count / found->measured.frame.median;
}

/// How often the average pixel is shaded.
static inline double mean_overdraw(const profile *found) {
    return (double)found->shaded.pixels / found->measured.size.width / found->measured.size.height;
}

#endif

// All that `troupe bench` finds out about one scene, under one set of options.
#ifndef CLI_BENCH_PROFILE_H
#define CLI_BENCH_PROFILE_H

#include "bench/measure.h"
#include "bench/rounds.h"
#include "bench/sweep.h"

/// A time's median, 95th percentile and largest in each round.
typedef struct round_timings {
    per_round median, p95, max;
} round_timings;

typedef enum bottleneck {
    BOTTLENECK_CPU,
    BOTTLENECK_UPLOAD,
    BOTTLENECK_VERTICES,
    BOTTLENECK_FILL,
    BOTTLENECK_COUNT,
    BOTTLENECK_UNCLEAR = BOTTLENECK_COUNT,
} bottleneck;

/// How often pixels are shaded in the last frame.
typedef struct overdraw {
    uint64_t pixels;
    uint32_t most; ///< At any one pixel.
    int32_t cell;  ///< Side of a square of the map, in pixels.
    trp_size cells;
    float *means; ///< For each square, top row first.
} overdraw;

/// Runs with another number of actors, or of pixels. Times are medians, in milliseconds.
typedef struct scaling_point {
    double amount;
    per_round frame, cpu;
} scaling_point;

/// What a scene of --throughput measures.
typedef enum probe_unit { UNIT_SPRITES, UNIT_PIXELS, UNIT_BYTES, UNIT_CALLS } probe_unit;

typedef struct probe {
    const char *name, *scene;
    probe_unit unit;
    trp_filter filter;
    trp_blend blend;
} probe;

/// How a scene's frame compares with the baseline's.
typedef struct change {
    bool is_known; ///< The baseline has the scene.
    per_round before;
    interval ratio;
    bool fails;
    char differences[256]; ///< The settings that are not the baseline's, such as "device, actors".
} change;

typedef struct profile {
    char *label; ///< The scene's name, and the values of any sweeps.
    trial_desc desc;
    const probe *probe; ///< Null unless it is one of --throughput's.
    size_t combination;
    trp_file piped; ///< A pipe can be read only once. The scene's first profile keeps it for all of its own.

    workload work;         ///< What the options made of the scene.
    bool scales_by_pixels; ///< A scene file's actors are what they are, and a map's size costs a frame nothing.
    measurement measured;  ///< The latest round.
    overdraw shaded;
    round_timings frame, cpu, gpu; ///< The last has no rounds if the device has no clock.
    round_timings stages[STAGE_COUNT];
    per_round shares[BOTTLENECK_COUNT]; ///< Milliseconds of a frame. No rounds with --times-only.
    scaling_point *scaling;             ///< In rising order.
    size_t scaling_count;
    per_round most_actors, most_drawn;
    change compared;
} profile;

/// A whole run: each scene with each combination of the sweeps' values, in that order.
typedef struct profile_list {
    profile *items;
    size_t count;
    sweep_list sweeps;
    run_options run;
    uint32_t rounds;
    double wanted_fps;    ///< Zero without --find-max.
    const char *baseline; ///< The file's name, or null.
} profile_list;

const char *bottleneck_name(bottleneck kind);

enum { FEWEST_ROUNDS_FOR_A_VERDICT = 3 };

/// The share that clearly leads every other, if there is one.
bottleneck verdict_of(const per_round shares[BOTTLENECK_COUNT]);

/// Of the scene as it is now, on a target of `size`. The caller frees `means` whatever this returns.
trp_result count_overdraw(trp_scene *scene, trp_size size, overdraw *shaded);

/// Runs a measured trial on from frame `first`, for what diagnose() needs of it.
trp_result time_copying(trial *opened, uint32_t first, measurement *measured);

/// Each of these runs the scene of the latest round again, changed, and adds what it learns to that round.
trp_result diagnose(profile *found);
trp_result measure_scaling(profile *found, const run_options *run);

/// Likewise. After the last round it searches on, for a while, if the answers so far lie far apart.
trp_result find_most_actors(profile *found, const profile_list *all);

static inline bool is_diagnosed(const profile *found) {
    return found->shares[0].count > 0;
}

static inline interval frame_time(const profile *found) {
    return median_of(&found->frame.median);
}

static inline double slowest_of(const round_timings *timings) {
    double slowest = 0;
    for (uint32_t i = 0; i < timings->max.count; i++) {
        slowest = fmax(slowest, timings->max.values[i]);
    }
    return slowest;
}

/// A count for one frame, at the median frame time.
static inline interval per_second(const profile *found, double count) {
    return rate_of(count, frame_time(found));
}

/// How often the average pixel is shaded.
static inline double mean_overdraw(const profile *found) {
    return (double)found->shaded.pixels / found->measured.size.width / found->measured.size.height;
}

#endif

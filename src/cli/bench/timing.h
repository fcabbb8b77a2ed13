// How long a benchmark runs, and what is said of its frames' times.
#ifndef CLI_BENCH_TIMING_H
#define CLI_BENCH_TIMING_H

#include "common/json.h"
#include "common/options.h"

typedef struct run_options {
    uint32_t actors; ///< Zero is the scene's own number.
    uint32_t warmup, frames;
    const char *output; ///< For the last picture; may be null.
} run_options;

run_options default_run_options(void);

/// Rows for a command's table.
#define RUN_OPTIONS(run) actors_option(run), warmup_option(run), frames_option(run), last_picture_option(run)

option actors_option(run_options *run);
option warmup_option(run_options *run);
option frames_option(run_options *run);
option last_picture_option(run_options *run);

/// Each is one of the times measured, by nearest rank.
typedef struct timing {
    double median, p95, max;
} timing;

/// Sorts `times`, of which there is at least one.
timing summarize_times(double *times, size_t count);

/// To a nanosecond.
double round_milliseconds(double milliseconds);

void add_milliseconds(cJSON *object, const char *key, double milliseconds);
void add_timing(cJSON *object, const char *key, timing milliseconds);

#endif

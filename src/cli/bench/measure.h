// Times the frames of one scene.
#ifndef CLI_BENCH_MEASURE_H
#define CLI_BENCH_MEASURE_H

#include "bench/timing.h"
#include "bench/trial.h"
#include "common/statistics.h"

typedef struct measurement {
    const char *name;
    statistics typical; ///< Of the frame that took the median time.
    timing frame, cpu, gpu;
    bool has_gpu;
} measurement;

/// Runs an open trial from its first frame, and saves the last if `run` names a picture.
trp_result measure_trial(trial *opened, const char *name, const run_options *run, measurement *measured);

#endif

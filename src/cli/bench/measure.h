// Times the frames of one scene.
#ifndef CLI_BENCH_MEASURE_H
#define CLI_BENCH_MEASURE_H

#include "bench/timing.h"
#include "bench/trial.h"
#include "common/statistics.h"

typedef struct measurement {
    sample *samples; ///< The timed frames, in order.
    uint32_t count;
    trp_size size;
    statistics typical; ///< Of the frame that took the median time.
    timing frame, cpu, gpu;
    timing stages[STAGE_COUNT];
    double device;  ///< The median of device_time().
    double copying; ///< The part of that which went on uploads, if time_copying() has found any.
    bool has_gpu;
    trp_file trace;
} measurement;

/// Runs an open trial from its first frame, and with `traced` keeps a trace of the timed ones. Call free_measurement()
/// whatever this returns.
trp_result measure_trial(trial *opened, const run_options *run, const trp_profile_desc *traced, measurement *measured);
void free_measurement(measurement *measured);

/// Opens a trial, measures it and closes it. The measurement has no samples, and nothing to free.
trp_result measure_scene(const trial_desc *desc, const run_options *run, measurement *measured);

/// Milliseconds from handing the frame to the driver until the device has finished.
double device_time(const sample *taken);

#endif

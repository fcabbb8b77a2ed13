// A benchmark scene, or a user's sheet, set up in troupe.
#ifndef CLI_BENCH_TRIAL_H
#define CLI_BENCH_TRIAL_H

#include "bench/workload.h"
#include "common/crowd.h"

typedef struct trial_desc {
    const char *name; ///< A scene's, or else a file's.
    uint32_t actors;  ///< Zero is the scene's own number.
    subject_options subject;
    trp_renderer_desc renderer;
} trial_desc;

typedef struct trial {
    workload workload;
    population population;
    subject subject; ///< For a built-in scene, only its renderer is set.
    crowd crowd;     ///< The scene and its actors, in the population's order.
} trial;

/// Call close_trial() whatever this returns.
trp_result open_trial(trial *opened, const trial_desc *desc);
void close_trial(trial *opened);

/// The times of one frame, in milliseconds. `gpu` is negative if the device cannot tell.
typedef struct frame_times {
    double whole, cpu, gpu;
} frame_times;

/// Updates and draws frame `number`, which counts up from 0, and waits for the device.
trp_result run_trial_frame(trial *opened, uint32_t number, frame_times *times);

#endif

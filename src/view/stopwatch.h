// Timing the stages of a frame.
#ifndef TRP_STOPWATCH_H
#define TRP_STOPWATCH_H

#include "base/os.h"
#include <troupe/renderer.h>

/// Adds the time since `*mark` to one of the stats' stages, moves the mark to now, and returns that time.
static inline double trp_stats_lap(trp_frame_stats *stats, trp_work work, double *mark) {
    const double seconds = trp_os_seconds() - *mark;
    stats->work_seconds[work] += seconds;
    *mark += seconds;
    return seconds;
}

#endif

// Timing the stages of a frame.
#ifndef TRP_STOPWATCH_H
#define TRP_STOPWATCH_H

#include "base/zone_log.h"

/// Adds the time since `*mark` to one of the stats' stages and to any profile, moves the mark to now, and returns that
/// time.
static inline double trp_stats_lap(trp_frame_stats *stats, trp_zone_log *zones, trp_work work, double *mark) {
    const double seconds = trp_os_seconds() - *mark;
    stats->work_seconds[work] += seconds;
    if (zones->is_recording) {
        trp_zone_log_note(zones, trp_work_name(work), *mark, seconds);
    }
    *mark += seconds;
    return seconds;
}

#endif

// Where a process's frames went, and what made the worst ones slow.
//
// Each moment of a track is charged to its innermost zone, and to the frame in which it passed. So a slow pass is
// charged to the frame that waited for it, which may come after the frame that drew it.
#ifndef CLI_REPORT_ANALYSIS_H
#define CLI_REPORT_ANALYSIS_H

#include "bench/timing.h"
#include "report/trace.h"

enum { MOST_WORST = 10, MOST_CAUSES = 3 };

/// Milliseconds. The library's leave out waiting for the driver, and the device's is negative if it is unknown.
typedef struct frame_time {
    double whole, library, device;
} frame_time;

/// All the zones of one name on one track. Times are milliseconds of a frame, less the zones inside.
typedef struct activity {
    const slice *zone; ///< One of them; see is_outside_zones().
    double mean, median;
} activity;

/// What an activity took in one frame beyond its median.
typedef struct cause {
    const slice *zone; ///< Null if there is none.
    double excess;
} cause;

typedef struct slow_frame {
    size_t index;
    cause causes[TRACK_COUNT][MOST_CAUSES]; ///< Largest first.
} slow_frame;

typedef struct analysis {
    const process *of;
    frame_time *frames;
    timing whole;
    double mean;
    size_t hitches;       ///< Frames that took over twice the median.
    activity *activities; ///< Largest mean first.
    size_t activity_count;
    slow_frame worst[MOST_WORST]; ///< Slowest first.
    size_t worst_count;
    double *scratch; ///< Room for a number for each frame.
} analysis;

/// Call free_analysis() whatever this returns.
trp_result analyse(const process *of, analysis *found);
void free_analysis(analysis *found);

/// The median of one of the frames' figures, among those that have it; negative if none has.
double usual_figure(const analysis *found, const char *key);

/// Whether it stands for the host's time in no zone.
bool is_outside_zones(const slice *zone);

#endif

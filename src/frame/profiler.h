// A renderer's frames: where each begins and ends, what the device took for it, and the profile's record of them.
#ifndef TRP_PROFILER_H
#define TRP_PROFILER_H

#include "base/zone_log.h"
#include "timing.h"

/// As in trp_frame_stats.
typedef struct trp_device_time {
    double seconds, placing_seconds;
} trp_device_time;

/// A frame whose passes the device may still be drawing.
typedef struct trp_flight {
    uint64_t frame;
    uint32_t passes, timed;
    trp_device_time time;
} trp_flight;

/// The pass whose spans are coming in.
typedef struct trp_landing {
    trp_ticket ticket;
    double start;
    trp_device_time time;
} trp_landing;

/// A ring of a profile's newest frames.
typedef struct trp_record {
    trp_profile_frame *frames; ///< Frame n lies at n mod `capacity`.
    size_t capacity;
    uint64_t first, end; ///< The numbers of the frames that have been recorded.
    char *name;
    uint32_t process;
    trp_zone open[TRP_MAX_ZONE_DEPTH]; ///< The program's. One that began before the recording has no start.
} trp_record;

enum { TRP_FLIGHTS = 64 };

typedef struct trp_profiler {
    trp_profile_frame now; ///< The open frame. Its start and statistics are kept only while they are read.
    trp_profile_frame latest;
    bool has_draws, is_bracketed;
    bool feeds_overlay;
    uint32_t zone_depth;

    trp_flight flights[TRP_FLIGHTS]; ///< Frame n lies at n mod TRP_FLIGHTS.
    trp_landing landing;
    trp_device_time newest_frame, newest_pass; ///< The seconds are negative while there is none.
    double sprite_seconds;                     ///< As in trp_device_cost.
    double clock_offset;                       ///< From the device's clock to the host's.

    trp_zone_log zones;
    trp_record *record; ///< Null until a profile starts.
} trp_profiler;

/// Forgets what was known of the device's times. Call it for each device, the first included.
void trp_profiler_meet_device(trp_profiler *profiler);

/// Counts a pass into the open frame. Views are timed apart only while recording.
trp_ticket trp_profiler_add_pass(trp_profiler *profiler, const char *name, size_t sprites, bool has_views);

/// Counts a draw into the open frame, and ends that if the draw `is_last` and the frame is not bracketed.
void trp_profiler_add_draw(trp_profiler *profiler, const trp_frame_stats *stats, bool is_last);

void trp_profiler_begin_frame(trp_profiler *profiler);
void trp_profiler_end_frame(trp_profiler *profiler);

/// Has the open frame count from now, for a reader that has just come.
void trp_profiler_restart_frame(trp_profiler *profiler);

/// The device's time as trp_frame_stats reports it.
trp_device_time trp_profiler_device_time(const trp_profiler *profiler);

/// Frees the record and its zones, which ends any recording.
void trp_profiler_forget(trp_profiler *profiler, const trp_allocator *allocator);

#endif

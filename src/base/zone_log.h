// A ring of a profile's newest zones.
#ifndef TRP_ZONE_LOG_H
#define TRP_ZONE_LOG_H

#include "base/os.h"
#include <troupe/profile.h>

/// All zero records nothing.
typedef struct trp_zone_log {
    bool is_recording;
    trp_zone *items;
    size_t capacity;
    uint64_t added;
    double lost_until; ///< The latest start of a zone that has been overwritten.
} trp_zone_log;

/// Names a zone. A name that is too long is cut between two characters.
void trp_zone_set_name(trp_zone *zone, const char *name);

/// The log has a capacity.
void trp_zone_log_add(trp_zone_log *log, const trp_zone *zone);

/// Adds one of the library's zones.
void trp_zone_log_note(trp_zone_log *log, const char *name, double start, double seconds);

/// These two bracket one of the library's zones, and read the clock only while recording.
static inline double trp_zone_begin(const trp_zone_log *log) {
    return log->is_recording ? trp_os_seconds() : 0;
}

static inline void trp_zone_end(trp_zone_log *log, const char *name, double start) {
    if (log->is_recording) {
        trp_zone_log_note(log, name, start, trp_os_seconds() - start);
    }
}

#endif

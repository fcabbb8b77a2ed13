// Reading a profile's record.
#ifndef TRP_RECORD_H
#define TRP_RECORD_H

#include "frame/profiler.h"

/// The number of the oldest frame that is kept with all its zones; the record's `end` if there is none.
uint64_t trp_record_oldest_frame(const trp_profiler *profiler);

static inline const trp_profile_frame *trp_record_frame(const trp_record *record, uint64_t number) {
    return &record->frames[number % record->capacity];
}

/// The next zone that belongs to `oldest` or comes after it, or null after the last. Start `*cursor` at 0.
const trp_zone *trp_record_next_zone(const trp_profiler *profiler, const trp_profile_frame *oldest, uint64_t *cursor);

#endif

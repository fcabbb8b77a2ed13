// A failure kept for later: for a wait to return, or an event to report.
#ifndef TRP_FAILURE_H
#define TRP_FAILURE_H

#include <troupe/base.h>

typedef struct trp_failure {
    size_t holds;
    uint64_t reported_to; ///< The latest listener told of it, so that each hears once.
    trp_result result;
    char message[];
} trp_failure;

/// Keeps `result` with this thread's message. Null if memory ran out.
trp_failure *trp_failure_capture(const trp_allocator *allocator, trp_result result);

trp_failure *trp_failure_retain(trp_failure *failure);

/// Accepts null.
void trp_failure_release(const trp_allocator *allocator, trp_failure *failure);

/// Makes it this thread's message, and returns its result.
trp_result trp_failure_raise(const trp_failure *failure);

#endif

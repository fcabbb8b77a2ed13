// What a worker spends on each view of a pass. A band is composited whole, so its views are drawn by turns.
#ifndef TRP_CPU_VIEW_CLOCK_H
#define TRP_CPU_VIEW_CLOCK_H

#include "base/bits.h"
#include "base/os.h"
#include "timing.h"

typedef struct trp_view_clock {
    const trp_ticket *ticket;
    uint32_t view; ///< TRP_SPAN_NONE between jobs.
    double mark;
    double seconds[TRP_SPAN_NONE + 1];
    char gap[TRP_CACHE_LINE]; ///< From the next worker's.
} trp_view_clock;

/// Turns to a view of the ticket's, or to none. Accepts null.
static inline void trp_view_clock_turn(trp_view_clock *clock, uint32_t view) {
    if (clock != NULL && view != clock->view) {
        const double now = trp_os_seconds();
        clock->seconds[clock->view] += now - clock->mark;
        clock->mark = now;
        clock->view = view;
    }
}

/// Turns to the view that takes in a batch of `view`. Accepts null.
static inline void trp_view_clock_enter(trp_view_clock *clock, uint32_t view) {
    if (clock != NULL) {
        trp_view_clock_turn(clock, trp_timed_view(clock->ticket, view));
    }
}

#endif

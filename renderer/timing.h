// How a backend reports the device's time for a pass.
#ifndef TRP_TIMING_H
#define TRP_TIMING_H

#include "base/memory.h"
#include <troupe/profile.h>

typedef struct trp_timed_span trp_timed_span;

/// Asks for a pass to be timed, and comes back with each of its spans. All zero asks for nothing.
typedef struct trp_ticket {
    /// Gets the spans in order, from any call on the device, once they are known with no stall. A device that has no
    /// timer to spare passes over a whole pass.
    void (*report)(void *context, const trp_timed_span *span);
    void *context;
    uint64_t frame;
    uint32_t pass;    ///< Its place in the frame.
    bool times_views; ///< Each view gets spans of its own.

    // Only for `report`.
    const char *name;
    size_t sprites;
    double submitted; ///< By trp_os_seconds().
} trp_ticket;

enum {
    TRP_SPAN_SETUP = TRP_MAX_TIMED_VIEWS, ///< In place of a view: the copies and sorts before the pass.
    TRP_SPAN_NONE,                        ///< For a timestamp that ends a span and begins no other.
};

/// Time that the device spent on a pass. Clearing counts as view 0's.
struct trp_timed_span {
    const trp_ticket *ticket;
    uint32_t view;
    double start; ///< On the device's clock, which may wrap.
    double seconds, placing_seconds;
    bool ends_pass;
};

/// What a timestamp begins.
typedef struct trp_stamp_label {
    trp_ticket ticket;
    uint32_t view;
} trp_stamp_label;

/// The view of the span that takes in a batch of `view`.
static inline uint32_t trp_timed_view(const trp_ticket *ticket, uint32_t view) {
    return ticket->times_views ? TRP_MIN(view, (uint32_t)TRP_MAX_TIMED_VIEWS - 1) : 0;
}

static inline bool trp_same_pass(const trp_ticket *first, const trp_ticket *second) {
    return first->frame == second->frame && first->pass == second->pass;
}

/// A device's counter of time.
typedef struct trp_counter {
    uint64_t mask; ///< The bits that count: as few as 30, which wrap every second.
    double tick_seconds;
} trp_counter;

/// Reports the span between two timestamps.
static inline void trp_report_span(const trp_stamp_label *label, trp_counter counter, uint64_t start, uint64_t end,
                                   bool ends_pass) {
    const uint64_t ticks = (end - start) & counter.mask;
    const trp_timed_span span = {
        .ticket = &label->ticket,
        .view = label->view,
        .start = (double)(start & counter.mask) * counter.tick_seconds,
        // Within a pass drawn in tiles, a span can seem to end before it starts.
        .seconds = ticks <= counter.mask / 2 ? (double)ticks * counter.tick_seconds : 0,
        .ends_pass = ends_pass,
    };
    label->ticket.report(label->ticket.context, &span);
}

#endif

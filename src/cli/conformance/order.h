// The oracle's order of the actors in one layer.
#ifndef CLI_CONFORMANCE_ORDER_H
#define CLI_CONFORMANCE_ORDER_H

#include <troupe/troupe.h>

/// What an actor is sorted by.
typedef struct oracle_rank {
    const struct oracle_rank *parent; ///< Null for a root.
    double y;                         ///< Read only of a root.
    float depth;
    uint32_t serial; ///< In order of creation.
} oracle_rank;

/// Negative if `a` is behind `b`, and 0 if they are one actor.
int oracle_compare_ranks(const oracle_rank *a, const oracle_rank *b, bool y_sorted);

/// The roots that a y-sorted layer has drawn so far. It starts zeroed.
typedef struct oracle_order_watch {
    const oracle_rank *latest;
    const oracle_rank *latest_rounded; ///< Whose y is no float, so that the library has only a value near it.
    bool doubtful;                     ///< The answer for `latest`.
} oracle_order_watch;

/// Takes a layer's actors back to front, and says whether rounding could put this one behind an earlier one.
bool oracle_is_order_doubtful(oracle_order_watch *watch, const oracle_rank *next);

#endif

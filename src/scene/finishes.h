// When each running one-shot ends: a min-heap whose places the players remember.
#ifndef TRP_FINISHES_H
#define TRP_FINISHES_H

#include "scene/store.h"

typedef struct trp_finish {
    uint64_t tick; ///< Less than 2^63 from the clock, so that it compares across a wrap.
    uint32_t slot;
} trp_finish;

typedef TRP_ARRAY(trp_finish) trp_finishes;

/// Adds the actor, for which room is reserved, or moves it.
void trp_finishes_set(trp_finishes *finishes, trp_store *store, uint32_t slot, uint64_t tick);

/// Does nothing if the actor is not there.
void trp_finishes_remove(trp_finishes *finishes, trp_store *store, uint32_t slot);

size_t trp_finishes_count_due(const trp_finishes *finishes, uint64_t now);

/// The slot that ends first, if that is by `now`; else TRP_NONE.
uint32_t trp_finishes_next_due(const trp_finishes *finishes, uint64_t now);

#endif

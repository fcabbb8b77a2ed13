// The immediate list. Its sprites are written over actors that the scene keeps from frame to frame, so they share
// everything with the others, and one that has not changed uploads nothing.
#ifndef TRP_SUBMITTED_H
#define TRP_SUBMITTED_H

#include "scene/store.h"

/// All zero is empty.
typedef struct trp_submitted {
    TRP_ARRAY(uint32_t) slots;     ///< In order of creation.
    size_t count;                  ///< The first this many of them are the list. The rest are the frame before's.
    bool drawn;                    ///< The next submit or advance ends the list.
    bool overtaken;                ///< An actor is newer than some of the slots, so they no longer come after it.
    TRP_ARRAY(trp_track *) tracks; ///< Scratch: each sprite's of one submit.
} trp_submitted;

/// Ends the list if it has been drawn. Its slots keep their leases, for the next list to take over.
static inline void trp_submitted_expire(trp_submitted *list) {
    list->count = list->drawn ? 0 : list->count;
    list->drawn = false;
}

/// Removes what is left of the frame before, if this frame's list has begun.
void trp_submitted_trim(trp_scene *scene);

/// Makes the list as it stands the one to draw.
void trp_submitted_seal(trp_scene *scene);

#endif

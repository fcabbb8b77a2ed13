// The immediate list. Its sprites are written over actors that the scene keeps from frame to frame, so they share
// everything with the others, and one that has not changed uploads nothing.
#ifndef TRP_SUBMITTED_H
#define TRP_SUBMITTED_H

#include "scene/store.h"

typedef enum trp_list_state {
    TRP_LIST_CLOSED, ///< The next submit begins another.
    TRP_LIST_OPEN,   ///< The next submit adds to it.
    TRP_LIST_DRAWN,  ///< Closed, and the next advance empties it.
} trp_list_state;

/// All zero is empty.
typedef struct trp_submitted {
    TRP_ARRAY(uint32_t) slots; ///< In order of creation.
    size_t count;              ///< The first this many of them are the list. The rest are the frame before's.
    trp_list_state state;
    bool overtaken;                ///< An actor is newer than some of the slots, so they no longer come after it.
    TRP_ARRAY(trp_track *) tracks; ///< Scratch: each sprite's of one submit.
} trp_submitted;

/// Removes what is left of the frame before, if this frame's list has begun.
void trp_submitted_trim(trp_scene *scene);

/// Closes the list for an advance. If that empties it, its slots keep their leases, for the next list to take over.
void trp_submitted_close(trp_scene *scene);

/// Makes the list as it stands the one to draw.
void trp_submitted_seal(trp_scene *scene);

#endif

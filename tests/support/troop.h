// A busy scene for a rig, the same each time.
#ifndef SUPPORT_TROOP_H
#define SUPPORT_TROOP_H

#include "support/rig.h"

/// Adds `count` actors that between them use every stream, blend mode and filter, and archive files 0 to 2.
/// `in_order` leaves them all at one depth. `actors` may be null.
void add_troop(rig *on, size_t count, bool in_order, trp_actor *actors);

#endif

// A scene with every kind of motion, family and emitter, the same each time.
#ifndef MOTION_PARADE_H
#define MOTION_PARADE_H

#include "movers.h"

enum { PARADE = 120 };

typedef struct parade {
    trp_actor actors[PARADE]; ///< Each has its index as its user data.
} parade;

/// Adds the parade, in three layers of different time scales. Its tweens, one-shots, lifetimes and emitters end at
/// various times in the first 4 seconds, and the rest of it stays in view for ever. Before each actor it creates
/// `apart` others that show nothing, and writes their handles to `others`.
parade add_parade_among(stage *on, trp_sheet *sheet, size_t apart, trp_actor *others);
parade add_parade(stage *on);

/// A hash of all that queries say about those of the actors that exist, and of their particles.
uint64_t digest_of(stage *on, const trp_actor *actors, size_t count);

#endif

// The immediate list. Its sprites are written over actors that the scene keeps from frame to frame, so they share
// everything with the others, and one that has not changed uploads nothing.
#ifndef TRP_SUBMITTED_H
#define TRP_SUBMITTED_H

#include "scene/store.h"
#include <troupe/sprite.h>

/// Makes room in the store for that many more sprites, and checks that `more_pieces` fit too.
trp_result trp_submitted_reserve(trp_scene *scene, size_t count, size_t more_pieces);

/// Adds checked sprites, for which their layers have room too, and returns their slots. The caller gives them sources.
const uint32_t *trp_submitted_append(trp_scene *scene, const trp_sprite *sprites, size_t count);

/// Has a sprite of the list show a track, or null.
void trp_submitted_show(trp_scene *scene, uint32_t slot, trp_track *track);

/// Removes what is left of the frame before, if this frame's list has begun.
void trp_submitted_trim(trp_scene *scene);

/// Closes the list for an advance. If that empties it, its slots keep their leases, for the next list to take over.
void trp_submitted_close(trp_scene *scene);

/// Makes the list as it stands the one to draw.
void trp_submitted_seal(trp_scene *scene);

#endif

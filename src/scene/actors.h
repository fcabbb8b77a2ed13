// Actors' slots, for the parts of a scene that fill them.
#ifndef TRP_ACTORS_H
#define TRP_ACTORS_H

#include "scene/scene.h"

/// Checks the limit, and makes room in the store for `more` actors.
trp_result trp_actors_reserve(trp_scene *scene, size_t more);

/// Creates a sprite of a tilemap, which is as an actor is but has no handle. What it alone held after a failure waits
/// for the next sweep.
trp_result trp_actors_add_sprite(trp_scene *scene, const trp_actor_desc *desc, uint64_t birth, trp_detail detail,
                                 uint32_t *slot);

/// Destroys the actor in a slot, if it is not TRP_NONE, and its descendants. What they alone held waits for the next
/// sweep.
void trp_actors_remove(trp_scene *scene, uint32_t slot);

#endif

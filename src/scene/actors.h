// Actors' slots, for the parts of a scene that fill them.
#ifndef TRP_ACTORS_H
#define TRP_ACTORS_H

#include "scene/scene.h"

/// Checks the limit, and makes room in the store for `more` actors.
trp_result trp_actors_reserve(trp_scene *scene, size_t more);

/// Destroys the actor in a slot, and its descendants. What they alone held waits for the next sweep.
void trp_actors_remove(trp_scene *scene, uint32_t slot);

#endif

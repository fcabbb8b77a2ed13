// Actors' slots, for the parts of a scene that fill them.
#ifndef TRP_ACTORS_H
#define TRP_ACTORS_H

#include "scene/scene.h"

/// Returns TRP_ERROR_LIMIT unless `more` fit beside that many.
trp_result trp_actors_check_room(const trp_scene *scene, size_t present, size_t more);

/// Takes a reserved slot for an actor that is hidden and shows nothing.
uint32_t trp_actors_add_blank(trp_store *store);

/// Destroys the actor in a slot. What it alone held waits for the next sweep.
void trp_actors_remove(trp_scene *scene, uint32_t slot);

#endif

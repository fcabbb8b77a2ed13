// What few actors have: a shape's records, parameters and a clipper. Descendants inherit the last two.
#ifndef TRP_EXTRAS_H
#define TRP_EXTRAS_H

#include "scene/scene.h"

/// Gives a store that has some capacity its extras, and makes room for runs of that many texels among the records.
trp_result trp_extras_reserve(trp_scene *scene, size_t texels);

// The store has its extras, for the calls below.

/// Has an actor and its descendants take what they inherit from their present ancestors.
void trp_extras_inherit(trp_scene *scene, uint32_t top);

/// Gives an actor `count` records, which start with `pieces` pieces, in place of any that it had. Their slots are set.
void trp_extras_store_shape(trp_scene *scene, uint32_t slot, trp_gpu_piece *records, size_t count, size_t pieces);

void trp_extras_drop_shape(trp_scene *scene, uint32_t slot);

/// Gives up all that an actor owns, which has no children and is being destroyed.
void trp_extras_drop(trp_scene *scene, uint32_t slot);

/// Moves the records together, and gives each piece its actor's slot.
void trp_extras_repack(trp_scene *scene);

#endif

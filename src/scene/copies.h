// Actors that are created together mostly differ only in where they are. Those are copied from the first of them.
#ifndef TRP_COPIES_H
#define TRP_COPIES_H

#include "scene/scene.h"

/// Fills in a mask of the fields in which a copy is like its model.
void trp_copies_mask(trp_actor_desc *mask);

/// Creates actors for the descriptions that follow number `model` and are like it, in a store that has room. `made` has
/// the slot of the model, which was created last, and gets theirs. Returns how many; any that fails is left to the
/// caller.
size_t trp_copies_create(trp_scene *scene, const trp_actor_desc *mask, const trp_actor_desc *descs, size_t stride,
                         size_t model, size_t count, uint32_t *made);

#endif

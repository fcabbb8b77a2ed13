// Parents and children. Only a root is a member of its layer, so a family is culled and sorted as one actor.
#ifndef TRP_FAMILIES_H
#define TRP_FAMILIES_H

#include "scene/scene.h"

/// Makes room for attaching any actors, and for making them emitters.
trp_result trp_families_reserve(trp_scene *scene);

/// Makes room for that many families to move to a layer, in a call that has begun with trp_scene_begin_joining().
trp_result trp_families_expect(trp_scene *scene, uint16_t layer, size_t roots);

/// Makes room for the clips of that many families to follow another layer's time.
trp_result trp_families_reserve_clips(trp_scene *scene, size_t roots);

/// Attaching makes no cycle. To another layer it needs the room that a move does, and detaching needs room to join.
void trp_family_attach(trp_scene *scene, uint32_t child, uint32_t parent, uint32_t follows);
void trp_family_detach(trp_scene *scene, uint32_t child);

/// Attaches an actor that has just been added.
void trp_family_adopt(trp_scene *scene, uint32_t child, uint32_t parent, uint32_t follows);

/// Moves the whole family of any of its members.
void trp_family_move(trp_scene *scene, uint32_t slot, uint16_t layer);

/// Takes a child that is being destroyed from its parent.
void trp_family_leave(trp_scene *scene, uint32_t child);

/// Puts siblings back in order.
trp_result trp_families_sync(trp_scene *scene);

/// Follows trp_store_compact().
void trp_families_compact(trp_scene *scene, const uint32_t *moves);

#endif

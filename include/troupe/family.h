// Families: actors that follow a parent, and sort with it.
//
// A child's position is measured from its parent's, along the parent's axes as far as it follows them. What it does not
// follow affects neither its look nor its place: a bar that does not follow rotation stays upright, and above a parent
// that turns. It follows an earlier ancestor in whatever it and each actor in between all follow.
//
// A family is in one layer, where it is sorted by its root's depth, y and creation. Within it, a child of negative
// depth is behind its parent and any other is in front. Siblings go by depth and then by creation, each together with
// its own children. Destroying an actor destroys its children, and setting any member's layer moves the whole family.
//
// Every call here returns TRP_ERROR_DISPOSED for an actor or a parent that was destroyed.
#ifndef TRP_FAMILY_H
#define TRP_FAMILY_H

#include "bulk.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a child takes from its parent, besides the position. Combine them with `|`.
typedef enum trp_follow {
    TRP_FOLLOW_ROTATION = 1 << 0,
    TRP_FOLLOW_SCALE = 1 << 1,      ///< Without its signs, and with the shear of a matrix.
    TRP_FOLLOW_FLIP = 1 << 2,       ///< The signs of the scale. A matrix that mirrors counts as a flip in x.
    TRP_FOLLOW_TINT = 1 << 3,       ///< Multiplies the child's.
    TRP_FOLLOW_OPACITY = 1 << 4,    ///< Likewise.
    TRP_FOLLOW_VISIBILITY = 1 << 5, ///< The child is hidden while its parent is.
    TRP_FOLLOW_ALL = (1 << 6) - 1,
} trp_follow;

/// An actor as it is drawn now, with its motion and its ancestors taken in, and its layer's options left out.
typedef struct trp_pose {
    trp_matrix matrix; ///< Its `tx` and `ty` are where the pivot is in the layer.
    trp_rgb tint, added;
    float opacity; ///< In 255ths.
    bool visible;
} trp_pose;

/// Makes `child` follow `parent`, in the parent's layer, in place of any parent that it had. Its properties keep their
/// values, and are relative from now on. `follows` is a set of trp_follow. Returns TRP_ERROR_ARGUMENT if the child is
/// the parent, or one of the parent's ancestors.
TRP_API trp_result trp_actor_attach(trp_scene *scene, trp_actor child, trp_actor parent, uint32_t follows);

/// Makes a child the root of its own family. It is given the position, and the properties that it followed, as they are
/// drawn now, which ends their tweens. A parent's scale or flip also changes the rotation. Does nothing to an actor
/// that has no parent.
TRP_API trp_result trp_actor_detach(trp_scene *scene, trp_actor actor);

/// Null for an actor that has none. `follows` may be null.
TRP_API trp_result trp_actor_get_parent(const trp_scene *scene, trp_actor actor, trp_actor *parent, uint32_t *follows);

/// Lists up to `capacity` of the actor's own children, in no order, and sets `count` to how many there are in all.
TRP_API trp_result trp_actor_get_children(const trp_scene *scene, trp_actor actor, trp_actor *children, size_t capacity,
                                          size_t *count);

/// Where and how any actor is drawn at the scene's present time.
TRP_API trp_result trp_actor_get_pose(const trp_scene *scene, trp_actor actor, trp_pose *pose);

/// trp_actor_attach() for each actor in turn, with the parent at its place in the list and the one `follows`.
TRP_API trp_result trp_actors_attach(trp_scene *scene, trp_actor_list list, const trp_actor *parents, size_t stride,
                                     uint32_t follows);

/// trp_actor_detach() for each actor.
TRP_API trp_result trp_actors_detach(trp_scene *scene, trp_actor_list list);

#ifdef __cplusplus
}
#endif
#endif

// The calls of actor.h and playback.h, for many actors at once.
//
// A stride is the bytes from one element to the next, so the arrays can be fields of the host's own structs; 0 means
// tightly packed. Each call fails as its single form does, and then changes no actor at all.
#ifndef TRP_BULK_H
#define TRP_BULK_H

#include "playback.h"

#ifdef __cplusplus
extern "C" {
#endif

/// `count` handles, borrowed for the call, each `stride` bytes after the one before.
typedef struct trp_actor_list {
    const trp_actor *actors;
    size_t count;
    size_t stride;
} trp_actor_list;

/// Creates `count` actors in order, and writes their handles, tightly packed, to `actors` unless that is null.
TRP_API trp_result trp_actors_create(trp_scene *scene, const trp_actor_desc *descs, size_t stride, size_t count,
                                     trp_actor *actors);

/// trp_actor_destroy() for each actor.
TRP_API trp_result trp_actors_destroy(trp_scene *scene, trp_actor_list list);

/// Applies the one `desc` to every actor.
TRP_API trp_result trp_actors_play(trp_scene *scene, trp_actor_list list, const trp_play_desc *desc);

/// trp_actor_set_position() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_positions(trp_scene *scene, trp_actor_list list, const trp_vec2 *positions,
                                            size_t stride);

/// trp_actor_set_rotation() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_rotations(trp_scene *scene, trp_actor_list list, const float *radians, size_t stride);

/// trp_actor_set_scale() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_scales(trp_scene *scene, trp_actor_list list, const trp_vec2 *scales, size_t stride);

/// trp_actor_set_tint() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_tints(trp_scene *scene, trp_actor_list list, const trp_rgb *tints, size_t stride);

/// trp_actor_set_opacity() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_opacities(trp_scene *scene, trp_actor_list list, const float *opacities,
                                            size_t stride);

/// trp_actor_set_depth() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_depths(trp_scene *scene, trp_actor_list list, const float *depths, size_t stride);

#ifdef __cplusplus
}
#endif
#endif

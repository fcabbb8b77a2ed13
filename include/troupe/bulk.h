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

/// trp_actor_set_matrix() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_matrices(trp_scene *scene, trp_actor_list list, const trp_matrix *matrices,
                                           size_t stride);

/// trp_actor_set_size() for each actor, with the size at its place in the list and the one `fit`.
TRP_API trp_result trp_actors_set_sizes(trp_scene *scene, trp_actor_list list, const trp_vec2 *sizes, size_t stride,
                                        trp_fit fit);

/// trp_actor_set_pivot() for each actor, with the value at its place in the list. With null `pivots`, every actor goes
/// back to each frame's own.
TRP_API trp_result trp_actors_set_pivots(trp_scene *scene, trp_actor_list list, const trp_vec2 *pivots, size_t stride);

/// trp_actor_set_added() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_added(trp_scene *scene, trp_actor_list list, const trp_rgb *added, size_t stride);

/// trp_actor_set_visible() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_visible(trp_scene *scene, trp_actor_list list, const bool *visible, size_t stride);

/// trp_actor_set_blend() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_blends(trp_scene *scene, trp_actor_list list, const trp_blend *blends, size_t stride);

/// trp_actor_set_filter() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_filters(trp_scene *scene, trp_actor_list list, const trp_filter *filters,
                                          size_t stride);

/// trp_actor_set_layer() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_layers(trp_scene *scene, trp_actor_list list, const trp_layer *layers, size_t stride);

/// trp_actor_set_user_data() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_user_data(trp_scene *scene, trp_actor_list list, const uint64_t *user_data,
                                            size_t stride);

/// trp_actor_set_source() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_sources(trp_scene *scene, trp_actor_list list, const trp_source *sources,
                                          size_t stride);

/// trp_actor_set_speed() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_speeds(trp_scene *scene, trp_actor_list list, const float *speeds, size_t stride);

/// trp_actor_set_animation_enabled() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_animation_enabled(trp_scene *scene, trp_actor_list list, const bool *enabled,
                                                    size_t stride);

/// trp_actor_set_markers_enabled() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_markers_enabled(trp_scene *scene, trp_actor_list list, const bool *enabled,
                                                  size_t stride);

/// trp_actor_seek() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_seek(trp_scene *scene, trp_actor_list list, const double *seconds, size_t stride);

/// trp_actor_restart() for each actor.
TRP_API trp_result trp_actors_restart(trp_scene *scene, trp_actor_list list);

/// trp_actor_pause() for each actor.
TRP_API trp_result trp_actors_pause(trp_scene *scene, trp_actor_list list);

/// trp_actor_resume() for each actor.
TRP_API trp_result trp_actors_resume(trp_scene *scene, trp_actor_list list);

/// trp_actor_stop() for each actor.
TRP_API trp_result trp_actors_stop(trp_scene *scene, trp_actor_list list);

/// trp_actor_remove_animation() for each actor.
TRP_API trp_result trp_actors_remove_animation(trp_scene *scene, trp_actor_list list);

#ifdef __cplusplus
}
#endif
#endif

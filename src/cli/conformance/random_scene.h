// A seeded random scene, built through the public API, with a description of it kept for the oracle.
#ifndef CLI_CONFORMANCE_RANDOM_SCENE_H
#define CLI_CONFORMANCE_RANDOM_SCENE_H

#include "conformance/oracle.h"
#include "conformance/random_sheet.h"

typedef struct random_scene random_scene;

/// Resizes the renderer to suit the recipe. One seed gives one scene, and one series of changes to it.
trp_result random_scene_create(trp_renderer *renderer, const scene_recipe *recipe, uint64_t seed, random_scene **scene);

/// Accepts null.
void random_scene_destroy(random_scene *made);

trp_scene *random_scene_handle(const random_scene *made);

/// `index` is less than the recipe's actors. The actor may have expired, or gone with its parent. The oracle does not
/// see what is done through the handle.
trp_actor random_scene_actor(const random_scene *made, uint32_t index);

/// Makes `count` random changes: to one property of an actor, to its playback, shape, motion, parent, clipping or
/// emitter, or replacing it with a new one.
trp_result random_scene_change_actors(random_scene *made, uint32_t count);

/// Moves the camera, and changes a layer.
trp_result random_scene_change_view(random_scene *made);

/// `seconds` is a whole number of microseconds.
trp_result random_scene_advance(random_scene *made, double seconds);

trp_result random_scene_set_paused(random_scene *made, bool paused);

/// Puts an effect made from stripes.glsl on every other layer.
trp_result random_scene_set_effect(random_scene *made, trp_effect effect);

/// Makes the right picture of some views of the scene, which the caller destroys, even on failure. Of a view it reads
/// the camera, the viewport and the scissor. Fails if an actor does not report the frame that it should show, or the
/// pose that it should have.
trp_result random_scene_expect(const random_scene *made, const trp_view *views, size_t count,
                               const oracle_tolerance *tolerance, oracle_canvas *canvas);

#endif

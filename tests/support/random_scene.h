// A seeded random scene, built through the public API, with a description of it kept for the oracle.
#ifndef SUPPORT_RANDOM_SCENE_H
#define SUPPORT_RANDOM_SCENE_H

#include "support/oracle.h"
#include "support/random_sheet.h"

typedef struct scene_recipe {
    scene_features features;
    uint32_t sheets, actors;
    trp_size size;
    float content_scale;
    float spread; ///< Screens that the actors lie across, each way. Default 1.4.
} scene_recipe;

typedef struct random_scene random_scene;

/// Resizes the renderer to suit the recipe. One seed gives one scene, and one series of changes to it.
random_scene *random_scene_create(trp_renderer *renderer, const scene_recipe *recipe, uint64_t seed);
void random_scene_destroy(random_scene *made);

trp_scene *random_scene_handle(const random_scene *made);

/// `index` is less than the recipe's actors. The oracle does not see what is done through the handle.
trp_actor random_scene_actor(const random_scene *made, uint32_t index);

/// Makes `count` random changes: to one property of an actor, to its playback, or replacing it with a new one.
void random_scene_change_actors(random_scene *made, uint32_t count);

/// Moves the camera, and changes a layer.
void random_scene_change_view(random_scene *made);

void random_scene_advance(random_scene *made, double seconds);

/// Asserts that each actor reports the frame that it should show, and compares `picture` with the oracle's.
oracle_verdict random_scene_judge(const random_scene *made, const trp_picture *picture);

#endif

// A large scene, with a plain model of it from which a test can work out the order of drawing by itself.
#ifndef SUPPORT_CENSUS_H
#define SUPPORT_CENSUS_H

#include "conformance/dice.h"
#include "support/props.h"

enum { CENSUS_LAYERS = 5 };

typedef struct citizen {
    trp_actor handle;
    uint64_t birth; ///< Also its user data.
    trp_vec2 position;
    float depth;
    uint32_t layer;
    trp_blend blend;
    bool visible;
} citizen;

typedef struct census {
    trp_scene *scene;
    dice rolls;
    float side; ///< Actors lie in a square of this side, from the origin.
    trp_layer layers[CENSUS_LAYERS];
    trp_layer_desc layer_descs[CENSUS_LAYERS];
    citizen *citizens; ///< In no order.
    size_t count, capacity;
    uint64_t births;
} census;

/// Fills an empty scene. Most actors are in the first two layers, of which the second is y-sorted.
void census_begin(census *all, trp_scene *scene, size_t count, float side, uint64_t seed);
void census_end(census *all);

/// Makes that many random edits, of a few kinds that it picks anew for each call.
void census_edit(census *all, size_t edits);
void census_edit_layer(census *all);
void census_move_all(census *all);
void census_destroy(census *all, size_t count);

/// Sorts the citizens from back to front, from scratch.
void census_sort(census *all);

/// Creates a sorted census's actors in another empty scene, all in its first layer, in the order of drawing.
void census_copy(const census *all, trp_scene *scene);

#endif

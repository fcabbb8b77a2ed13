// An actor's plain properties. Each has a check and a store; creating, setting and setting in bulk are made of those.
#ifndef TRP_PROPERTIES_H
#define TRP_PROPERTIES_H

#include "scene/scene.h"
#include <troupe/sprite.h>

typedef struct trp_sizing {
    trp_vec2 size;
    trp_fit fit;
} trp_sizing;

typedef struct trp_pivoting {
    trp_vec2 pivot;
    bool own;
} trp_pivoting;

typedef union trp_value {
    float number;
    trp_vec2 vector;
    trp_rgb color;
    trp_matrix matrix;
    trp_sizing sizing;
    trp_pivoting pivoting;
    bool flag;
    trp_blend blend;
    trp_filter filter;
    uint16_t layer;
    uint64_t word;
} trp_value;

typedef enum trp_property_kind {
    TRP_PROPERTY_POSITION,
    TRP_PROPERTY_ROTATION,
    TRP_PROPERTY_SCALE,
    TRP_PROPERTY_SIZING,
    TRP_PROPERTY_PIVOTING,
    TRP_PROPERTY_TINT,
    TRP_PROPERTY_ADDED,
    TRP_PROPERTY_OPACITY,
    TRP_PROPERTY_FILTER,
    TRP_PROPERTY_BLEND,
    TRP_PROPERTY_VISIBLE,
    TRP_PROPERTY_LAYER,
    TRP_PROPERTY_DEPTH,
    TRP_PROPERTY_USER_DATA,
    TRP_PROPERTY_MATRIX, ///< Last: a trp_actor_desc gives all of those before it.
    TRP_PROPERTY_COUNT,
} trp_property_kind;

typedef struct trp_property {
    size_t size;
    const char *rule; ///< What the message says when `is_valid` does not hold.
    bool (*is_valid)(const trp_value *given);
    void (*store)(trp_scene *scene, uint32_t slot, const trp_value *given);
} trp_property;

const trp_property *trp_property_of(trp_property_kind kind);

static inline trp_result trp_property_check(const trp_property *property, const trp_value *given) {
    return property->is_valid(given) ? TRP_OK : TRP_FAIL(TRP_ERROR_ARGUMENT, "%s", property->rule);
}

/// The same for all of a sprite's properties at once, which is all but its source.
trp_result trp_sprite_check(const trp_scene *scene, const trp_sprite *sprite);
void trp_sprite_store(trp_scene *scene, uint32_t slot, const trp_sprite *sprite);

/// Scaling, then turning clockwise. Quarter turns are exact.
trp_gpu_basis trp_basis_of(float radians, trp_vec2 scale);

#endif

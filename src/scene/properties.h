// An actor's plain properties. Each has a check and a store; setting, singly or in bulk, is made of those.
#ifndef TRP_PROPERTIES_H
#define TRP_PROPERTIES_H

#include "scene/scene.h"
#include <math.h>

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
    TRP_PROPERTY_MATRIX, ///< Last: those before it describe an actor in full.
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

/// Scaling, then turning clockwise. Quarter turns are exact.
trp_gpu_basis trp_basis_of(float radians, trp_vec2 scale);

static inline uint32_t trp_fit_flags(trp_fit fit) {
    static const uint32_t flags[] = {[TRP_FIT_STRETCH] = TRP_LOOK_STRETCH, [TRP_FIT_CONTAIN] = TRP_LOOK_CONTAIN};
    return flags[fit];
}

static inline uint32_t trp_filter_flags(trp_filter filter) {
    static const uint32_t flags[] = {
        [TRP_FILTER_LINEAR] = TRP_LOOK_LINEAR, [TRP_FILTER_PIXEL_ART] = TRP_LOOK_PIXEL_ART};
    return flags[filter];
}

static inline uint8_t trp_opacity_byte(float opacity) {
    return (uint8_t)lrintf(TRP_MIN(TRP_MAX(opacity, 0), 1) * 255);
}

static inline void trp_place_actor(trp_scene *scene, uint32_t slot, trp_vec2 position) {
    trp_store *store = &scene->store;
    if (scene->y_sorted_layers > 0 && !scene->order_changed && store->positions[slot].y != position.y) {
        scene->order_changed = scene->layers.items[store->ranks[slot].layer].y_sorted;
    }
    trp_store_write(store, TRP_STREAM_POSITION, slot, &store->positions[slot], &position);
}

static inline void trp_transform_actor(trp_scene *scene, uint32_t slot, trp_gpu_basis basis) {
    if (trp_store_write(&scene->store, TRP_STREAM_BASIS, slot, &scene->store.bases[slot], &basis)) {
        scene->features |= TRP_FEATURE_TRANSFORMED;
    }
}

#endif

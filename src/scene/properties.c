#include "scene/properties.h"

#include <cglm/affine2d.h>
#include <math.h>

static bool any(const trp_value *given) {
    (void)given;
    return true;
}

static bool finite_number(const trp_value *given) {
    return isfinite(given->number);
}

static bool finite_vector(const trp_value *given) {
    return isfinite(given->vector.x) && isfinite(given->vector.y);
}

static bool finite_matrix(const trp_value *given) {
    const trp_matrix m = given->matrix;
    return isfinite(m.a) && isfinite(m.b) && isfinite(m.c) && isfinite(m.d) && isfinite(m.tx) && isfinite(m.ty);
}

static bool valid_sizing(const trp_value *given) {
    const trp_sizing box = given->sizing;
    return finite_vector(given) && box.size.x >= 0 && box.size.y >= 0 && (unsigned)box.fit <= TRP_FIT_CONTAIN;
}

static bool valid_blend(const trp_value *given) {
    return (unsigned)given->blend <= TRP_BLEND_SCREEN;
}

static bool valid_filter(const trp_value *given) {
    return (unsigned)given->filter <= TRP_FILTER_PIXEL_ART;
}

trp_gpu_basis trp_basis_of(float radians, trp_vec2 scale) {
    if (radians == 0) {
        return (trp_gpu_basis){scale.x, 0, 0, scale.y};
    }
    mat3 turn;
    glm_rotate2d_make(turn, radians);
    // No float is a multiple of pi, so a quarter turn would otherwise lean a little and lose its pixel-exact edges.
    if (fabsf(turn[0][0] * turn[0][1]) < 1e-6F) {
        turn[0][0] = turn[1][1] = roundf(turn[0][0]);
        turn[0][1] = roundf(turn[0][1]);
        turn[1][0] = -turn[0][1];
    }
    glm_scale2d(turn, (vec2){scale.x, scale.y});
    return (trp_gpu_basis){turn[0][0], turn[0][1], turn[1][0], turn[1][1]};
}

static void store_position(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_place_actor(scene, slot, given->vector);
}

static void store_rotation(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_player *player = &scene->store.players[slot];
    player->rotation = given->number;
    trp_transform_actor(scene, slot, trp_basis_of(player->rotation, player->scale));
}

static void store_scale(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_player *player = &scene->store.players[slot];
    player->scale = given->vector;
    trp_transform_actor(scene, slot, trp_basis_of(player->rotation, player->scale));
}

static void store_matrix(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_matrix m = given->matrix;
    scene->store.players[slot].rotation = 0;
    scene->store.players[slot].scale = (trp_vec2){1, 1};
    trp_transform_actor(scene, slot, (trp_gpu_basis){m.a, m.b, m.c, m.d});
    store_position(scene, slot, &(trp_value){.vector = {m.tx, m.ty}});
}

// Sets the look flags in `mask` to `flags`. If any is then set, the scene needs `feature`.
static void store_flags(trp_scene *scene, uint32_t slot, uint32_t mask, uint32_t flags, trp_features feature) {
    trp_gpu_look look = scene->store.looks[slot];
    look.flags = (uint8_t)((look.flags & ~mask) | flags);
    trp_store_write_look(&scene->store, slot, look);
    scene->features |= flags != 0 ? feature : 0;
}

static void store_box(trp_scene *scene, uint32_t slot, trp_gpu_box box) {
    trp_store_write(&scene->store, TRP_STREAM_BOX, slot, &scene->store.boxes[slot], &box);
}

static void store_sizing(trp_scene *scene, uint32_t slot, const trp_value *given) {
    store_box(scene, slot, (trp_gpu_box){given->sizing.size, scene->store.boxes[slot].pivot});
    store_flags(scene, slot, TRP_LOOK_STRETCH | TRP_LOOK_CONTAIN, trp_fit_flags(given->sizing.fit), TRP_FEATURE_BOXED);
}

static void store_pivoting(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_vec2 pivot = given->pivoting.own ? given->pivoting.pivot : (trp_vec2){0.5F, 0.5F};
    store_box(scene, slot, (trp_gpu_box){scene->store.boxes[slot].size, pivot});
    store_flags(scene, slot, TRP_LOOK_PIVOT, given->pivoting.own ? TRP_LOOK_PIVOT : 0, TRP_FEATURE_BOXED);
}

static void store_tint(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_gpu_look look = scene->store.looks[slot];
    look.tint = given->color;
    trp_store_write_look(&scene->store, slot, look);
}

static void store_added(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_gpu_look look = scene->store.looks[slot];
    look.added = given->color;
    if (trp_store_write_look(&scene->store, slot, look)) {
        scene->features |= TRP_FEATURE_ADDED;
    }
}

static void store_opacity(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const float opacity = TRP_MIN(TRP_MAX(given->number, 0), 1);
    scene->store.players[slot].opacity = opacity;
    trp_gpu_look look = scene->store.looks[slot];
    look.opacity = trp_opacity_byte(opacity);
    trp_store_write_look(&scene->store, slot, look);
}

static void store_filter(trp_scene *scene, uint32_t slot, const trp_value *given) {
    store_flags(scene, slot, TRP_LOOK_LINEAR | TRP_LOOK_PIXEL_ART, trp_filter_flags(given->filter), TRP_FEATURE_SMOOTH);
}

static void store_blend(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_rank *rank = &scene->store.ranks[slot];
    scene->uses_equations |= given->blend > TRP_BLEND_ADD;
    scene->order_changed |= scene->uses_equations && rank->blend != given->blend;
    rank->blend = (uint8_t)given->blend;
    store_flags(scene, slot, TRP_LOOK_ADDITIVE, given->blend == TRP_BLEND_ADD ? TRP_LOOK_ADDITIVE : 0, 0);
}

static void store_visible(trp_scene *scene, uint32_t slot, const trp_value *given) {
    scene->order_changed |= scene->store.ranks[slot].visible != given->flag;
    scene->store.ranks[slot].visible = given->flag;
}

static void store_layer(trp_scene *scene, uint32_t slot, const trp_value *given) {
    scene->order_changed |= scene->store.ranks[slot].layer != given->layer;
    scene->store.ranks[slot].layer = given->layer;
    trp_gpu_look look = scene->store.looks[slot];
    look.steps_and_layer = (look.steps_and_layer & TRP_STEP_MASK) | (uint32_t)given->layer << TRP_STEP_BITS;
    trp_store_write_look(&scene->store, slot, look);
}

static void store_depth(trp_scene *scene, uint32_t slot, const trp_value *given) {
    if (scene->store.ranks[slot].depth != given->number) {
        scene->store.ranks[slot].depth = given->number;
        scene->order_changed = scene->uses_depth = true;
    }
}

static void store_user_data(trp_scene *scene, uint32_t slot, const trp_value *given) {
    scene->store.players[slot].user_data = given->word;
}

const trp_property *trp_property_of(trp_property_kind kind) {
    static const trp_property properties[TRP_PROPERTY_COUNT] = {
        [TRP_PROPERTY_POSITION] = {sizeof(trp_vec2), "the position is not finite", finite_vector, store_position},
        [TRP_PROPERTY_ROTATION] = {sizeof(float), "the rotation is not finite", finite_number, store_rotation},
        [TRP_PROPERTY_SCALE] = {sizeof(trp_vec2), "the scale is not finite", finite_vector, store_scale},
        [TRP_PROPERTY_MATRIX] = {sizeof(trp_matrix), "the matrix is not finite", finite_matrix, store_matrix},
        [TRP_PROPERTY_SIZING] = {sizeof(trp_sizing), "the size must be finite and not negative, and the fit a trp_fit",
                                 valid_sizing, store_sizing},
        [TRP_PROPERTY_PIVOTING] = {sizeof(trp_pivoting), "the pivot is not finite", finite_vector, store_pivoting},
        [TRP_PROPERTY_TINT] = {sizeof(trp_rgb), "", any, store_tint},
        [TRP_PROPERTY_ADDED] = {sizeof(trp_rgb), "", any, store_added},
        [TRP_PROPERTY_OPACITY] = {sizeof(float), "the opacity is not finite", finite_number, store_opacity},
        [TRP_PROPERTY_FILTER] = {sizeof(trp_filter), "the filter is not a trp_filter", valid_filter, store_filter},
        [TRP_PROPERTY_BLEND] = {sizeof(trp_blend), "the blend mode is not a trp_blend", valid_blend, store_blend},
        [TRP_PROPERTY_VISIBLE] = {sizeof(bool), "", any, store_visible},
        [TRP_PROPERTY_LAYER] = {sizeof(uint16_t), "", any, store_layer},
        [TRP_PROPERTY_DEPTH] = {sizeof(float), "the depth is not finite", finite_number, store_depth},
        [TRP_PROPERTY_USER_DATA] = {sizeof(uint64_t), "", any, store_user_data},
    };
    return &properties[kind];
}

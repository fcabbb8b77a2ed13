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
    trp_store *store = &scene->store;
    if (scene->y_sorted_layers > 0 && !scene->order_changed && store->positions[slot].y != given->vector.y) {
        scene->order_changed = scene->layers.items[store->ranks[slot].layer].y_sorted;
    }
    trp_store_write(store, TRP_STREAM_POSITION, slot, &store->positions[slot], &given->vector);
}

static void store_basis(trp_scene *scene, uint32_t slot, trp_gpu_basis basis) {
    if (trp_store_write(&scene->store, TRP_STREAM_BASIS, slot, &scene->store.bases[slot], &basis)) {
        scene->features |= TRP_FEATURE_TRANSFORMED;
    }
}

static void store_rotation(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_player *player = &scene->store.players[slot];
    player->rotation = given->number;
    store_basis(scene, slot, trp_basis_of(player->rotation, player->scale));
}

static void store_scale(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_player *player = &scene->store.players[slot];
    player->scale = given->vector;
    store_basis(scene, slot, trp_basis_of(player->rotation, player->scale));
}

static void store_matrix(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_matrix m = given->matrix;
    scene->store.players[slot].rotation = 0;
    scene->store.players[slot].scale = (trp_vec2){1, 1};
    store_basis(scene, slot, (trp_gpu_basis){m.a, m.b, m.c, m.d});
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
    static const uint32_t flags[] = {[TRP_FIT_STRETCH] = TRP_LOOK_STRETCH, [TRP_FIT_CONTAIN] = TRP_LOOK_CONTAIN};
    store_box(scene, slot, (trp_gpu_box){given->sizing.size, scene->store.boxes[slot].pivot});
    store_flags(scene, slot, TRP_LOOK_STRETCH | TRP_LOOK_CONTAIN, flags[given->sizing.fit], TRP_FEATURE_BOXED);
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
    look.opacity = (uint8_t)lrintf(opacity * 255);
    trp_store_write_look(&scene->store, slot, look);
}

static void store_filter(trp_scene *scene, uint32_t slot, const trp_value *given) {
    static const uint32_t flags[] = {
        [TRP_FILTER_LINEAR] = TRP_LOOK_LINEAR, [TRP_FILTER_PIXEL_ART] = TRP_LOOK_PIXEL_ART};
    store_flags(scene, slot, TRP_LOOK_LINEAR | TRP_LOOK_PIXEL_ART, flags[given->filter], TRP_FEATURE_SMOOTH);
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

static trp_result check(trp_property_kind kind, trp_value given) {
    return trp_property_check(trp_property_of(kind), &given);
}

trp_result trp_sprite_check(const trp_scene *scene, const trp_sprite *sprite) {
    if (sprite->opacity == 0 && sprite->scale.x == 0 && sprite->scale.y == 0 && sprite->pivot.x == 0 &&
        (sprite->tint.r | sprite->tint.g | sprite->tint.b) == 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "the sprite has no opacity, scale or tint; start from trp_sprite_default()");
    }
    TRP_TRY(sprite->matrix != NULL ? check(TRP_PROPERTY_MATRIX, (trp_value){.matrix = *sprite->matrix}) : TRP_OK);
    TRP_TRY(check(TRP_PROPERTY_POSITION, (trp_value){.vector = sprite->position}));
    TRP_TRY(check(TRP_PROPERTY_ROTATION, (trp_value){.number = sprite->rotation}));
    TRP_TRY(check(TRP_PROPERTY_SCALE, (trp_value){.vector = sprite->scale}));
    TRP_TRY(check(TRP_PROPERTY_SIZING, (trp_value){.sizing = {sprite->size, sprite->fit}}));
    TRP_TRY(check(TRP_PROPERTY_PIVOTING, (trp_value){.vector = sprite->pivot}));
    TRP_TRY(check(TRP_PROPERTY_OPACITY, (trp_value){.number = sprite->opacity}));
    TRP_TRY(check(TRP_PROPERTY_FILTER, (trp_value){.filter = sprite->filter}));
    TRP_TRY(check(TRP_PROPERTY_BLEND, (trp_value){.blend = sprite->blend}));
    TRP_TRY(check(TRP_PROPERTY_DEPTH, (trp_value){.number = sprite->depth}));
    return sprite->layer.id != 0 ? trp_scene_find_layer(scene, sprite->layer, &(uint16_t){0}) : TRP_OK;
}

void trp_sprite_store(trp_scene *scene, uint32_t slot, const trp_sprite *sprite) {
    if (sprite->matrix != NULL) {
        store_matrix(scene, slot, &(trp_value){.matrix = *sprite->matrix});
    } else {
        store_basis(scene, slot, trp_basis_of(sprite->rotation, sprite->scale));
        store_position(scene, slot, &(trp_value){.vector = sprite->position});
    }
    store_sizing(scene, slot, &(trp_value){.sizing = {sprite->size, sprite->fit}});
    store_pivoting(scene, slot, &(trp_value){.pivoting = {sprite->pivot, sprite->has_pivot}});
    store_tint(scene, slot, &(trp_value){.color = sprite->tint});
    store_added(scene, slot, &(trp_value){.color = sprite->added});
    store_opacity(scene, slot, &(trp_value){.number = sprite->opacity});
    store_filter(scene, slot, &(trp_value){.filter = sprite->filter});
    store_blend(scene, slot, &(trp_value){.blend = sprite->blend});
    store_visible(scene, slot, &(trp_value){.flag = true});
    store_layer(scene, slot, &(trp_value){.layer = (uint16_t)sprite->layer.id});
    store_depth(scene, slot, &(trp_value){.number = sprite->depth});
    store_user_data(scene, slot, &(trp_value){.word = sprite->user_data});
}

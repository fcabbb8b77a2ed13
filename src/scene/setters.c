// The public calls that set one property, on one actor or on many.
#include "base/bits.h"
#include "scene/families.h"
#include "scene/lists.h"
#include "scene/motions.h"
#include "scene/properties.h"

static inline void store_position(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_motions_yield(scene, slot, TRP_TWEEN_POSITION);
    trp_edit_position(scene, slot, given->vector);
}

static inline void store_rotation(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_motions_yield(scene, slot, TRP_TWEEN_ROTATION);
    trp_player *player = &scene->store.players[slot];
    player->rotation = given->number;
    trp_edit_basis(scene, slot, trp_basis_of(player->rotation, player->scale));
}

static inline void store_scale(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_motions_yield(scene, slot, TRP_TWEEN_SCALE);
    trp_player *player = &scene->store.players[slot];
    player->scale = given->vector;
    trp_edit_basis(scene, slot, trp_basis_of(player->rotation, player->scale));
}

static inline void store_matrix(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_matrix m = given->matrix;
    for (trp_tweened property = TRP_TWEEN_POSITION; property <= TRP_TWEEN_SCALE; property++) {
        trp_motions_yield(scene, slot, property);
    }
    scene->store.players[slot].rotation = 0;
    scene->store.players[slot].scale = (trp_vec2){1, 1};
    trp_edit_basis(scene, slot, (trp_gpu_basis){m.a, m.b, m.c, m.d});
    trp_edit_position(scene, slot, (trp_vec2){m.tx, m.ty});
    trp_motions_follow_matrix(scene, slot);
}

static inline void store_flags(trp_scene *scene, uint32_t slot, uint32_t mask, uint32_t flags) {
    trp_edit_style(scene, slot, trp_flag_bits(mask), trp_flag_bits(flags));
}

static inline void store_sizing(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_edit_box(scene, slot, (trp_gpu_box){given->sizing.size, scene->store.boxes[slot].pivot});
    store_flags(scene, slot, TRP_LOOK_SIZED, trp_fit_flags(given->sizing.fit));
}

static inline void store_pivoting(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_pivoting pivoting = given->pivoting;
    trp_edit_box(scene, slot,
                 (trp_gpu_box){scene->store.boxes[slot].size, trp_kept_pivot(pivoting.pivot, pivoting.own)});
    store_flags(scene, slot, TRP_LOOK_PIVOT, pivoting.own ? TRP_LOOK_PIVOT : 0);
}

static inline void store_tint(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_motions_yield(scene, slot, TRP_TWEEN_TINT);
    trp_property_store_color(scene, slot, TRP_STYLE_TINT, given->color);
}

static inline void store_added(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_motions_yield(scene, slot, TRP_TWEEN_ADDED);
    trp_property_store_color(scene, slot, TRP_STYLE_ADDED, given->color);
}

static inline void store_opacity(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_motions_yield(scene, slot, TRP_TWEEN_OPACITY);
    trp_property_store_opacity(scene, slot, given->number);
}

static inline void store_filter(trp_scene *scene, uint32_t slot, const trp_value *given) {
    store_flags(scene, slot, TRP_LOOK_SMOOTH, trp_filter_flags(given->filter));
}

static inline void store_blend(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_rank rank = scene->store.ranks[slot];
    trp_edit_rank(scene, slot, rank.depth, given->blend, rank.visible);
    store_flags(scene, slot, TRP_LOOK_ADDITIVE, trp_blend_flags(given->blend));
}

static inline void store_visible(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_rank rank = scene->store.ranks[slot];
    trp_edit_rank(scene, slot, rank.depth, (trp_blend)rank.blend, given->flag);
}

static inline void store_depth(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_rank rank = scene->store.ranks[slot];
    trp_edit_rank(scene, slot, given->number, (trp_blend)rank.blend, rank.visible);
}

static inline void store_user_data(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_edit_user_data(scene, slot, given->word);
}

// Each setter inlines its own row.
static const struct {
    size_t size; ///< Of the part of a value that a bulk call takes for each actor.
    void (*store)(trp_scene *scene, uint32_t slot, const trp_value *given);
} properties[TRP_PROPERTY_COUNT] = {
    [TRP_PROPERTY_POSITION] = {sizeof(trp_vec2), store_position},
    [TRP_PROPERTY_ROTATION] = {sizeof(float), store_rotation},
    [TRP_PROPERTY_SCALE] = {sizeof(trp_vec2), store_scale},
    [TRP_PROPERTY_MATRIX] = {sizeof(trp_matrix), store_matrix},
    [TRP_PROPERTY_SIZING] = {sizeof(trp_vec2), store_sizing},
    [TRP_PROPERTY_PIVOTING] = {sizeof(trp_vec2), store_pivoting},
    [TRP_PROPERTY_TINT] = {sizeof(trp_rgb), store_tint},
    [TRP_PROPERTY_ADDED] = {sizeof(trp_rgb), store_added},
    [TRP_PROPERTY_OPACITY] = {sizeof(float), store_opacity},
    [TRP_PROPERTY_FILTER] = {sizeof(trp_filter), store_filter},
    [TRP_PROPERTY_BLEND] = {sizeof(trp_blend), store_blend},
    [TRP_PROPERTY_VISIBLE] = {sizeof(bool), store_visible},
    [TRP_PROPERTY_DEPTH] = {sizeof(float), store_depth},
    [TRP_PROPERTY_USER_DATA] = {sizeof(uint64_t), store_user_data},
};

static TRP_INLINE trp_result set_one(trp_scene *scene, trp_actor actor, trp_property_kind kind, trp_value given) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    TRP_TRY(trp_property_check(kind, &given));
    TRP_TRY(trp_scene_lift(scene, actor, &slot));
    properties[kind].store(scene, slot, &given);
    return TRP_OK;
}

// Each of `values` replaces the start of `given`.
static TRP_INLINE trp_result set_over(trp_scene *scene, trp_actor_list list, trp_property_kind kind, trp_value given,
                                      const void *values, size_t stride) {
    TRP_TRY(trp_list_check_with(scene, list, values));
    for (size_t i = 0; i < list.count; i++) {
        trp_strided_read(&given, properties[kind].size, values, stride, i);
        if (trp_property_check(kind, &given) != TRP_OK) {
            return trp_fail_at_item(TRP_ERROR_ARGUMENT, i, list.count);
        }
    }
    for (size_t i = 0; i < list.count; i++) {
        trp_strided_read(&given, properties[kind].size, values, stride, i);
        properties[kind].store(scene, trp_list_slot(scene, list, i), &given);
    }
    return TRP_OK;
}

static TRP_INLINE trp_result set_many(trp_scene *scene, trp_actor_list list, trp_property_kind kind, const void *values,
                                      size_t stride) {
    return set_over(scene, list, kind, (trp_value){0}, values, stride);
}

trp_result trp_actor_set_position(trp_scene *scene, trp_actor actor, trp_vec2 position) {
    return set_one(scene, actor, TRP_PROPERTY_POSITION, (trp_value){.vector = position});
}

trp_result trp_actor_set_rotation(trp_scene *scene, trp_actor actor, float radians) {
    return set_one(scene, actor, TRP_PROPERTY_ROTATION, (trp_value){.number = radians});
}

trp_result trp_actor_set_scale(trp_scene *scene, trp_actor actor, trp_vec2 scale) {
    return set_one(scene, actor, TRP_PROPERTY_SCALE, (trp_value){.vector = scale});
}

trp_result trp_actor_set_matrix(trp_scene *scene, trp_actor actor, trp_matrix matrix) {
    return set_one(scene, actor, TRP_PROPERTY_MATRIX, (trp_value){.matrix = matrix});
}

trp_result trp_actor_set_tint(trp_scene *scene, trp_actor actor, trp_rgb tint) {
    return set_one(scene, actor, TRP_PROPERTY_TINT, (trp_value){.color = tint});
}

trp_result trp_actor_set_added(trp_scene *scene, trp_actor actor, trp_rgb added) {
    return set_one(scene, actor, TRP_PROPERTY_ADDED, (trp_value){.color = added});
}

trp_result trp_actor_set_opacity(trp_scene *scene, trp_actor actor, float opacity) {
    return set_one(scene, actor, TRP_PROPERTY_OPACITY, (trp_value){.number = opacity});
}

trp_result trp_actor_set_visible(trp_scene *scene, trp_actor actor, bool visible) {
    return set_one(scene, actor, TRP_PROPERTY_VISIBLE, (trp_value){.flag = visible});
}

trp_result trp_actor_set_blend(trp_scene *scene, trp_actor actor, trp_blend blend) {
    return set_one(scene, actor, TRP_PROPERTY_BLEND, (trp_value){.blend = blend});
}

trp_result trp_actor_set_filter(trp_scene *scene, trp_actor actor, trp_filter filter) {
    return set_one(scene, actor, TRP_PROPERTY_FILTER, (trp_value){.filter = filter});
}

trp_result trp_actor_set_depth(trp_scene *scene, trp_actor actor, float depth) {
    return set_one(scene, actor, TRP_PROPERTY_DEPTH, (trp_value){.number = depth});
}

trp_result trp_actor_set_user_data(trp_scene *scene, trp_actor actor, uint64_t user_data) {
    return set_one(scene, actor, TRP_PROPERTY_USER_DATA, (trp_value){.word = user_data});
}

trp_result trp_actor_set_size(trp_scene *scene, trp_actor actor, trp_vec2 size, trp_fit fit) {
    return set_one(scene, actor, TRP_PROPERTY_SIZING, (trp_value){.sizing = {size, fit}});
}

trp_result trp_actor_set_pivot(trp_scene *scene, trp_actor actor, const trp_vec2 *pivot) {
    const trp_pivoting pivoting = {pivot != NULL ? *pivot : (trp_vec2){0}, pivot != NULL};
    return set_one(scene, actor, TRP_PROPERTY_PIVOTING, (trp_value){.pivoting = pivoting});
}

trp_result trp_actor_set_layer(trp_scene *scene, trp_actor actor, trp_layer layer) {
    return trp_actors_set_layers(scene, (trp_actor_list){&actor, 1}, &layer, 0);
}

static trp_result layer_at(const trp_scene *scene, const trp_layer *layers, size_t stride, size_t index,
                           uint16_t *found) {
    trp_layer layer;
    trp_strided_read(&layer, sizeof layer, layers, stride, index);
    return trp_scene_find_layer(scene, layer, found);
}

trp_result trp_actors_set_layers(trp_scene *scene, trp_actor_list list, const trp_layer *layers, size_t stride) {
    TRP_TRY(trp_list_check_with(scene, list, layers));
    uint16_t layer = 0;
    trp_scene_begin_joining(scene);
    for (size_t i = 0; i < list.count; i++) {
        const trp_result result = layer_at(scene, layers, stride, i, &layer);
        TRP_TRY(result == TRP_OK ? trp_families_expect(scene, layer, 1) : trp_fail_at_item(result, i, list.count));
    }
    TRP_TRY(trp_families_reserve_clips(scene, list.count));
    for (size_t i = 0; i < list.count; i++) {
        layer_at(scene, layers, stride, i, &layer);
        trp_family_move(scene, trp_list_slot(scene, list, i), layer);
    }
    return TRP_OK;
}

trp_result trp_actors_set_rotations(trp_scene *scene, trp_actor_list list, const float *radians, size_t stride) {
    return set_many(scene, list, TRP_PROPERTY_ROTATION, radians, stride);
}

trp_result trp_actors_set_scales(trp_scene *scene, trp_actor_list list, const trp_vec2 *scales, size_t stride) {
    return set_many(scene, list, TRP_PROPERTY_SCALE, scales, stride);
}

trp_result trp_actors_set_tints(trp_scene *scene, trp_actor_list list, const trp_rgb *tints, size_t stride) {
    return set_many(scene, list, TRP_PROPERTY_TINT, tints, stride);
}

trp_result trp_actors_set_opacities(trp_scene *scene, trp_actor_list list, const float *opacities, size_t stride) {
    return set_many(scene, list, TRP_PROPERTY_OPACITY, opacities, stride);
}

trp_result trp_actors_set_depths(trp_scene *scene, trp_actor_list list, const float *depths, size_t stride) {
    return set_many(scene, list, TRP_PROPERTY_DEPTH, depths, stride);
}

trp_result trp_actors_set_matrices(trp_scene *scene, trp_actor_list list, const trp_matrix *matrices, size_t stride) {
    return set_many(scene, list, TRP_PROPERTY_MATRIX, matrices, stride);
}

trp_result trp_actors_set_added(trp_scene *scene, trp_actor_list list, const trp_rgb *added, size_t stride) {
    return set_many(scene, list, TRP_PROPERTY_ADDED, added, stride);
}

trp_result trp_actors_set_visible(trp_scene *scene, trp_actor_list list, const bool *visible, size_t stride) {
    return set_many(scene, list, TRP_PROPERTY_VISIBLE, visible, stride);
}

trp_result trp_actors_set_blends(trp_scene *scene, trp_actor_list list, const trp_blend *blends, size_t stride) {
    return set_many(scene, list, TRP_PROPERTY_BLEND, blends, stride);
}

trp_result trp_actors_set_filters(trp_scene *scene, trp_actor_list list, const trp_filter *filters, size_t stride) {
    return set_many(scene, list, TRP_PROPERTY_FILTER, filters, stride);
}

trp_result trp_actors_set_user_data(trp_scene *scene, trp_actor_list list, const uint64_t *user_data, size_t stride) {
    return set_many(scene, list, TRP_PROPERTY_USER_DATA, user_data, stride);
}

trp_result trp_actors_set_sizes(trp_scene *scene, trp_actor_list list, const trp_vec2 *sizes, size_t stride,
                                trp_fit fit) {
    return set_over(scene, list, TRP_PROPERTY_SIZING, (trp_value){.sizing.fit = fit}, sizes, stride);
}

trp_result trp_actors_set_pivots(trp_scene *scene, trp_actor_list list, const trp_vec2 *pivots, size_t stride) {
    if (pivots != NULL) {
        return set_over(scene, list, TRP_PROPERTY_PIVOTING, (trp_value){.pivoting.own = true}, pivots, stride);
    }
    TRP_TRY(trp_list_check(scene, list));
    for (size_t i = 0; i < list.count; i++) {
        trp_actor_set_pivot(scene, trp_list_actor(list, i), NULL);
    }
    return TRP_OK;
}

#include "scene/properties.h"

trp_sprite trp_sprite_default(void) {
    return (trp_sprite){.scale = {1, 1}, .pivot = {0.5F, 0.5F}, .tint = {255, 255, 255}, .opacity = 1};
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

static void store_position(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_edit_position(scene, slot, given->vector);
}

static void store_rotation(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_player *player = &scene->store.players[slot];
    player->rotation = given->number;
    trp_edit_basis(scene, slot, trp_basis_of(player->rotation, player->scale));
}

static void store_scale(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_player *player = &scene->store.players[slot];
    player->scale = given->vector;
    trp_edit_basis(scene, slot, trp_basis_of(player->rotation, player->scale));
}

static void store_matrix(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_matrix m = given->matrix;
    scene->store.players[slot].rotation = 0;
    scene->store.players[slot].scale = (trp_vec2){1, 1};
    trp_edit_basis(scene, slot, (trp_gpu_basis){m.a, m.b, m.c, m.d});
    trp_edit_position(scene, slot, (trp_vec2){m.tx, m.ty});
}

static void store_flags(trp_scene *scene, uint32_t slot, uint32_t mask, uint32_t flags) {
    trp_edit_style(scene, slot, trp_flag_bits(mask), trp_flag_bits(flags));
}

static void store_sizing(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_edit_box(scene, slot, (trp_gpu_box){given->sizing.size, scene->store.boxes[slot].pivot});
    store_flags(scene, slot, TRP_LOOK_SIZED, trp_fit_flags(given->sizing.fit));
}

static void store_pivoting(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_pivoting pivoting = given->pivoting;
    trp_edit_box(scene, slot,
                 (trp_gpu_box){scene->store.boxes[slot].size, trp_kept_pivot(pivoting.pivot, pivoting.own)});
    store_flags(scene, slot, TRP_LOOK_PIVOT, pivoting.own ? TRP_LOOK_PIVOT : 0);
}

static void store_tint(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_edit_style(scene, slot, TRP_RGB_BITS << TRP_STYLE_TINT, trp_color_bits(given->color) << TRP_STYLE_TINT);
}

static void store_added(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_edit_style(scene, slot, TRP_RGB_BITS << TRP_STYLE_ADDED, trp_color_bits(given->color) << TRP_STYLE_ADDED);
}

static void store_opacity(trp_scene *scene, uint32_t slot, const trp_value *given) {
    scene->store.players[slot].opacity = trp_clamp_opacity(given->number);
    trp_edit_style(scene, slot, trp_opacity_bits(1), trp_opacity_bits(given->number));
}

static void store_filter(trp_scene *scene, uint32_t slot, const trp_value *given) {
    store_flags(scene, slot, TRP_LOOK_SMOOTH, trp_filter_flags(given->filter));
}

static void store_blend(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_rank rank = scene->store.ranks[slot];
    trp_edit_rank(scene, slot, rank.depth, given->blend, rank.visible);
    store_flags(scene, slot, TRP_LOOK_ADDITIVE, trp_blend_flags(given->blend));
}

static void store_visible(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_rank rank = scene->store.ranks[slot];
    trp_edit_rank(scene, slot, rank.depth, (trp_blend)rank.blend, given->flag);
}

static void store_depth(trp_scene *scene, uint32_t slot, const trp_value *given) {
    const trp_rank rank = scene->store.ranks[slot];
    trp_edit_rank(scene, slot, given->number, (trp_blend)rank.blend, rank.visible);
}

static void store_user_data(trp_scene *scene, uint32_t slot, const trp_value *given) {
    trp_edit_user_data(scene, slot, given->word);
}

const trp_property *trp_property_of(trp_property_kind kind) {
    static const trp_property properties[TRP_PROPERTY_COUNT] = {
        [TRP_PROPERTY_POSITION] = {sizeof(trp_vec2), "the position is not finite", finite_vector, store_position},
        [TRP_PROPERTY_ROTATION] = {sizeof(float), "the rotation is not finite", finite_number, store_rotation},
        [TRP_PROPERTY_SCALE] = {sizeof(trp_vec2), "the scale is not finite", finite_vector, store_scale},
        [TRP_PROPERTY_MATRIX] = {sizeof(trp_matrix), "the matrix is not finite", finite_matrix, store_matrix},
        [TRP_PROPERTY_SIZING] = {sizeof(trp_vec2), "the size must be finite and not negative, and the fit a trp_fit",
                                 valid_sizing, store_sizing},
        [TRP_PROPERTY_PIVOTING] = {sizeof(trp_vec2), "the pivot is not finite", finite_vector, store_pivoting},
        [TRP_PROPERTY_TINT] = {sizeof(trp_rgb), NULL, NULL, store_tint},
        [TRP_PROPERTY_ADDED] = {sizeof(trp_rgb), NULL, NULL, store_added},
        [TRP_PROPERTY_OPACITY] = {sizeof(float), "the opacity is not finite", finite_number, store_opacity},
        [TRP_PROPERTY_FILTER] = {sizeof(trp_filter), "the filter is not a trp_filter", valid_filter, store_filter},
        [TRP_PROPERTY_BLEND] = {sizeof(trp_blend), "the blend mode is not a trp_blend", valid_blend, store_blend},
        [TRP_PROPERTY_VISIBLE] = {sizeof(bool), NULL, NULL, store_visible},
        [TRP_PROPERTY_DEPTH] = {sizeof(float), "the depth is not finite", finite_number, store_depth},
        [TRP_PROPERTY_USER_DATA] = {sizeof(uint64_t), NULL, NULL, store_user_data},
    };
    return &properties[kind];
}

trp_result trp_properties_check_each(const trp_sprite *sprite) {
    const struct {
        trp_property_kind kind;
        trp_value value;
    } given[] = {
        {TRP_PROPERTY_MATRIX, {.matrix = sprite->matrix != NULL ? *sprite->matrix : (trp_matrix){0}}},
        {TRP_PROPERTY_POSITION, {.vector = sprite->position}},
        {TRP_PROPERTY_ROTATION, {.number = sprite->rotation}},
        {TRP_PROPERTY_SCALE, {.vector = sprite->scale}},
        {TRP_PROPERTY_SIZING, {.sizing = {sprite->size, sprite->fit}}},
        {TRP_PROPERTY_PIVOTING, {.vector = sprite->pivot}},
        {TRP_PROPERTY_OPACITY, {.number = sprite->opacity}},
        {TRP_PROPERTY_FILTER, {.filter = sprite->filter}},
        {TRP_PROPERTY_BLEND, {.blend = sprite->blend}},
        {TRP_PROPERTY_DEPTH, {.number = sprite->depth}},
    };
    for (size_t i = 0; i < TRP_COUNT_OF(given); i++) {
        TRP_TRY(trp_property_check(trp_property_of(given[i].kind), &given[i].value));
    }
    return TRP_OK;
}

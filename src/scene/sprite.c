#include "scene/sprite.h"

#include "scene/properties.h"

trp_sprite trp_sprite_default(void) {
    return (trp_sprite){.scale = {1, 1}, .pivot = {0.5F, 0.5F}, .tint = {255, 255, 255}, .opacity = 1};
}

static trp_result check_each(const trp_sprite *sprite) {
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

// A sum is finite only if its terms are.
static bool is_plainly_valid(const trp_sprite *sprite) {
    const trp_matrix *m = sprite->matrix;
    const float sum = (sprite->position.x + sprite->position.y) + (sprite->scale.x + sprite->scale.y) +
                      (sprite->size.x + sprite->size.y) + (sprite->pivot.x + sprite->pivot.y) +
                      (sprite->rotation + sprite->opacity) + sprite->depth +
                      (m != NULL ? (m->a + m->b) + (m->c + m->d) + (m->tx + m->ty) : 0);
    return isfinite(sum) && sprite->size.x >= 0 && sprite->size.y >= 0 && (unsigned)sprite->fit <= TRP_FIT_CONTAIN &&
           (unsigned)sprite->filter <= TRP_FILTER_PIXEL_ART && (unsigned)sprite->blend <= TRP_BLEND_SCREEN;
}

trp_result trp_sprite_check(const trp_scene *scene, const trp_sprite *sprite) {
    TRP_TRY(is_plainly_valid(sprite) ? TRP_OK : check_each(sprite));
    return sprite->layer.id != 0 ? trp_scene_find_layer(scene, sprite->layer, &(uint16_t){0}) : TRP_OK;
}

static void store_rank(trp_scene *scene, uint32_t slot, trp_rank rank) {
    trp_rank *old = &scene->store.ranks[slot];
    if (old->depth != rank.depth || old->layer != rank.layer || old->blend != rank.blend ||
        old->visible != rank.visible) {
        *old = rank;
        scene->order_changed |= rank.visible;
        scene->uses_depth |= rank.depth != 0;
        scene->uses_equations |= rank.blend > TRP_BLEND_ADD;
    }
}

static void store_look(trp_scene *scene, uint32_t slot, const trp_sprite *sprite, uint16_t layer) {
    trp_store *store = &scene->store;
    const uint32_t boxed = trp_fit_flags(sprite->fit) | (sprite->has_pivot ? TRP_LOOK_PIVOT : 0);
    const uint32_t smooth = trp_filter_flags(sprite->filter);
    const trp_gpu_look look = {
        .tint = sprite->tint,
        .opacity = trp_opacity_byte(sprite->opacity),
        .added = sprite->added,
        .flags = (uint8_t)(boxed | smooth | (sprite->blend == TRP_BLEND_ADD ? TRP_LOOK_ADDITIVE : 0)),
        .first_frame = store->looks[slot].first_frame,
        .steps_and_layer = 1 | (uint32_t)layer << TRP_STEP_BITS,
    };
    if (trp_store_write_look(store, slot, look)) {
        scene->features |= (boxed != 0 ? TRP_FEATURE_BOXED : 0) | (smooth != 0 ? TRP_FEATURE_SMOOTH : 0) |
                           ((look.added.r | look.added.g | look.added.b) != 0 ? TRP_FEATURE_ADDED : 0);
    }
    if (boxed != 0) {
        trp_store_write(store, TRP_STREAM_BOX, slot, &store->boxes[slot], &(trp_gpu_box){sprite->size, sprite->pivot});
    }
}

void trp_sprite_store(trp_scene *scene, uint32_t slot, const trp_sprite *sprite, bool visible) {
    const uint16_t layer = (uint16_t)sprite->layer.id;
    const trp_matrix *m = sprite->matrix;
    store_rank(scene, slot, (trp_rank){sprite->depth, layer, (uint8_t)sprite->blend, visible});
    store_look(scene, slot, sprite, layer);
    trp_place_actor(scene, slot, m != NULL ? (trp_vec2){m->tx, m->ty} : sprite->position);
    trp_transform_actor(scene, slot,
                        m != NULL ? (trp_gpu_basis){m->a, m->b, m->c, m->d}
                                  : trp_basis_of(sprite->rotation, sprite->scale));
    scene->store.players[slot].user_data = sprite->user_data;
}

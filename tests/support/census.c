#include "support/census.h"

#include <stdlib.h>

typedef enum edit_kind { STEP, JUMP, PILE_UP, SPAWN, DESTROY, HIDE, DEPTH, BLEND, LAYER, EDIT_KINDS } edit_kind;

// Whole positions make many ties.
static trp_vec2 any_place(census *all) {
    return (trp_vec2){(float)roll_below(&all->rolls, (uint32_t)all->side),
                      (float)roll_below(&all->rolls, (uint32_t)all->side)};
}

static uint32_t any_layer(census *all) {
    return roll_below(&all->rolls, roll_chance(&all->rolls, 0.95) ? 2 : CENSUS_LAYERS);
}

static trp_actor_desc desc_of(const citizen *who) {
    trp_actor_desc desc = trp_actor_desc_default();
    desc.source = (trp_source){hero_sheet(), .index = (trp_frame_index)(who->birth % REEL_CELLS)};
    desc.position = who->position;
    desc.opacity = 0.75F;
    desc.blend = who->blend;
    desc.visible = who->visible;
    desc.user_data = who->birth;
    return desc;
}

static void spawn(census *all, trp_vec2 place, uint32_t layer) {
    if (all->count == all->capacity) {
        return;
    }
    citizen *who = &all->citizens[all->count++];
    *who = (citizen){.birth = ++all->births, .position = place, .layer = layer, .visible = true};
    trp_actor_desc desc = desc_of(who);
    desc.layer = all->layers[layer];
    assert_ok(trp_actor_create(all->scene, &desc, &who->handle));
}

void census_begin(census *all, trp_scene *scene, size_t count, float side, uint64_t seed) {
    *all = (census){scene, {seed}, side, .citizens = calloc(2 * count, sizeof(citizen)), .capacity = 2 * count};
    assert_non_null(all->citizens);
    for (size_t i = 0; i < CENSUS_LAYERS; i++) {
        all->layer_descs[i] = *plain_layer(0, i % 2 == 1);
        assert_ok(i > 0 ? trp_layer_create(scene, &all->layer_descs[i], &all->layers[i]) : TRP_OK);
    }
    for (size_t i = 0; i < count; i++) {
        const trp_vec2 place = any_place(all);
        spawn(all, place, any_layer(all));
    }
    assert_ok(trp_scene_wait(scene, 60));
}

void census_end(census *all) {
    free(all->citizens);
}

void census_destroy(census *all, size_t count) {
    for (size_t i = 0; i < count && all->count > 1; i++) {
        citizen *who = &all->citizens[roll_below(&all->rolls, (uint32_t)all->count)];
        assert_ok(trp_actor_destroy(all->scene, who->handle));
        *who = all->citizens[--all->count];
    }
}

static trp_result edit(census *all, edit_kind kind, citizen *who) {
    switch (kind) {
    case STEP:
        who->position.y += (float)roll_whole(&all->rolls, -2, 2);
        return trp_actor_set_position(all->scene, who->handle, who->position);
    case JUMP:
        who->position = any_place(all);
        return trp_actor_set_position(all->scene, who->handle, who->position);
    case PILE_UP:
        spawn(all, (trp_vec2){any_place(all).x, 40}, 1);
        return TRP_OK;
    case SPAWN:
        spawn(all, any_place(all), who->layer);
        return TRP_OK;
    case DESTROY:
        census_destroy(all, 2);
        return TRP_OK;
    case HIDE:
        who->visible = !who->visible;
        return trp_actor_set_visible(all->scene, who->handle, who->visible);
    case DEPTH:
        who->depth = (float)roll_whole(&all->rolls, -1, 1);
        return trp_actor_set_depth(all->scene, who->handle, who->depth);
    case BLEND:
        who->blend = roll_chance(&all->rolls, 0.1) ? (trp_blend)roll_below(&all->rolls, 4) : TRP_BLEND_NORMAL;
        return trp_actor_set_blend(all->scene, who->handle, who->blend);
    default:
        who->layer = any_layer(all);
        return trp_actor_set_layer(all->scene, who->handle, all->layers[who->layer]);
    }
}

void census_edit(census *all, size_t edits) {
    edit_kind kinds[3];
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        kinds[i] = (edit_kind)roll_below(&all->rolls, EDIT_KINDS);
    }
    uint32_t chosen = 0;
    for (size_t i = 0; i < edits; i++) {
        // Some actors are edited several times in a row.
        chosen = roll_chance(&all->rolls, 0.8) ? roll_below(&all->rolls, UINT32_MAX) : chosen;
        assert_ok(edit(all, kinds[roll_below(&all->rolls, COUNT_OF(kinds))], &all->citizens[chosen % all->count]));
    }
}

void census_edit_layer(census *all) {
    const uint32_t number = roll_below(&all->rolls, CENSUS_LAYERS);
    trp_layer_desc *desc = &all->layer_descs[number];
    desc->order = roll_whole(&all->rolls, -1, 1);
    desc->visible = roll_chance(&all->rolls, 0.8);
    desc->y_sorted ^= roll_chance(&all->rolls, 0.2);
    assert_ok(trp_layer_set(all->scene, all->layers[number], desc));
}

void census_move_all(census *all) {
    for (size_t i = 0; i < all->count; i++) {
        all->citizens[i].position.y += (float)roll_whole(&all->rolls, -1, 1);
    }
    const trp_actor_list list = {&all->citizens->handle, all->count, sizeof(citizen)};
    assert_ok(trp_actors_set_positions(all->scene, list, &all->citizens->position, sizeof(citizen)));
}

static const census *sorted_census;

#define COMPARE(a, b)                                                                                                  \
    if ((a) != (b)) {                                                                                                  \
        return (a) < (b) ? -1 : 1;                                                                                     \
    }

static int compare(const void *first, const void *second) {
    const citizen *a = first;
    const citizen *b = second;
    const trp_layer_desc *layers = sorted_census->layer_descs;
    COMPARE(layers[a->layer].order, layers[b->layer].order)
    COMPARE(a->layer, b->layer)
    COMPARE(a->depth, b->depth)
    if (layers[a->layer].y_sorted) {
        COMPARE(a->position.y, b->position.y)
    }
    COMPARE(a->birth, b->birth)
    return 0;
}

void census_sort(census *all) {
    sorted_census = all;
    qsort(all->citizens, all->count, sizeof *all->citizens, compare);
}

void census_copy(const census *all, trp_scene *scene) {
    for (size_t i = 0; i < all->count; i++) {
        const trp_actor_desc desc = desc_of(&all->citizens[i]);
        assert_ok(all->layer_descs[all->citizens[i].layer].visible ? trp_actor_create(scene, &desc, NULL) : TRP_OK);
    }
    assert_ok(trp_scene_wait(scene, 60));
}

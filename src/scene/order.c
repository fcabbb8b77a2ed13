#include "scene/order.h"

#include "base/radix.h"

/// From least significant to most.
typedef enum sort_key { BY_BIRTH, BY_Y, BY_DEPTH, BY_LAYER, KEY_COUNT } sort_key;

// Finds each layer's place from the back.
static void place_layers(const trp_scene *scene, trp_sorter *sorter) {
    for (size_t i = 0; i < scene->layers.count; i++) {
        sorter->items.items[i] = (uint64_t)((uint32_t)scene->layers.items[i].order ^ 1U << 31) << 32 | i;
    }
    const uint64_t *sorted = trp_radix_sort(sorter->items.items, sorter->spare.items, scene->layers.count);
    for (size_t i = 0; i < scene->layers.count; i++) {
        sorter->layer_places.items[(uint32_t)sorted[i]] = (uint32_t)i;
    }
}

static uint32_t key_of(const trp_scene *scene, const trp_sorter *sorter, sort_key key, uint32_t slot) {
    if (key == BY_BIRTH) {
        return scene->store.has_reused ? scene->store.players[slot].birth_place : slot;
    }
    const trp_rank *rank = &scene->store.ranks[slot];
    if (key == BY_Y) {
        const bool y_sorted =
            scene->y_sorted_layers == scene->layers.count || scene->layers.items[rank->layer].y_sorted;
        return y_sorted ? trp_radix_key(scene->store.positions[slot].y) : 0;
    }
    return key == BY_DEPTH ? trp_radix_key(rank->depth) : sorter->layer_places.items[rank->layer];
}

static void sort_by(const trp_scene *scene, trp_sorter *sorter, sort_key key, trp_slots *slots) {
    for (size_t i = 0; i < slots->count; i++) {
        sorter->items.items[i] = (uint64_t)key_of(scene, sorter, key, slots->items[i]) << 32 | slots->items[i];
    }
    const uint64_t *sorted = trp_radix_sort(sorter->items.items, sorter->spare.items, slots->count);
    for (size_t i = 0; i < slots->count; i++) {
        slots->items[i] = (uint32_t)sorted[i];
    }
}

static trp_result make_room(const trp_scene *scene, trp_sorter *sorter, size_t count) {
    TRP_TRY(TRP_RESERVE(scene->allocator, sorter->items, TRP_MAX(count, scene->layers.count)));
    TRP_TRY(TRP_RESERVE(scene->allocator, sorter->spare, TRP_MAX(count, scene->layers.count)));
    return TRP_RESERVE(scene->allocator, sorter->layer_places, scene->layers.count);
}

trp_result trp_order_by_birth(const trp_scene *scene, trp_sorter *sorter, trp_slots *slots) {
    TRP_TRY(make_room(scene, sorter, slots->count));
    sort_by(scene, sorter, BY_BIRTH, slots);
    return TRP_OK;
}

trp_result trp_order_sort(const trp_scene *scene, trp_sorter *sorter, trp_slots *slots) {
    const bool needed[KEY_COUNT] = {
        [BY_Y] = scene->y_sorted_layers > 0, [BY_DEPTH] = scene->uses_depth, [BY_LAYER] = scene->layers.count > 1};
    if (!needed[BY_Y] && !needed[BY_DEPTH] && !needed[BY_LAYER]) {
        return TRP_OK;
    }
    TRP_TRY(make_room(scene, sorter, slots->count));
    place_layers(scene, sorter);
    for (sort_key key = 0; key < KEY_COUNT; key++) {
        if (needed[key]) {
            sort_by(scene, sorter, key, slots);
        }
    }
    return TRP_OK;
}

void trp_sorter_free(trp_sorter *sorter, const trp_allocator *allocator) {
    trp_free(allocator, sorter->items.items);
    trp_free(allocator, sorter->spare.items);
    trp_free(allocator, sorter->layer_places.items);
}

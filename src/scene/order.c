#include "scene/order.h"

#include "base/error.h"

/// From least significant to most.
typedef enum sort_key { BY_NUMBER, BY_BIRTH_LOW, BY_BIRTH_HIGH, BY_Y, BY_DEPTH, KEY_COUNT } sort_key;

static inline uint32_t key_of(const trp_snapshot *scene, sort_key key, uint32_t number, uint32_t slot) {
    switch (key) {
    case BY_BIRTH_LOW:
        return (uint32_t)scene->births[slot];
    case BY_BIRTH_HIGH:
        return (uint32_t)(scene->births[slot] >> 32);
    case BY_Y:
        return trp_radix_key(scene->streams.positions[slot].y);
    case BY_DEPTH:
        return trp_radix_key(scene->ranks[slot].depth);
    default:
        return number;
    }
}

// Number n stands for `slots[n]`, or is itself a slot if that is null.
static trp_result sort_by(const trp_snapshot *scene, sort_key key, const uint32_t *slots, trp_workspace *work,
                          trp_indices *numbers) {
    const size_t count = numbers->count;
    TRP_TRY(TRP_RESERVE(scene->allocator, work->keys, count));
    TRP_TRY(TRP_RESERVE(scene->allocator, work->spare_keys, count));
    uint64_t *keys = work->keys.items;
    uint32_t *items = numbers->items;
    for (size_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)key_of(scene, key, items[i], slots != NULL ? slots[items[i]] : items[i]) << 32 | items[i];
    }
    const uint64_t *sorted = trp_radix_sort(keys, work->spare_keys.items, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = (uint32_t)sorted[i];
    }
    work->counters.sorted += count;
    return TRP_OK;
}

trp_result trp_order_members(const trp_snapshot *scene, trp_layer_state *layer, bool ascending, trp_workspace *work,
                             trp_indices *members) {
    const bool needed[KEY_COUNT] = {
        [BY_NUMBER] = !ascending,
        [BY_BIRTH_LOW] = layer->shuffled,
        [BY_BIRTH_HIGH] = layer->shuffled && layer->latest_birth > UINT32_MAX,
        [BY_Y] = layer->desc.y_sorted,
        [BY_DEPTH] = layer->uses_depth,
    };
    layer->shuffle_cost += layer->shuffled ? members->count : 0;
    for (sort_key key = 0; key < KEY_COUNT && members->count > 1; key++) {
        TRP_TRY(needed[key] ? sort_by(scene, key, layer->members.items, work, members) : TRP_OK);
    }
    return TRP_OK;
}

trp_result trp_order_slots(const trp_snapshot *scene, trp_workspace *work, trp_indices *slots) {
    TRP_TRY(sort_by(scene, BY_BIRTH_LOW, NULL, work, slots));
    return sort_by(scene, BY_BIRTH_HIGH, NULL, work, slots);
}

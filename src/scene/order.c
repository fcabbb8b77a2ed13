#include "scene/order.h"

#include "base/error.h"

/// From least significant to most.
typedef enum sort_key { BY_NUMBER, BY_BIRTH_LOW, BY_BIRTH_HIGH, BY_Y, BY_DEPTH, KEY_COUNT } sort_key;

static inline uint32_t key_of(const trp_snapshot *scene, trp_key_columns columns, sort_key key, uint32_t number,
                              uint32_t slot) {
    switch (key) {
    case BY_BIRTH_LOW:
        return (uint32_t)scene->births[slot];
    case BY_BIRTH_HIGH:
        return (uint32_t)(scene->births[slot] >> 32);
    case BY_Y:
        return trp_y_key(columns, slot);
    case BY_DEPTH:
        return trp_radix_key(scene->ranks[slot].depth);
    default:
        return number;
    }
}

static trp_result reserve_keys(const trp_snapshot *scene, trp_workspace *work, size_t count) {
    TRP_TRY(TRP_RESERVE(scene->allocator, work->keys, count));
    return TRP_RESERVE(scene->allocator, work->spare_keys, count);
}

// The numbers are members of a layer, or with none are slots.
static trp_result sort_by(const trp_snapshot *scene, sort_key key, const trp_layer_state *layer, trp_workspace *work,
                          trp_indices *numbers) {
    const size_t count = numbers->count;
    TRP_TRY(reserve_keys(scene, work, count));
    const uint32_t *slots = layer != NULL ? layer->members.items : NULL;
    const trp_key_columns columns = layer != NULL ? trp_key_columns_of(scene, layer) : (trp_key_columns){0};
    uint64_t *keys = work->keys.items;
    uint32_t *items = numbers->items;
    const bool is_plain_y = key == BY_Y && slots != NULL && columns.moving == NULL;
    for (size_t i = 0; is_plain_y && i < count; i++) {
        keys[i] = (uint64_t)trp_radix_key(columns.positions[slots[items[i]]].y) << 32 | items[i];
    }
    for (size_t i = 0; !is_plain_y && i < count; i++) {
        keys[i] = (uint64_t)key_of(scene, columns, key, items[i], slots != NULL ? slots[items[i]] : items[i]) << 32 |
                  items[i];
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
        [BY_Y] = trp_sorts_by_y(scene, layer),
        [BY_DEPTH] = layer->uses_depth,
    };
    layer->shuffle_cost += layer->shuffled ? members->count : 0;
    for (sort_key key = 0; key < KEY_COUNT && members->count > 1; key++) {
        TRP_TRY(needed[key] ? sort_by(scene, key, layer, work, members) : TRP_OK);
    }
    return TRP_OK;
}

trp_result trp_order_slots(const trp_snapshot *scene, trp_workspace *work, trp_indices *slots) {
    bool ascending = true;
    for (size_t i = 1; i < slots->count && ascending; i++) {
        ascending = scene->births[slots->items[i - 1]] <= scene->births[slots->items[i]];
    }
    TRP_TRY(ascending ? TRP_OK : sort_by(scene, BY_BIRTH_LOW, NULL, work, slots));
    return ascending ? TRP_OK : sort_by(scene, BY_BIRTH_HIGH, NULL, work, slots);
}

trp_result trp_order_siblings(const trp_snapshot *scene, trp_workspace *work, trp_indices *slots) {
    TRP_TRY(trp_order_slots(scene, work, slots));
    return sort_by(scene, BY_DEPTH, NULL, work, slots);
}

static bool are_in_order(const trp_endings *endings) {
    bool ascending = true;
    for (size_t i = 1; i < endings->count && ascending; i++) {
        ascending = endings->items[i - 1].ticks <= endings->items[i].ticks;
    }
    return ascending;
}

trp_result trp_order_endings(const trp_snapshot *scene, trp_workspace *work) {
    const size_t count = work->endings.count;
    for (int shift = 0; shift < 64 && !are_in_order(&work->endings); shift += 32) {
        TRP_TRY(reserve_keys(scene, work, count));
        TRP_TRY(TRP_RESERVE(scene->allocator, work->spare_endings, count));
        const trp_endings unsorted = work->endings;
        for (size_t i = 0; i < count; i++) {
            work->keys.items[i] = unsorted.items[i].ticks >> shift << 32 | i;
        }
        const uint64_t *sorted = trp_radix_sort(work->keys.items, work->spare_keys.items, count);
        work->endings = work->spare_endings;
        work->spare_endings = unsorted;
        for (size_t i = 0; i < count; i++) {
            work->endings.items[i] = unsorted.items[(uint32_t)sorted[i]];
        }
        work->endings.count = count;
    }
    return TRP_OK;
}

// Draw order: layer, then depth, then y in a y-sorted layer, then creation.
#ifndef TRP_ORDER_H
#define TRP_ORDER_H

#include "scene/scene.h"

typedef TRP_ARRAY(uint32_t) trp_slots;

/// Room that sorting keeps from frame to frame. All zero is empty.
typedef struct trp_sorter {
    TRP_ARRAY(uint64_t) items, spare;
    TRP_ARRAY(uint32_t) layer_places;
} trp_sorter;

/// Puts slots in order of creation.
trp_result trp_order_by_birth(const trp_scene *scene, trp_sorter *sorter, trp_slots *slots);

/// Takes slots from order of creation to draw order.
trp_result trp_order_sort(const trp_scene *scene, trp_sorter *sorter, trp_slots *slots);

void trp_sorter_free(trp_sorter *sorter, const trp_allocator *allocator);

#endif

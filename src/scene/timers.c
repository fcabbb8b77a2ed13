#include "scene/timers.h"

// A turn of the wheel takes about 17 seconds. A timer for a later turn is passed over once in each.
enum { SPOKES = 4096, SPOKE_BITS = 12 };

trp_result trp_timers_start(trp_scene *scene, uint16_t index) {
    trp_layer_state *layer = &scene->layers.items[index];
    TRP_TRY(trp_store_require(&scene->store, scene->allocator, TRP_COLUMN_TIMERS));
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->timed_layers, scene->timed_layers.count + 1));
    TRP_TRY(trp_bitset_reserve(&layer->travellers, scene->allocator, layer->members.capacity));
    TRP_TRY(trp_resize(scene->allocator, &layer->time.wheel, SPOKES, sizeof *layer->time.wheel));
    memset(layer->time.wheel, 0xff, SPOKES * sizeof *layer->time.wheel);
    layer->time.epoch = scene->clock.ticks;
    scene->timed_layers.items[scene->timed_layers.count++] = index;
    return TRP_OK;
}

// Each spoke is a ring of timers, in the order in which they were set.
void trp_timer_set(trp_scene *scene, uint32_t slot, uint64_t due) {
    uint32_t *wheel = trp_scene_layer_of(scene, slot)->time.wheel;
    trp_timer *timers = scene->store.timers;
    trp_timer *timer = &timers[slot];
    if (timer->due != TRP_NEVER) {
        uint32_t *first = &wheel[(timer->due >> SPOKE_BITS) % SPOKES];
        timers[timer->previous].next = timer->next;
        timers[timer->next].previous = timer->previous;
        *first = *first != slot ? *first : timer->next != slot ? timer->next : TRP_NONE;
    }
    timer->due = due;
    if (due != TRP_NEVER) {
        uint32_t *first = &wheel[(due >> SPOKE_BITS) % SPOKES];
        if (*first == TRP_NONE) {
            *first = timer->previous = slot;
        }
        const uint32_t next = *first;
        const uint32_t last = timers[next].previous;
        timer->next = next;
        timer->previous = last;
        timers[last].next = timers[next].previous = slot;
    }
}

trp_result trp_timers_list_due(const trp_scene *scene, const trp_layer_state *layer, uint64_t age, trp_indices *slots) {
    const trp_timer *timers = scene->store.timers;
    const uint64_t present = layer->time.age >> SPOKE_BITS;
    for (uint64_t spoke = present; spoke <= age >> SPOKE_BITS && spoke < present + SPOKES; spoke++) {
        const uint32_t first = layer->time.wheel[spoke % SPOKES];
        for (uint32_t slot = first; slot != TRP_NONE;
             slot = timers[slot].next != first ? timers[slot].next : TRP_NONE) {
            if (timers[slot].due <= age) {
                TRP_TRY(TRP_RESERVE(scene->allocator, *slots, slots->count + 1));
                slots->items[slots->count++] = slot;
            }
        }
    }
    return TRP_OK;
}

void trp_timers_compact(trp_scene *scene, const uint32_t *moves) {
    for (size_t i = 0; i < scene->timed_layers.count; i++) {
        uint32_t *wheel = scene->layers.items[scene->timed_layers.items[i]].time.wheel;
        for (size_t spoke = 0; spoke < SPOKES; spoke++) {
            wheel[spoke] = trp_moved(moves, wheel[spoke]);
        }
    }
    for (uint32_t slot = 0; scene->store.timers != NULL && slot < scene->store.slot_count; slot++) {
        trp_timer *timer = &scene->store.timers[slot];
        if (timer->due != TRP_NEVER) {
            timer->previous = moves[timer->previous];
            timer->next = moves[timer->next];
        }
    }
}

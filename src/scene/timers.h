// When an advance must next look at each actor whose lifetime, tween or wave will end: a timing wheel for each layer.
// Times are the layer's age, in ticks.
#ifndef TRP_TIMERS_H
#define TRP_TIMERS_H

#include "scene/scene.h"
#include <troupe/motion.h>

/// The nearest whole number of ticks, for seconds that are finite and not negative.
static inline uint64_t trp_ticks_of(double seconds) {
    return (uint64_t)(int64_t)(TRP_MIN(seconds, TRP_LONGEST_SECONDS) * 1e6 + 0.5);
}

trp_result trp_timers_start(trp_scene *scene, uint16_t index);

/// Starts a layer's clock, unless it runs. The calls below need that of the actor's layer.
static inline trp_result trp_timers_prepare(trp_scene *scene, uint16_t layer) {
    return scene->layers.items[layer].time.wheel != NULL ? TRP_OK : trp_timers_start(scene, layer);
}

/// Sets the actor's timer, or with TRP_NEVER stops it.
void trp_timer_set(trp_scene *scene, uint32_t slot, uint64_t due);

/// Has it go off by then. One that goes off early is only set again.
static inline void trp_timer_hasten(trp_scene *scene, uint32_t slot, uint64_t due) {
    if (due < scene->store.timers[slot].due) {
        trp_timer_set(scene, slot, due);
    }
}

/// Appends the slots of a layer's actors whose timers are due by a later age.
trp_result trp_timers_list_due(const trp_scene *scene, const trp_layer_state *layer, uint64_t age, trp_indices *slots);

/// Follows trp_store_compact().
void trp_timers_compact(trp_scene *scene, const uint32_t *moves);

#endif

#include "scene/reach.h"

#include "scene/disc.h"
#include "scene/kin.h"

// A family that is deeper than this is never culled, so that no edit takes a long walk.
enum { DEEPEST_MEASURED = 64 };

static float particles_reach(const trp_emitter *emitter, float radius) {
    const float reach = (emitter->flight + emitter->scale * radius) * TRP_MAX(emitter->trail_stretch, 1) +
                        emitter->fall + emitter->trail_reach;
    return reach < INFINITY ? reach : INFINITY;
}

void trp_reach_widen(trp_scene *scene, uint32_t slot) {
    const trp_store *store = &scene->store;
    trp_kin *kin = store->kin;
    trp_layer_state *layer = trp_scene_layer_of(scene, slot);
    const trp_streams streams = trp_scene_streams(scene);
    if (store->ranks[slot].emits) {
        const float reach =
            particles_reach(trp_scene_emitter(scene, slot), trp_reach(&streams, 0, layer->margin, slot));
        kin[slot].reach = TRP_MAX(kin[slot].reach, reach);
    }
    while (trp_parent_of(store, slot) != TRP_NONE) {
        const bool is_deep = kin[slot].depth > DEEPEST_MEASURED;
        const uint32_t ancestor = is_deep ? kin[slot].root : store->links[slot].parent;
        const float reach =
            is_deep ? INFINITY
                    : trp_child_distance(&streams, slot) + trp_posed_reach(&streams, kin, layer->margin, slot);
        if (reach <= kin[ancestor].reach) {
            return;
        }
        kin[ancestor].reach = reach;
        slot = ancestor;
    }
    trp_edit_log_add(&layer->bounds, store->ranks[slot].member);
}

void trp_reach_measure(trp_scene *scene, uint32_t top) {
    const trp_store *store = &scene->store;
    for (uint32_t node = top; node != TRP_NONE; node = trp_next_descendant(store, top, node)) {
        store->kin[node].reach = 0;
        trp_reach_widen(scene, node);
    }
}

void trp_reach_sync(trp_scene *scene) {
    const trp_store *store = &scene->store;
    const uint64_t version = scene->bindings.table.extent_version + scene->margin_version;
    for (uint32_t slot = 0; store->kin != NULL && version != scene->measured_version && slot < store->slot_count;
         slot++) {
        if (store->ranks[slot].expands && trp_parent_of(store, slot) == TRP_NONE) {
            trp_reach_measure(scene, slot);
        }
    }
    scene->measured_version = version;
}

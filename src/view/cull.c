#include "view/cull.h"

#include "view/reach.h"

// Below this many actors, testing each costs next to nothing.
enum { FEW_ACTORS = 4096 };

static bool is_shown(const trp_store *store, const trp_sight *sights, uint32_t slot) {
    return store->ranks[slot].visible && sights[store->ranks[slot].layer].shown;
}

// Written so that NaN, from an overflow, counts as in view.
static inline bool is_in_view(const trp_scene *scene, const trp_sight *sights, float largest_reach, uint32_t slot) {
    const trp_bounds *bounds = &sights[scene->store.ranks[slot].layer].bounds;
    const trp_vec2 at = scene->store.positions[slot];
    const float distance =
        TRP_MAX(TRP_MAX(bounds->left - at.x, at.x - bounds->right), TRP_MAX(bounds->top - at.y, at.y - bounds->bottom));
    return distance <= 0 || !(distance > largest_reach || distance > trp_reach(scene, slot));
}

trp_culling trp_cull_choose(const trp_scene *scene, const trp_shot *shot) {
    if (scene->store.handles.slot_count < FEW_ACTORS) {
        return TRP_CULL_SCAN;
    }
    uint32_t shown = 0;
    uint32_t in_view = 0;
    for (uint32_t i = 0; i < TRP_SAMPLES; i++) {
        const uint32_t slot = trp_sample_slot(&scene->store, i);
        if (is_shown(&scene->store, shot->sights.items, slot)) {
            shown++;
            in_view += is_in_view(scene, shot->sights.items, trp_largest_reach(scene), slot);
        }
    }
    // This also holds where the sample met none that is shown, and there are then few to draw at all.
    if (in_view * 8 >= shown * 7) {
        return TRP_CULL_NONE;
    }
    return in_view * 8 < shown ? TRP_CULL_GRID : TRP_CULL_SCAN;
}

// `kept` may be `slots`.
static size_t filter(const trp_scene *scene, const trp_shot *shot, bool test, const uint32_t *slots, size_t count,
                     uint32_t *kept) {
    const trp_sight *sights = shot->sights.items;
    const float largest_reach = trp_largest_reach(scene);
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = slots[i];
        if (slot != TRP_NO_SLOT && is_shown(&scene->store, sights, slot) &&
            (!test || is_in_view(scene, sights, largest_reach, slot))) {
            kept[kept_count++] = slot;
        }
    }
    return kept_count;
}

trp_result trp_cull(trp_finder *finder, trp_scene *scene, const trp_shot *shot, trp_culling how, trp_slots *slots) {
    const trp_store *store = &scene->store;
    if (how != TRP_CULL_GRID) {
        TRP_TRY(TRP_RESERVE(scene->allocator, *slots, trp_handles_in_use(&store->handles)));
        slots->count =
            filter(scene, shot, how == TRP_CULL_SCAN, store->births.items, store->births.count, slots->items);
        return TRP_OK;
    }
    TRP_TRY(trp_grid_query(&finder->grid, scene, shot, slots));
    const size_t candidates = slots->count;
    slots->count = filter(scene, shot, true, slots->items, candidates, slots->items);
    // The cells round a view's edge always hold some more than it shows.
    finder->grid.wasted += candidates - TRP_MIN(candidates, 2 * slots->count + FEW_ACTORS);
    return trp_order_by_birth(scene, &finder->sorter, slots);
}

void trp_finder_free(trp_finder *finder, const trp_allocator *allocator) {
    trp_grid_free(&finder->grid, allocator);
    trp_sorter_free(&finder->sorter, allocator);
}

#include "scene/upkeep.h"

#include "scene/clippers.h"
#include "scene/emitters.h"
#include "scene/extras.h"
#include "scene/families.h"
#include "scene/motions.h"
#include "scene/order.h"
#include "scene/timers.h"

enum {
    FEW_SLOTS = 4096,
    FEW_RECORDS = 1 << 15,
    PATIENCE = 180, ///< Advances and draws. Waves of actors that come faster than this keep their room.
};

static void follow_moves(trp_indices *slots, const uint32_t *moves) {
    size_t kept = 0;
    for (size_t i = 0; i < slots->count; i++) {
        slots->items[kept] = moves[slots->items[i]];
        kept += slots->items[kept] != TRP_NONE;
    }
    slots->count = kept;
}

static void compact(trp_scene *scene, uint32_t *moves) {
    const trp_allocator *allocator = scene->allocator;
    trp_store_compact(&scene->store, allocator, moves);
    for (size_t i = 0; i < scene->layers.count; i++) {
        trp_layer_compact(&scene->layers.items[i], &scene->store, allocator, moves);
    }
    for (size_t i = 0; i < scene->finishes.count; i++) {
        scene->finishes.items[i].slot = moves[scene->finishes.items[i].slot];
    }
    trp_families_compact(scene, moves);
    trp_timers_compact(scene, moves);
    trp_emitters_compact(scene, moves);
    trp_motions_compact(scene);
    if (scene->store.extras != NULL) {
        trp_extras_repack(scene);
    }
    trp_clippers_sync(scene);
    if (scene->tiles != NULL) {
        scene->tile_calls->compact(scene, moves);
    }
    follow_moves(&scene->watched, moves);
    follow_moves(&scene->submitted.slots, moves);
    trp_bindings_widen_ranges(&scene->bindings, scene->store.slot_count);
    TRP_SHRINK(allocator, scene->finishes);
    TRP_SHRINK(allocator, scene->watched);
    TRP_SHRINK(allocator, scene->submitted.slots);
    TRP_SHRINK(allocator, scene->resolved);
    trp_tessellation_free(&scene->tessellation, allocator);
    trp_workspace_free(&scene->work, allocator);
    scene->events.has_surplus = true;
    scene->compactions++;
}

trp_result trp_upkeep_reclaim(trp_scene *scene) {
    const trp_store *store = &scene->store;
    trp_table_trim(&scene->waves, scene->allocator);
    trp_table_trim(&scene->origins, scene->allocator);
    if (scene->records.texels.count > FEW_RECORDS && scene->records.taken <= scene->records.texels.count / 2) {
        trp_extras_repack(scene);
    }
    const bool sparse = store->slot_count >= FEW_SLOTS && store->living <= store->slot_count / 4;
    scene->sparse_steps = sparse ? scene->sparse_steps + 1 : 0;
    if (scene->sparse_steps < PATIENCE) {
        return TRP_OK;
    }
    uint32_t *moves = trp_allocate(scene->allocator, store->slot_count, sizeof *moves);
    if (moves == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    compact(scene, moves);
    trp_free(scene->allocator, moves);
    return TRP_OK;
}

static trp_result unshuffle(trp_scene *scene, trp_layer_state *layer) {
    trp_indices *slots = &scene->work.found;
    TRP_TRY(TRP_RESERVE(scene->allocator, *slots, layer->living));
    slots->count = 0;
    for (size_t i = 0; i < layer->members.count; i++) {
        if (layer->members.items[i] != TRP_NONE) {
            slots->items[slots->count++] = layer->members.items[i];
        }
    }
    const trp_snapshot snapshot = trp_scene_snapshot(scene);
    TRP_TRY(trp_order_slots(&snapshot, &scene->work, slots));
    trp_layer_renumber(layer, &scene->store, slots->items);
    layer->shuffled = false;
    layer->shuffle_cost = 0;
    return TRP_OK;
}

trp_result trp_upkeep_unshuffle(trp_scene *scene) {
    for (size_t i = 0; i < scene->layers.count; i++) {
        trp_layer_state *layer = &scene->layers.items[i];
        // It has every list of the layer made again, and takes a sort of its own.
        TRP_TRY(layer->shuffle_cost > 2 * layer->members.count ? unshuffle(scene, layer) : TRP_OK);
    }
    return TRP_OK;
}

#include "scene/sync.h"

#include "cache/uploads.h"
#include "scene/clippers.h"
#include "scene/cursor.h"
#include "scene/families.h"
#include "scene/order.h"
#include "scene/rebind.h"
#include "scene/sources.h"
#include "scene/submitted.h"
#include "scene/trails.h"

static trp_result report_once(trp_scene *scene, trp_failure *failure, trp_event event) {
    if (failure != NULL && failure->reported_to != scene->serial) {
        TRP_TRY(trp_event_log_queue(&scene->events, scene->allocator, event, failure));
        failure->reported_to = scene->serial;
    }
    return TRP_OK;
}

static bool is_withdrawn(trp_binding *binding) {
    const bool superseded = binding->sheet != NULL && binding->definition != binding->sheet->definition;
    bool repainted = false;
    for (uint32_t i = 0; i < binding->lease_count; i++) {
        trp_lease *lease = &binding->leases[i];
        lease->first_pixels =
            lease->first_pixels != 0 || superseded ? lease->first_pixels : lease->entry->pixel_version;
        repainted |= lease->first_pixels != lease->entry->pixel_version;
    }
    return superseded && repainted;
}

static trp_result settle_binding(trp_scene *scene, trp_binding *binding) {
    const bool was_withdrawn = binding->withdrawn;
    binding->withdrawn = is_withdrawn(binding);
    bool changed = binding->withdrawn != was_withdrawn;
    for (uint32_t i = 0; i < binding->lease_count; i++) {
        const trp_entry *entry = binding->leases[i].entry;
        if (binding->leases[i].version != entry->version) {
            changed = true;
            // A ready entry's failure is a reload's, which no track shares.
            TRP_TRY(report_once(scene, entry->status == TRP_STATUS_READY ? entry->failure : NULL,
                                (trp_event){.kind = TRP_EVENT_SOURCE_FAILED, .count = 1}));
        }
    }
    for (trp_link *link = binding->tracks.first; changed && link != NULL; link = link->next) {
        TRP_TRY(trp_track_settle(&scene->bindings, TRP_OWNER(link, trp_track, link)));
    }
    for (uint32_t i = 0; i < binding->lease_count; i++) {
        binding->leases[i].version = binding->leases[i].entry->version;
    }
    return TRP_OK;
}

static trp_result review_actor(trp_scene *scene, uint32_t slot) {
    const trp_player *player = &scene->store.players[slot];
    if (player->once && trp_cursor_is_running(player) != (player->finish_place > 0)) {
        TRP_TRY(trp_cursor_reserve(scene, 1));
        trp_cursor_retime(scene, slot);
    }
    scene->may_be_waiting |= trp_cursor_waits(player);
    trp_track *newest = trp_source_newest(player);
    if (newest == NULL) {
        return TRP_OK;
    }
    if (newest->status == TRP_STATUS_READY && player->tracks[TRP_ROLE_WANTED] != NULL) {
        trp_source_request(scene, slot, newest);
    }
    if (newest->failure != NULL && !newest->reported) {
        TRP_TRY(report_once(scene, newest->failure, trp_scene_event(scene, TRP_EVENT_SOURCE_FAILED, slot)));
        newest->reported = true;
    }
    return TRP_OK;
}

static bool holds_unready_track(const trp_player *player) {
    bool unready = false;
    for (trp_role role = 0; role < TRP_ROLE_COUNT; role++) {
        unready |= player->tracks[role] != NULL && player->tracks[role]->status != TRP_STATUS_READY;
    }
    return unready;
}

// Actors join the waiting ones when they take a track that is not ready. These held theirs already.
static void find_lapsed(trp_scene *scene) {
    trp_slot_range range = {0};
    for (trp_link *link = scene->bindings.all.first; link != NULL; link = link->next) {
        trp_binding *binding = TRP_OWNER(link, trp_binding, link);
        range = binding->lapsed ? trp_slot_range_with(range, binding->range) : range;
        binding->lapsed = false;
    }
    for (uint32_t slot = range.first; slot < range.end; slot++) {
        if (holds_unready_track(&scene->store.players[slot])) {
            trp_bitset_add(&scene->store.waiting, slot);
        }
    }
    scene->work.counters.visited += range.end - range.first;
}

// Lists them in the workspace's `found`. A failure is told of the oldest actor that has it.
static trp_result list_waiting(trp_scene *scene) {
    const trp_bitset *waiting = &scene->store.waiting;
    trp_indices *found = &scene->work.found;
    found->count = 0;
    for (size_t slot = trp_bitset_next(waiting, 0); slot != TRP_NO_BIT; slot = trp_bitset_next(waiting, slot + 1)) {
        TRP_TRY(TRP_RESERVE(scene->allocator, *found, found->count + 1));
        found->items[found->count++] = (uint32_t)slot;
    }
    scene->work.counters.visited += found->count;
    const trp_snapshot snapshot = trp_scene_snapshot(scene);
    return scene->bindings.failed_tracks > 0 ? trp_order_slots(&snapshot, &scene->work, found) : TRP_OK;
}

static trp_result review_waiting(trp_scene *scene) {
    find_lapsed(scene);
    TRP_TRY(list_waiting(scene));
    scene->may_be_waiting = false;
    const trp_indices *found = &scene->work.found;
    for (size_t i = 0; i < found->count; i++) {
        TRP_TRY(review_actor(scene, found->items[i]));
        if (!holds_unready_track(&scene->store.players[found->items[i]])) {
            trp_bitset_remove(&scene->store.waiting, found->items[i]);
        }
    }
    if (trp_bitset_next(&scene->store.waiting, 0) == TRP_NO_BIT) {
        trp_bitset_clear(&scene->store.waiting);
    }
    scene->bindings.needs_review = false;
    return TRP_OK;
}

static trp_result catch_up(trp_scene *scene) {
    const bool replaced = trp_any_sheet_replaced(scene);
    if (replaced || scene->cache_version != scene->cache->version) {
        for (trp_link *link = scene->bindings.all.first; link != NULL; link = link->next) {
            TRP_TRY(settle_binding(scene, TRP_OWNER(link, trp_binding, link)));
        }
        scene->cache_version = scene->cache->version;
    }
    TRP_TRY(replaced ? trp_rebind_replaced(scene) : TRP_OK);
    TRP_TRY(scene->composites != NULL ? scene->sync_composites(scene) : TRP_OK);
    if (scene->tiles != NULL) {
        scene->tile_calls->follow_layers(scene);
    }
    TRP_TRY(scene->bindings.needs_review ? review_waiting(scene) : TRP_OK);
    TRP_TRY(trp_families_sync(scene));
    trp_clippers_sync(scene);
    return trp_trails_sync(scene);
}

trp_result trp_scene_sync(trp_scene *scene) {
    trp_submitted_trim(scene);
    const trp_result result = catch_up(scene);
    trp_bindings_sweep(&scene->bindings);
    return result;
}

static const trp_entry *first_loading(const trp_scene *scene) {
    for (trp_link *link = scene->bindings.all.first; link != NULL; link = link->next) {
        const trp_binding *binding = TRP_OWNER(link, trp_binding, link);
        for (uint32_t i = 0; i < binding->lease_count; i++) {
            if (binding->leases[i].entry->load != NULL) {
                return binding->leases[i].entry;
            }
        }
    }
    return NULL;
}

static trp_result first_failure(trp_scene *scene) {
    if (scene->bindings.failed_tracks == 0) {
        return TRP_OK;
    }
    TRP_TRY(list_waiting(scene));
    for (size_t i = 0; i < scene->work.found.count; i++) {
        const trp_track *newest = trp_source_newest(&scene->store.players[scene->work.found.items[i]]);
        if (newest != NULL && newest->failure != NULL) {
            return trp_failure_raise(newest->failure);
        }
    }
    return TRP_OK;
}

trp_result trp_scene_wait(trp_scene *scene, double seconds) {
    TRP_NEED(scene);
    double deadline = 0;
    TRP_TRY(trp_deadline_in(seconds, &deadline));
    // Rebinding may start loads.
    TRP_TRY(trp_scene_sync(scene));
    do {
        trp_uploads_flush(scene->cache);
    } while (first_loading(scene) != NULL && trp_uploads_await(scene->cache, deadline));
    TRP_TRY(trp_scene_sync(scene));
    const trp_entry *loading = first_loading(scene);
    if (loading != NULL) {
        return trp_fail_timeout(loading);
    }
    return first_failure(scene);
}

trp_progress trp_scene_progress(const trp_scene *scene) {
    trp_progress progress = {0};
    if (scene == NULL) {
        return progress;
    }
    // Bindings share entries, so the first pass clears each entry's tally and the second counts it once.
    for (size_t pass = 0; pass < 2; pass++) {
        for (trp_link *link = scene->bindings.all.first; link != NULL; link = link->next) {
            const trp_binding *binding = TRP_OWNER(link, trp_binding, link);
            for (uint32_t i = 0; i < binding->lease_count; i++) {
                trp_entry *entry = binding->leases[i].entry;
                if (pass == 1 && entry->tally == 0) {
                    trp_progress_add(&progress, entry);
                }
                entry->tally = pass;
            }
        }
    }
    return progress;
}

#include "scene/bindings.h"

#include "sheet/frames.h"
#include <string.h>

trp_frame_index trp_track_frame(const trp_track *track, uint32_t step) {
    return track->key.kind == TRP_TRACK_CLIP ? trp_track_clip(track)->frames[step] : track->key.index;
}

trp_entry *trp_track_entry(const trp_track *track, uint32_t step) {
    return track->binding->leases[trp_frames_image(track->binding->definition, trp_track_frame(track, step))].entry;
}

// Takes `failure` over.
static void set_status(trp_bindings *bindings, trp_track *track, trp_status status, trp_failure *failure) {
    const bool changed = status != track->status || failure != track->failure;
    bindings->needs_review |=
        changed && (track->holds[TRP_ROLE_WANTED] + track->holds[TRP_ROLE_CLIP] > 0 || failure != NULL);
    track->binding->lapsed |= track->status == TRP_STATUS_READY && changed && trp_track_is_held(track);
    bindings->failed_tracks += (size_t)(failure != NULL) - (size_t)(track->failure != NULL);
    trp_failure_release(trp_bindings_allocator(bindings), track->failure);
    track->reported = track->reported && !changed;
    track->status = status;
    track->failure = failure;
    track->delays = status == TRP_STATUS_PENDING && bindings->table.cache->queue.mode != TRP_LOADING_INLINE;
    const bool empty = status != TRP_STATUS_READY || track->binding->withdrawn;
    for (uint32_t step = 0; empty && step < track->step_count; step++) {
        trp_frame_table_empty(&bindings->table, track->first_frame + step);
    }
}

// Fails the track with this thread's message. The same cause again keeps the old failure, so it is reported once.
static trp_result fail_frame(trp_bindings *bindings, trp_track *track, trp_result cause) {
    if (track->failure != NULL && strcmp(track->failure->message, trp_error_message()) == 0) {
        return TRP_OK;
    }
    trp_failure *failure = trp_failure_capture(trp_bindings_allocator(bindings), cause);
    if (failure == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    set_status(bindings, track, TRP_STATUS_FAILED, failure);
    return TRP_OK;
}

float trp_bindings_unit(const trp_bindings *bindings, const trp_sheet_desc *sheet, const trp_frame_desc *frame) {
    const bool both_set = bindings->pixels_per_unit > 0 && sheet->pixels_per_unit > 0;
    return (both_set ? bindings->pixels_per_unit / sheet->pixels_per_unit : 1) / trp_frame_resolution(sheet, frame);
}

static trp_result fill_frames(trp_bindings *bindings, trp_track *track) {
    const trp_definition *definition = track->binding->definition;
    for (uint32_t step = 0; step < track->step_count; step++) {
        trp_entry *entry = trp_track_entry(track, step);
        trp_frame_desc frame;
        const trp_result located =
            trp_frames_locate(definition, trp_track_frame(track, step), entry->desc.url, entry->bitmap.size, &frame);
        if (located != TRP_OK) {
            return fail_frame(bindings, track, located);
        }
        const float unit = trp_bindings_unit(bindings, &definition->desc, &frame);
        TRP_TRY(trp_frame_table_fill(&bindings->table, track->first_frame + step, entry, &frame,
                                     track->timeline != NULL ? track->timeline->starts[step] : 0, unit));
        bindings->features |= (step > 0 ? TRP_FEATURE_ANIMATED : 0) | (unit != 1 ? TRP_FEATURE_RESCALED : 0) |
                              (frame.turn != TRP_TURN_NONE ? TRP_FEATURE_TURNED : 0) |
                              (entry->bitmap.levels > 1 ? TRP_FEATURE_MIPMAPPED : 0) |
                              (entry->region->page->foreign != 0 ? TRP_FEATURE_FOREIGN : 0);
        bindings->clips_span_pages |= entry->region->page != trp_track_entry(track, 0)->region->page;
    }
    bindings->features |= track->timeline != NULL && track->timeline->uneven ? TRP_FEATURE_UNEVEN : 0;
    if (track->step_count > 0) {
        trp_frame_table_measure(&bindings->table, track->first_frame, track->step_count);
    }
    set_status(bindings, track, TRP_STATUS_READY, NULL);
    return TRP_OK;
}

trp_result trp_track_settle(trp_bindings *bindings, trp_track *track) {
    if (track->binding->withdrawn) {
        set_status(bindings, track, TRP_STATUS_READY, NULL);
        return TRP_OK;
    }
    bool pending = false;
    for (uint32_t step = 0; step < track->step_count; step++) {
        const trp_entry *entry = trp_track_entry(track, step);
        if (entry->status == TRP_STATUS_FAILED) {
            set_status(bindings, track, TRP_STATUS_FAILED, trp_failure_retain(entry->failure));
            return TRP_OK;
        }
        pending |= entry->status == TRP_STATUS_PENDING;
    }
    if (!pending) {
        return fill_frames(bindings, track);
    }
    set_status(bindings, track, TRP_STATUS_PENDING, NULL);
    return TRP_OK;
}

static trp_track **recent_track(trp_binding *binding, trp_track_key key) {
    return &binding->recent[(key.index + 3 * (uint32_t)key.kind) % TRP_RECENT_TRACKS];
}

void trp_track_destroy(trp_bindings *bindings, trp_track *track) {
    *recent_track(track->binding, track->key) = NULL;
    bindings->white = track != bindings->white ? bindings->white : NULL;
    const trp_allocator *allocator = trp_bindings_allocator(bindings);
    if (track->first_frame != TRP_EMPTY_FRAME) {
        trp_frame_table_give_back_run(&bindings->table, track->first_frame, track->step_count);
    }
    if (track->idle) {
        trp_list_remove(&bindings->idle_tracks, &track->idle_link);
    }
    bindings->destroyed_tracks++;
    bindings->failed_tracks -= track->failure != NULL;
    trp_failure_release(allocator, track->failure);
    trp_list_remove(&track->binding->tracks, &track->link);
    trp_map_remove(&track->binding->by_key, &track->node);
    trp_free(allocator, track);
}

static void leave_to_sweep(trp_bindings *bindings, trp_track *track) {
    if (!track->idle) {
        track->idle = true;
        trp_list_append(&bindings->idle_tracks, &track->idle_link);
    }
}

static trp_result lay_out(trp_bindings *bindings, trp_track *track) {
    if (track->key.kind == TRP_TRACK_CLIP) {
        track->timeline = &track->binding->definition->timelines[track->key.index];
    }
    if (track->key.kind != TRP_TRACK_SHEET) {
        track->step_count = track->timeline != NULL ? track->timeline->step_count : 1;
        TRP_TRY(trp_frame_table_take_run(&bindings->table, track->step_count, &track->first_frame));
    }
    return trp_track_settle(bindings, track);
}

static trp_result find_or_make(trp_bindings *bindings, trp_binding *binding, trp_track_key key, trp_track **track) {
    trp_map_node *node = trp_map_find(&binding->by_key, (trp_bytes){&key, sizeof key});
    if (node != NULL) {
        *track = TRP_OWNER(node, trp_track, node);
        return TRP_OK;
    }
    const trp_allocator *allocator = trp_bindings_allocator(bindings);
    trp_track *made = TRP_NEW(allocator, trp_track);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *made = (trp_track){.key = key, .binding = binding};
    if (trp_map_insert(&binding->by_key, allocator, &made->node, (trp_bytes){&made->key, sizeof key}) != TRP_OK) {
        trp_free(allocator, made);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_list_append(&binding->tracks, &made->link);
    const trp_result result = lay_out(bindings, made);
    if (result != TRP_OK) {
        trp_track_destroy(bindings, made);
        return result;
    }
    leave_to_sweep(bindings, made);
    *track = made;
    return TRP_OK;
}

trp_result trp_track_find(trp_bindings *bindings, trp_binding *binding, trp_track_key key, trp_track **track) {
    trp_track **recent = recent_track(binding, key);
    if (*recent == NULL || (*recent)->key.kind != key.kind || (*recent)->key.index != key.index) {
        TRP_TRY(find_or_make(bindings, binding, key, recent));
    }
    *track = *recent;
    return TRP_OK;
}

// Whether one of the actor's roles before `end` has a track of the binding.
static TRP_INLINE bool uses_binding(const trp_player *player, const trp_binding *binding, trp_role end) {
    bool uses = false;
    for (trp_role role = 0; role < end; role++) {
        uses |= player->tracks[role] != NULL && player->tracks[role]->binding == binding;
    }
    return uses;
}

// The slots rise. `is_first` and `is_last` are said of an actor's holds on the track's binding.
static TRP_INLINE void take_holds(trp_store *store, const uint32_t *slots, size_t count, trp_role role,
                                  trp_track *track, bool is_first) {
    trp_binding *binding = track->binding;
    track->holds[role] += count;
    if (is_first) {
        binding->users += count;
        binding->range = trp_slot_range_with(binding->range, (trp_slot_range){slots[0], slots[count - 1] + 1});
    }
    for (size_t i = 0; track->status != TRP_STATUS_READY && i < count; i++) {
        trp_bitset_add(&store->waiting, slots[i]);
    }
}

static TRP_INLINE void drop_hold(trp_bindings *bindings, trp_role role, trp_track *track, bool is_last) {
    if (--track->holds[role] == 0) {
        leave_to_sweep(bindings, track);
    }
    if (is_last) {
        trp_binding_leave(bindings, track->binding, 1);
    }
}

void trp_track_assign(trp_bindings *bindings, trp_store *store, uint32_t slot, trp_role role, trp_track *track) {
    trp_player *player = &store->players[slot];
    trp_track *old = player->tracks[role];
    if (track == old) {
        return;
    }
    if (track != NULL) {
        take_holds(store, &slot, 1, role, track, !uses_binding(player, track->binding, TRP_ROLE_COUNT));
    }
    player->tracks[role] = track;
    if (old != NULL) {
        drop_hold(bindings, role, old, !uses_binding(player, old->binding, TRP_ROLE_COUNT));
    }
}

void trp_tracks_share(trp_store *store, const uint32_t *slots, size_t count) {
    const trp_player *player = &store->players[slots[0]];
    for (trp_role role = 0; role < TRP_ROLE_COUNT; role++) {
        trp_track *track = player->tracks[role];
        if (track != NULL) {
            take_holds(store, slots, count, role, track, !uses_binding(player, track->binding, role));
        }
    }
}

void trp_tracks_release(trp_bindings *bindings, const trp_player *player) {
    for (trp_role role = 0; role < TRP_ROLE_COUNT; role++) {
        trp_track *track = player->tracks[role];
        if (track != NULL) {
            drop_hold(bindings, role, track, !uses_binding(player, track->binding, role));
        }
    }
}

#include "scene/rebind.h"

#include "scene/cursor.h"
#include "scene/holds.h"
#include "scene/playback.h"
#include "scene/sources.h"
#include "sheet/clips.h"
#include "sheet/frames.h"

trp_result trp_report_vanished(trp_scene *scene, uint32_t slot, trp_result cause) {
    trp_failure *failure = trp_failure_capture(scene->allocator, cause);
    if (failure == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_result result = trp_event_log_queue(&scene->events, scene->allocator,
                                                  trp_scene_event(scene, TRP_EVENT_NAME_VANISHED, slot), failure);
    trp_failure_release(scene->allocator, failure);
    return result;
}

// A name that repeats keeps its place among its namesakes only while it keeps its index.
static bool keeps_its_index(const char *name, const char *name_now) {
    return name == NULL || name[0] == '\0' || (name_now != NULL && strcmp(name, name_now) == 0);
}

trp_result trp_find_same_frame(const trp_definition *old, const trp_sheet *sheet, trp_frame_index *frame) {
    const char *name = trp_frames_name(old, *frame);
    const trp_definition *now = sheet->definition;
    const trp_result result = keeps_its_index(name, trp_frames_name(now, *frame))
                                  ? trp_frames_check_index(now, *frame)
                                  : trp_definition_find_frame(now, name, frame);
    return result == TRP_OK ? TRP_OK : trp_error_at(result, trp_definition_label(now));
}

static trp_result rebind_source(trp_scene *scene, uint32_t slot) {
    const trp_player *player = &scene->store.players[slot];
    const trp_track *old = trp_source_newest(player);
    const uint32_t step = old->timeline != NULL ? trp_timeline_step(old->timeline, trp_cursor_phase(scene, slot)) : 0;
    trp_source source = {.sheet = old->binding->sheet, .index = trp_track_frame(old, step)};
    trp_track *track = NULL;
    trp_result result = trp_find_same_frame(old->binding->definition, source.sheet, &source.index);
    result = result == TRP_OK ? trp_source_resolve(scene, &source, &track) : result;
    if (result != TRP_OK) {
        return result == TRP_ERROR_FRAME_BOUNDS ? trp_report_vanished(scene, slot, result) : result;
    }
    trp_source_request(scene, slot, track);
    return TRP_OK;
}

static trp_result find_same_clip(trp_scene *scene, const trp_track *old, trp_track **clip) {
    trp_sheet *sheet = old->binding->sheet;
    const trp_sheet_desc *now = &sheet->definition->desc;
    const trp_clip_index index = old->key.index;
    const char *name = trp_track_clip(old)->name;
    const bool same_index = keeps_its_index(name, index < now->clip_count ? now->clips[index].name : NULL);
    return trp_playback_resolve(scene, sheet, &(trp_play_desc){.clip = same_index ? NULL : name, .index = index}, clip);
}

static void switch_clip(trp_scene *scene, uint32_t slot, trp_track *clip) {
    trp_player *player = &scene->store.players[slot];
    const bool old_once = trp_track_clip(trp_cursor_clip(player))->once;
    // Looping follows the file, unless the caller had overridden it.
    player->once = player->once == old_once ? trp_track_clip(clip)->once : player->once;
    if (!player->overridden) {
        trp_source_request(scene, slot, clip);
    }
    trp_track_assign(&scene->bindings, &scene->store, slot, TRP_ROLE_CLIP, clip);
    trp_cursor_retime(scene, slot);
}

// Sets `keeps_picture` if the clip that is showing has vanished.
static trp_result rebind_clip(trp_scene *scene, uint32_t slot, bool *keeps_picture) {
    const trp_player *player = &scene->store.players[slot];
    const trp_track *old = player->tracks[TRP_ROLE_CLIP];
    trp_track *sheet_track = NULL;
    TRP_TRY(trp_cursor_reserve(scene, 1));
    TRP_TRY(trp_playback_sheet_track(scene, old->binding->sheet, &sheet_track));
    if (old->timeline != NULL) {
        trp_track *clip = NULL;
        const trp_result result = find_same_clip(scene, old, &clip);
        if (result == TRP_OK) {
            switch_clip(scene, slot, clip);
            return TRP_OK;
        }
        TRP_TRY(result == TRP_ERROR_CLIP_INVALID ? trp_report_vanished(scene, slot, result) : result);
        *keeps_picture = !player->overridden;
    }
    trp_playback_remove(scene, slot, sheet_track);
    return TRP_OK;
}

static trp_result rebind_actor(trp_scene *scene, uint32_t slot) {
    const trp_player *player = &scene->store.players[slot];
    bool keeps_picture = false;
    if (trp_track_is_outdated(player->tracks[TRP_ROLE_CLIP])) {
        TRP_TRY(rebind_clip(scene, slot, &keeps_picture));
    }
    return !keeps_picture && trp_track_is_outdated(trp_source_newest(player)) ? rebind_source(scene, slot) : TRP_OK;
}

bool trp_any_sheet_replaced(const trp_scene *scene) {
    bool any = false;
    for (trp_link *link = scene->bindings.of_sheets.first; link != NULL; link = link->next) {
        const trp_binding *binding = TRP_OWNER(link, trp_binding, sheet_link);
        any |= binding->sheet_version != binding->sheet->version;
    }
    return any;
}

static bool holds_outdated_track(const trp_player *player) {
    return trp_track_is_outdated(player->tracks[TRP_ROLE_CLIP]) || trp_track_is_outdated(trp_source_newest(player));
}

trp_result trp_rebind_replaced(trp_scene *scene) {
    TRP_TRY(trp_holds_follow_sheets(&scene->bindings));
    trp_slot_range range = {0};
    for (trp_link *link = scene->bindings.of_sheets.first; link != NULL; link = link->next) {
        const trp_binding *binding = TRP_OWNER(link, trp_binding, sheet_link);
        range = trp_binding_is_outdated(binding) ? trp_slot_range_with(range, binding->range) : range;
    }
    TRP_TRY(trp_scene_find_players(scene, range, holds_outdated_track));
    for (size_t i = 0; i < scene->work.found.count; i++) {
        TRP_TRY(rebind_actor(scene, scene->work.found.items[i]));
    }
    for (trp_link *link = scene->bindings.of_sheets.first; link != NULL; link = link->next) {
        trp_binding *binding = TRP_OWNER(link, trp_binding, sheet_link);
        binding->sheet_version = binding->sheet->version;
    }
    return TRP_OK;
}

#include "scene/playback.h"

#include "scene/cursor.h"
#include "scene/lists.h"
#include "scene/sources.h"
#include "sheet/clips.h"
#include <math.h>

static trp_sheet *sheet_of(const trp_player *player) {
    const trp_track *source = trp_source_newest(player);
    const trp_track *clip = player->tracks[TRP_ROLE_CLIP];
    if (!player->sheet_given && source != NULL && source->binding->sheet != NULL) {
        return source->binding->sheet;
    }
    return clip != NULL ? clip->binding->sheet : NULL;
}

trp_result trp_playback_resolve(trp_scene *scene, trp_sheet *sheet, const trp_play_desc *desc, trp_track **clip) {
    if (sheet == NULL) {
        return TRP_FAIL(TRP_ERROR_CLIP_INVALID, "the actor has no sheet to find the clip \"%.200s\" in",
                        desc->clip != NULL ? desc->clip : "");
    }
    trp_clip_index index = desc->index;
    if (desc->clip != NULL) {
        TRP_TRY(trp_sheet_find_clip(sheet, desc->clip, &index));
    } else if (index >= sheet->definition->desc.clip_count) {
        trp_error_set(TRP_ERROR_CLIP_INVALID, "there is no clip %u; it has %u", index,
                      sheet->definition->desc.clip_count);
        trp_error_at(TRP_ERROR_CLIP_INVALID, trp_definition_label(sheet->definition));
        return TRP_ERROR_CLIP_INVALID;
    }
    trp_binding *binding = NULL;
    TRP_TRY(trp_bind_sheet(&scene->bindings, sheet, &binding));
    return trp_track_find(&scene->bindings, binding, (trp_track_key){TRP_TRACK_CLIP, index}, clip);
}

trp_result trp_playback_sheet_track(trp_scene *scene, trp_sheet *sheet, trp_track **track) {
    trp_binding *binding = NULL;
    TRP_TRY(trp_bind_sheet(&scene->bindings, sheet, &binding));
    return trp_track_find(&scene->bindings, binding, (trp_track_key){.kind = TRP_TRACK_SHEET}, track);
}

// Shows the actor's clip at a phase, in place of any source set by hand.
static void jump(trp_scene *scene, uint32_t slot, trp_play_state state, uint64_t phase, bool fresh) {
    trp_player *player = &scene->store.players[slot];
    trp_source_request(scene, slot, player->tracks[TRP_ROLE_CLIP]);
    player->state = state & 3U;
    player->overridden = false;
    player->fresh = fresh;
    player->started_at = scene->advances & ((1U << TRP_ADVANCE_BITS) - 1);
    trp_cursor_place(scene, slot, phase);
}

void trp_playback_start(trp_scene *scene, uint32_t slot, trp_track *clip, const trp_play_desc *desc) {
    trp_player *player = &scene->store.players[slot];
    const bool keep_phase = desc->keep_phase && trp_cursor_clip(player) != NULL;
    trp_track_assign(&scene->bindings, player, TRP_ROLE_CLIP, clip);
    player->once =
        desc->looping == TRP_LOOPING_AS_DEFINED ? trp_track_clip(clip)->once : desc->looping == TRP_LOOPING_ONCE;
    const uint64_t phase = keep_phase ? trp_cursor_phase(scene, slot) : trp_cursor_phase_at(player, desc->offset);
    jump(scene, slot, TRP_PLAY_PLAYING, phase, !keep_phase);
}

void trp_playback_remove(trp_scene *scene, uint32_t slot, trp_track *sheet_track) {
    trp_player *player = &scene->store.players[slot];
    trp_track_assign(&scene->bindings, player, TRP_ROLE_CLIP, sheet_track);
    player->state = TRP_PLAY_STOPPED;
    player->overridden = false;
    trp_cursor_retime(scene, slot);
}

// The first pass over a list finds every track, and the second, which cannot fail, plays them.
static trp_result play_pass(trp_scene *scene, trp_actor_list list, const trp_play_desc *desc, bool apply) {
    trp_track *clip = NULL;
    for (size_t i = 0; i < list.count; i++) {
        const uint32_t slot = trp_list_slot(list, i);
        trp_player *player = &scene->store.players[slot];
        trp_sheet *sheet = desc->sheet != NULL ? desc->sheet : sheet_of(player);
        if (clip == NULL || clip->binding->sheet != sheet) {
            const trp_result result = trp_playback_resolve(scene, sheet, desc, &clip);
            if (result != TRP_OK) {
                return trp_fail_at_item(result, i, list.count);
            }
        }
        const bool under_way = player->state == TRP_PLAY_PLAYING || player->state == TRP_PLAY_PAUSED;
        if (apply && (desc->restart || !under_way || player->tracks[TRP_ROLE_CLIP] != clip)) {
            trp_playback_start(scene, slot, clip, desc);
        }
        player->sheet_given = player->sheet_given || (apply && desc->sheet != NULL);
    }
    return TRP_OK;
}

static bool plays_replaced_sheet(const trp_scene *scene, trp_actor_list list) {
    bool replaced = false;
    for (size_t i = 0; i < list.count && !replaced; i++) {
        replaced = trp_track_is_outdated(scene->store.players[trp_list_slot(list, i)].tracks[TRP_ROLE_CLIP]);
    }
    return replaced;
}

trp_result trp_actors_play(trp_scene *scene, trp_actor_list list, const trp_play_desc *desc) {
    TRP_TRY(trp_list_check(scene, list));
    TRP_NEED(desc);
    if (!isfinite(desc->offset) || (unsigned)desc->looping > TRP_LOOPING_ONCE) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the offset must be finite, and looping a trp_looping");
    }
    // What is playing can only be compared with the clip once both are of the sheet's present definition.
    TRP_TRY(plays_replaced_sheet(scene, list) ? trp_scene_sync(scene) : TRP_OK);
    TRP_TRY(trp_cursor_reserve(scene, list.count));
    trp_result result = play_pass(scene, list, desc, false);
    if (result == TRP_OK) {
        result = play_pass(scene, list, desc, true);
    }
    trp_bindings_sweep(&scene->bindings);
    return result;
}

trp_result trp_actor_play_with(trp_scene *scene, trp_actor actor, const trp_play_desc *desc) {
    return trp_actors_play(scene, (trp_actor_list){&actor, 1}, desc);
}

trp_result trp_actor_play(trp_scene *scene, trp_actor actor, const char *clip) {
    TRP_NEED(clip);
    return trp_actor_play_with(scene, actor, &(trp_play_desc){.clip = clip});
}

// Finds an actor, and makes room for a change to its cursor.
static trp_result begin_change(trp_scene *scene, trp_actor actor, uint32_t *slot, trp_player **player) {
    TRP_TRY(trp_scene_find_actor(scene, actor, slot));
    *player = &scene->store.players[*slot];
    return trp_cursor_reserve(scene, 1);
}

// Restarts, stops or seeks, for a `state` of playing, stopped or paused. Seeking leaves a playing actor playing.
static trp_result move_cursor(trp_scene *scene, trp_actor actor, double seconds, trp_play_state state) {
    uint32_t slot = 0;
    trp_player *player = NULL;
    TRP_TRY(begin_change(scene, actor, &slot, &player));
    if (trp_cursor_clip(player) == NULL) {
        return state == TRP_PLAY_STOPPED ? TRP_OK : TRP_FAIL(TRP_ERROR_CLIP_INVALID, "the actor has no clip");
    }
    const bool goes_on = state == TRP_PLAY_PAUSED && player->state == TRP_PLAY_PLAYING;
    jump(scene, slot, goes_on ? TRP_PLAY_PLAYING : state, trp_cursor_phase_at(player, seconds),
         state == TRP_PLAY_PLAYING);
    trp_bindings_sweep(&scene->bindings);
    return TRP_OK;
}

trp_result trp_actor_restart(trp_scene *scene, trp_actor actor) {
    return move_cursor(scene, actor, 0, TRP_PLAY_PLAYING);
}

trp_result trp_actor_stop(trp_scene *scene, trp_actor actor) {
    return move_cursor(scene, actor, 0, TRP_PLAY_STOPPED);
}

trp_result trp_actor_seek(trp_scene *scene, trp_actor actor, double seconds) {
    if (!isfinite(seconds)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "cannot seek to %g seconds", seconds);
    }
    return move_cursor(scene, actor, seconds, TRP_PLAY_PAUSED);
}

static trp_result change_state(trp_scene *scene, trp_actor actor, trp_play_state from, trp_play_state to) {
    uint32_t slot = 0;
    trp_player *player = NULL;
    TRP_TRY(begin_change(scene, actor, &slot, &player));
    if (player->state == from) {
        player->state = to & 3U;
        trp_cursor_retime(scene, slot);
    }
    return TRP_OK;
}

trp_result trp_actor_pause(trp_scene *scene, trp_actor actor) {
    return change_state(scene, actor, TRP_PLAY_PLAYING, TRP_PLAY_PAUSED);
}

trp_result trp_actor_resume(trp_scene *scene, trp_actor actor) {
    return change_state(scene, actor, TRP_PLAY_PAUSED, TRP_PLAY_PLAYING);
}

trp_result trp_actor_set_speed(trp_scene *scene, trp_actor actor, float speed) {
    uint32_t slot = 0;
    trp_player *player = NULL;
    TRP_TRY(begin_change(scene, actor, &slot, &player));
    if (!isfinite(speed)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the speed is not finite");
    }
    if (speed != player->speed) {
        player->speed = speed;
        trp_cursor_retime(scene, slot);
    }
    return TRP_OK;
}

trp_result trp_actor_set_animation_enabled(trp_scene *scene, trp_actor actor, bool enabled) {
    uint32_t slot = 0;
    trp_player *player = NULL;
    TRP_TRY(begin_change(scene, actor, &slot, &player));
    if (player->disabled == enabled) {
        player->disabled = !enabled;
        trp_cursor_retime(scene, slot);
    }
    return TRP_OK;
}

trp_result trp_actor_remove_animation(trp_scene *scene, trp_actor actor) {
    uint32_t slot = 0;
    trp_player *player = NULL;
    TRP_TRY(begin_change(scene, actor, &slot, &player));
    const trp_track *clip = trp_cursor_clip(player);
    if (clip == NULL) {
        return TRP_OK;
    }
    trp_track *sheet_track = NULL;
    TRP_TRY(trp_track_find(&scene->bindings, clip->binding, (trp_track_key){.kind = TRP_TRACK_SHEET}, &sheet_track));
    trp_playback_remove(scene, slot, sheet_track);
    trp_bindings_sweep(&scene->bindings);
    return TRP_OK;
}

trp_result trp_actor_set_markers_enabled(trp_scene *scene, trp_actor actor, bool enabled) {
    uint32_t slot = 0;
    trp_player *player = NULL;
    TRP_TRY(begin_change(scene, actor, &slot, &player));
    if (!player->wants_markers) {
        // No advance has been visiting this actor to clear the flag.
        player->fresh = player->fresh && (player->started_at == scene->advances || trp_cursor_waits(player));
    }
    player->wants_markers = enabled;
    trp_cursor_watch(scene, slot);
    return TRP_OK;
}

trp_result trp_actor_get_playback(const trp_scene *scene, trp_actor actor, trp_playback_info *info) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    TRP_NEED(info);
    const trp_player *player = &scene->store.players[slot];
    const trp_track *clip = trp_cursor_clip(player);
    *info = (trp_playback_info){
        .state = (trp_play_state)player->state, .speed = player->speed, .enabled = !player->disabled};
    if (clip != NULL) {
        info->clip = trp_track_clip(clip)->name;
        info->index = clip->key.index;
        info->step = trp_timeline_step(clip->timeline, trp_cursor_phase(scene, slot));
        info->seconds = trp_cursor_seconds(scene, slot);
    }
    return TRP_OK;
}

// The public calls that control playback, on one actor or on many.
#include "scene/cursor.h"
#include "scene/lists.h"
#include "scene/playback.h"
#include "scene/sources.h"
#include "scene/sync.h"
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

// The first pass over a list finds every track, and the second, which cannot fail, plays them.
static trp_result play_pass(trp_scene *scene, trp_actor_list list, const trp_play_desc *desc, bool apply) {
    trp_track *clip = NULL;
    for (size_t i = 0; i < list.count; i++) {
        const uint32_t slot = trp_list_slot(scene, list, i);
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
        replaced = trp_track_is_outdated(scene->store.players[trp_list_slot(scene, list, i)].tracks[TRP_ROLE_CLIP]);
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

// Checks a list, and makes room for changes to its cursors.
static trp_result begin_changes(trp_scene *scene, trp_actor_list list) {
    TRP_TRY(trp_list_check(scene, list));
    return trp_cursor_reserve(scene, list.count);
}

static trp_result begin_setting(trp_scene *scene, trp_actor_list list, const void *values) {
    TRP_TRY(trp_list_check_with(scene, list, values));
    return trp_cursor_reserve(scene, list.count);
}

static trp_player *player_at(const trp_scene *scene, trp_actor_list list, size_t index) {
    return &scene->store.players[trp_list_slot(scene, list, index)];
}

static trp_result check_clips(const trp_scene *scene, trp_actor_list list) {
    for (size_t i = 0; i < list.count; i++) {
        if (trp_cursor_clip(player_at(scene, list, i)) == NULL) {
            return trp_fail_at_item(TRP_FAIL(TRP_ERROR_CLIP_INVALID, "the actor has no clip"), i, list.count);
        }
    }
    return TRP_OK;
}

// Restarts or stops those that have a clip.
static void rewind_all(trp_scene *scene, trp_actor_list list, trp_play_state state) {
    for (size_t i = 0; i < list.count; i++) {
        const trp_player *player = player_at(scene, list, i);
        if (trp_cursor_clip(player) != NULL) {
            trp_playback_jump(scene, trp_list_slot(scene, list, i), state, trp_cursor_phase_at(player, 0),
                              state == TRP_PLAY_PLAYING);
        }
    }
    trp_bindings_sweep(&scene->bindings);
}

trp_result trp_actors_restart(trp_scene *scene, trp_actor_list list) {
    TRP_TRY(begin_changes(scene, list));
    TRP_TRY(check_clips(scene, list));
    rewind_all(scene, list, TRP_PLAY_PLAYING);
    return TRP_OK;
}

trp_result trp_actors_stop(trp_scene *scene, trp_actor_list list) {
    TRP_TRY(begin_changes(scene, list));
    rewind_all(scene, list, TRP_PLAY_STOPPED);
    return TRP_OK;
}

trp_result trp_actors_seek(trp_scene *scene, trp_actor_list list, const double *seconds, size_t stride) {
    TRP_TRY(begin_setting(scene, list, seconds));
    double time = 0;
    for (size_t i = 0; i < list.count; i++) {
        trp_strided_read(&time, sizeof time, seconds, stride, i);
        if (!isfinite(time)) {
            return trp_fail_at_item(TRP_FAIL(TRP_ERROR_ARGUMENT, "cannot seek to %g seconds", time), i, list.count);
        }
    }
    TRP_TRY(check_clips(scene, list));
    for (size_t i = 0; i < list.count; i++) {
        trp_strided_read(&time, sizeof time, seconds, stride, i);
        const trp_player *player = player_at(scene, list, i);
        const trp_play_state state = player->state == TRP_PLAY_PLAYING ? TRP_PLAY_PLAYING : TRP_PLAY_PAUSED;
        trp_playback_jump(scene, trp_list_slot(scene, list, i), state, trp_cursor_phase_at(player, time), false);
    }
    trp_bindings_sweep(&scene->bindings);
    return TRP_OK;
}

static trp_result change_states(trp_scene *scene, trp_actor_list list, trp_play_state from, trp_play_state to) {
    TRP_TRY(begin_changes(scene, list));
    for (size_t i = 0; i < list.count; i++) {
        trp_player *player = player_at(scene, list, i);
        if (player->state == from) {
            player->state = to & 3U;
            trp_cursor_retime(scene, trp_list_slot(scene, list, i));
        }
    }
    return TRP_OK;
}

trp_result trp_actors_pause(trp_scene *scene, trp_actor_list list) {
    return change_states(scene, list, TRP_PLAY_PLAYING, TRP_PLAY_PAUSED);
}

trp_result trp_actors_resume(trp_scene *scene, trp_actor_list list) {
    return change_states(scene, list, TRP_PLAY_PAUSED, TRP_PLAY_PLAYING);
}

trp_result trp_actors_set_speeds(trp_scene *scene, trp_actor_list list, const float *speeds, size_t stride) {
    TRP_TRY(begin_setting(scene, list, speeds));
    float speed = 0;
    for (size_t i = 0; i < list.count; i++) {
        trp_strided_read(&speed, sizeof speed, speeds, stride, i);
        if (!isfinite(speed)) {
            return trp_fail_at_item(TRP_FAIL(TRP_ERROR_ARGUMENT, "the speed is not finite"), i, list.count);
        }
    }
    for (size_t i = 0; i < list.count; i++) {
        trp_strided_read(&speed, sizeof speed, speeds, stride, i);
        trp_player *player = player_at(scene, list, i);
        if (speed != player->speed) {
            player->speed = speed;
            trp_cursor_retime(scene, trp_list_slot(scene, list, i));
        }
    }
    return TRP_OK;
}

static bool flag_at(const bool *flags, size_t stride, size_t index) {
    bool flag = false;
    trp_strided_read(&flag, sizeof flag, flags, stride, index);
    return flag;
}

trp_result trp_actors_set_animation_enabled(trp_scene *scene, trp_actor_list list, const bool *enabled, size_t stride) {
    TRP_TRY(begin_setting(scene, list, enabled));
    for (size_t i = 0; i < list.count; i++) {
        trp_player *player = player_at(scene, list, i);
        if (player->disabled == flag_at(enabled, stride, i)) {
            player->disabled = !player->disabled;
            trp_cursor_retime(scene, trp_list_slot(scene, list, i));
        }
    }
    return TRP_OK;
}

// As in play_pass(), the pass that applies cannot fail.
static trp_result remove_pass(trp_scene *scene, trp_actor_list list, bool apply) {
    for (size_t i = 0; i < list.count; i++) {
        const trp_track *clip = trp_cursor_clip(player_at(scene, list, i));
        trp_track *sheet_track = NULL;
        const trp_track_key key = {.kind = TRP_TRACK_SHEET};
        TRP_TRY(clip != NULL ? trp_track_find(&scene->bindings, clip->binding, key, &sheet_track) : TRP_OK);
        if (apply && clip != NULL) {
            trp_playback_remove(scene, trp_list_slot(scene, list, i), sheet_track);
        }
    }
    return TRP_OK;
}

trp_result trp_actors_remove_animation(trp_scene *scene, trp_actor_list list) {
    TRP_TRY(begin_changes(scene, list));
    trp_result result = remove_pass(scene, list, false);
    result = result == TRP_OK ? remove_pass(scene, list, true) : result;
    trp_bindings_sweep(&scene->bindings);
    return result;
}

trp_result trp_actors_set_markers_enabled(trp_scene *scene, trp_actor_list list, const bool *enabled, size_t stride) {
    TRP_TRY(begin_setting(scene, list, enabled));
    for (size_t i = 0; i < list.count; i++) {
        trp_player *player = player_at(scene, list, i);
        if (!player->wants_markers) {
            // No advance has been visiting this actor to clear the flag.
            player->fresh = player->fresh && (player->started_at == scene->advances || trp_cursor_waits(player));
        }
        player->wants_markers = flag_at(enabled, stride, i);
        trp_cursor_watch(scene, trp_list_slot(scene, list, i));
    }
    return TRP_OK;
}

trp_result trp_actor_restart(trp_scene *scene, trp_actor actor) {
    return trp_actors_restart(scene, (trp_actor_list){&actor, 1});
}

trp_result trp_actor_stop(trp_scene *scene, trp_actor actor) {
    return trp_actors_stop(scene, (trp_actor_list){&actor, 1});
}

trp_result trp_actor_seek(trp_scene *scene, trp_actor actor, double seconds) {
    return trp_actors_seek(scene, (trp_actor_list){&actor, 1}, &seconds, 0);
}

trp_result trp_actor_pause(trp_scene *scene, trp_actor actor) {
    return trp_actors_pause(scene, (trp_actor_list){&actor, 1});
}

trp_result trp_actor_resume(trp_scene *scene, trp_actor actor) {
    return trp_actors_resume(scene, (trp_actor_list){&actor, 1});
}

trp_result trp_actor_set_speed(trp_scene *scene, trp_actor actor, float speed) {
    return trp_actors_set_speeds(scene, (trp_actor_list){&actor, 1}, &speed, 0);
}

trp_result trp_actor_set_animation_enabled(trp_scene *scene, trp_actor actor, bool enabled) {
    return trp_actors_set_animation_enabled(scene, (trp_actor_list){&actor, 1}, &enabled, 0);
}

trp_result trp_actor_remove_animation(trp_scene *scene, trp_actor actor) {
    return trp_actors_remove_animation(scene, (trp_actor_list){&actor, 1});
}

trp_result trp_actor_set_markers_enabled(trp_scene *scene, trp_actor actor, bool enabled) {
    return trp_actors_set_markers_enabled(scene, (trp_actor_list){&actor, 1}, &enabled, 0);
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

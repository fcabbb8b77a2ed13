#include "scene/playback.h"

#include "scene/cursor.h"
#include "scene/sources.h"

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

void trp_playback_jump(trp_scene *scene, uint32_t slot, trp_play_state state, uint64_t phase, bool fresh) {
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
    const bool once =
        desc->looping == TRP_LOOPING_AS_DEFINED ? trp_track_clip(clip)->once : desc->looping == TRP_LOOPING_ONCE;
    const uint64_t phase = keep_phase ? trp_cursor_phase(scene, slot) : trp_phase_into(clip, once, desc->offset);
    trp_track_assign(&scene->bindings, &scene->store, slot, TRP_ROLE_CLIP, clip);
    player->once = once;
    trp_playback_jump(scene, slot, TRP_PLAY_PLAYING, phase, !keep_phase);
}

void trp_playback_remove(trp_scene *scene, uint32_t slot, trp_track *sheet_track) {
    trp_player *player = &scene->store.players[slot];
    trp_track_assign(&scene->bindings, &scene->store, slot, TRP_ROLE_CLIP, sheet_track);
    player->state = TRP_PLAY_STOPPED;
    player->overridden = false;
    trp_cursor_retime(scene, slot);
}

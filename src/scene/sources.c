#include "scene/sources.h"

#include "scene/cursor.h"
#include "scene/edits.h"
#include "scene/extras.h"
#include "scene/lists.h"
#include "sheet/frames.h"

static trp_result find_frame(const trp_definition *definition, const trp_source *source, trp_frame_index *index) {
    *index = source->index;
    const trp_result result = source->name != NULL ? trp_definition_find_frame(definition, source->name, index)
                                                   : trp_frames_check_index(definition, *index);
    return result == TRP_OK ? TRP_OK : trp_error_at(result, trp_definition_label(definition));
}

static trp_result bind_direct(trp_scene *scene, const trp_source *source, trp_binding **binding) {
    trp_entry *entry = NULL;
    if (source->url == NULL) {
        TRP_TRY(trp_cache_find_handle(scene->cache, source->image, &entry));
        return trp_bind_entry(&scene->bindings, entry, source->rect, source->cell, binding);
    }
    TRP_TRY(trp_cache_acquire(scene->cache, &(trp_image_desc){.url = source->url}, &entry));
    const trp_result result = trp_bind_entry(&scene->bindings, entry, source->rect, source->cell, binding);
    trp_cache_release(scene->cache, entry);
    return result;
}

static trp_result check_source(const trp_source *source) {
    const trp_rect rect = source->rect;
    const bool cropped = (rect.x | rect.y | rect.width | rect.height | source->cell.width | source->cell.height) != 0;
    const bool direct = source->url != NULL || source->image.id != 0;
    if ((source->sheet != NULL) + (source->url != NULL) + (source->image.id != 0) > 1) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "a source takes only one of sheet, url and image");
    }
    if (source->url != NULL && source->url[0] == '\0') {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "a source's url is empty");
    }
    if (cropped && !direct) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "a source's rect or cell needs a url or an image");
    }
    if (source->sheet == NULL && (source->name != NULL || (source->index != 0 && !direct))) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "a source that names a frame needs a sheet");
    }
    return TRP_OK;
}

trp_result trp_source_resolve(trp_scene *scene, const trp_source *source, trp_track **track) {
    TRP_TRY(check_source(source));
    trp_binding *binding = NULL;
    trp_frame_index index = 0;
    if (source->sheet != NULL) {
        TRP_TRY(find_frame(source->sheet->definition, source, &index));
        TRP_TRY(trp_bind_sheet(&scene->bindings, source->sheet, &binding));
    } else if (source->url != NULL || source->image.id != 0) {
        TRP_TRY(bind_direct(scene, source, &binding));
        TRP_TRY(find_frame(binding->definition, source, &index));
    } else {
        *track = NULL;
        return TRP_OK;
    }
    return trp_track_find(&scene->bindings, binding, (trp_track_key){TRP_TRACK_FRAME, index}, track);
}

// Keeps the picture from following the cursor.
static void hold_still(trp_scene *scene, uint32_t slot) {
    trp_edit_frames(scene, slot, trp_source_shown_frame(scene, slot), 1, false);
}

void trp_source_request(trp_scene *scene, uint32_t slot, trp_track *track) {
    if (track != NULL && track->status != TRP_STATUS_READY) {
        hold_still(scene, slot);
        trp_track_assign(&scene->bindings, &scene->store, slot, TRP_ROLE_WANTED, track);
        scene->bindings.needs_review |= track->failure != NULL && !track->reported;
        return;
    }
    if (scene->store.extras != NULL && (track == NULL || track != scene->bindings.white)) {
        trp_extras_drop_shape(scene, slot);
    }
    trp_track_assign(&scene->bindings, &scene->store, slot, TRP_ROLE_SHOWN, track);
    if (scene->store.players[slot].tracks[TRP_ROLE_WANTED] != NULL) {
        trp_track_assign(&scene->bindings, &scene->store, slot, TRP_ROLE_WANTED, NULL);
    }
    if (track != NULL) {
        trp_edit_frames(scene, slot, track->first_frame, track->step_count,
                        track->timeline != NULL && track->timeline->uneven);
    } else {
        trp_edit_frames(scene, slot, TRP_EMPTY_FRAME, 1, false);
    }
}

void trp_source_replace(trp_scene *scene, uint32_t slot, trp_track *track) {
    if (track != NULL && track->status != TRP_STATUS_READY) {
        trp_source_request(scene, slot, NULL);
    }
    trp_source_request(scene, slot, track);
}

static trp_result resolve_each(trp_scene *scene, const trp_source *sources, size_t stride, size_t count) {
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->resolved, count));
    trp_source_memo memo;
    trp_source_memo_begin(&memo, count);
    for (size_t i = 0; i < count; i++) {
        trp_source source;
        trp_strided_read(&source, sizeof source, sources, stride, i);
        const trp_result result = trp_source_recall(scene, &memo, &source, &scene->resolved.items[i]);
        if (result != TRP_OK) {
            return trp_fail_at_item(result, i, count);
        }
    }
    return TRP_OK;
}

trp_result trp_actors_set_sources(trp_scene *scene, trp_actor_list list, const trp_source *sources, size_t stride) {
    TRP_TRY(trp_list_check_with(scene, list, sources));
    TRP_TRY(trp_cursor_reserve(scene, list.count));
    const trp_result result = resolve_each(scene, sources, stride, list.count);
    for (size_t i = 0; result == TRP_OK && i < list.count; i++) {
        const uint32_t slot = trp_list_slot(scene, list, i);
        trp_source_request(scene, slot, scene->resolved.items[i]);
        trp_player *player = &scene->store.players[slot];
        player->overridden = trp_cursor_clip(player) != NULL;
        trp_cursor_watch(scene, slot);
    }
    trp_bindings_sweep(&scene->bindings);
    return result;
}

trp_result trp_actor_set_source(trp_scene *scene, trp_actor actor, const trp_source *source) {
    return trp_actors_set_sources(scene, (trp_actor_list){&actor, 1}, source, 0);
}

trp_result trp_actor_get_frame(const trp_scene *scene, trp_actor actor, trp_frame_info *info) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    TRP_NEED(info);
    const trp_player *player = &scene->store.players[slot];
    const trp_track *newest = trp_source_newest(player);
    const trp_track *shown = player->tracks[TRP_ROLE_SHOWN];
    *info = (trp_frame_info){.status = newest != NULL ? newest->status : TRP_STATUS_READY};
    if (shown == NULL || shown->status != TRP_STATUS_READY || shown->binding->withdrawn) {
        return TRP_OK;
    }
    const uint32_t step = trp_source_shown_frame(scene, slot) - shown->first_frame;
    const trp_entry *entry = trp_track_entry(shown, step);
    trp_frame_info found = {info->status, true, trp_track_frame(shown, step), entry->desc.url};
    // An image that was reloaded smaller may have lost the frame since the scene last looked.
    if (trp_frames_locate(shown->binding->definition, found.index, found.url, entry->bitmap.size, &found.frame) ==
        TRP_OK) {
        *info = found;
    }
    return TRP_OK;
}

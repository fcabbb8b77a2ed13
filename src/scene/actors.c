// Creating, destroying and describing actors.
#include "scene/actors.h"

#include "scene/copies.h"
#include "scene/cursor.h"
#include "scene/emitters.h"
#include "scene/extras.h"
#include "scene/families.h"
#include "scene/kin.h"
#include "scene/lists.h"
#include "scene/motions.h"
#include "scene/playback.h"
#include "scene/properties.h"
#include "scene/sources.h"
#include "scene/timers.h"
#include <math.h>

/// The tracks that a new actor starts with. Either may be null.
typedef struct first_tracks {
    trp_track *source;
    trp_track *clip; ///< A clip to play, or the one that stands for its sheet.
} first_tracks;

trp_actor_desc trp_actor_desc_default(void) {
    return (trp_actor_desc){
        .speed = 1,
        .scale = {1, 1},
        .pivot = {0.5F, 0.5F},
        .tint = {255, 255, 255},
        .opacity = 1,
        .visible = true,
    };
}

static trp_result read_properties(const trp_scene *scene, const trp_actor_desc *desc, trp_sprite *sprite,
                                  uint16_t *layer) {
    if (desc->opacity == 0 && desc->speed == 0 && desc->scale.x == 0 && desc->scale.y == 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "the actor has no opacity, scale or speed; start from trp_actor_desc_default()");
    }
    if (!isfinite(desc->speed) || !isfinite(desc->offset)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the speed and the offset must be finite");
    }
    // Its source is not read, and clearing that would be slow.
    sprite->matrix = NULL;
    sprite->position = desc->position;
    sprite->rotation = desc->rotation;
    sprite->scale = desc->scale;
    sprite->size = desc->size;
    sprite->fit = desc->fit;
    sprite->has_pivot = desc->has_pivot;
    sprite->pivot = desc->pivot;
    sprite->tint = desc->tint;
    sprite->added = desc->added;
    sprite->opacity = desc->opacity;
    sprite->blend = desc->blend;
    sprite->filter = desc->filter;
    sprite->layer = desc->layer;
    sprite->depth = desc->depth;
    sprite->user_data = desc->user_data;
    return trp_properties_check(scene, sprite, layer);
}

static trp_result find_tracks(trp_scene *scene, const trp_actor_desc *desc, first_tracks *tracks) {
    TRP_TRY(trp_source_resolve(scene, &desc->source, &tracks->source));
    trp_sheet *sheet = desc->sheet != NULL ? desc->sheet : desc->source.sheet;
    const bool has_clips = sheet != NULL && sheet->definition->desc.clip_count > 0;
    if (desc->clip != NULL || (tracks->source == NULL && has_clips)) {
        return trp_playback_resolve(scene, sheet, &(trp_play_desc){.clip = desc->clip}, &tracks->clip);
    }
    if (desc->sheet == NULL) {
        return TRP_OK;
    }
    TRP_TRY(trp_playback_sheet_track(scene, desc->sheet, &tracks->clip));
    return tracks->source != NULL ? TRP_OK : trp_source_resolve(scene, &(trp_source){.sheet = sheet}, &tracks->source);
}

// The store has room.
static TRP_INLINE trp_result create(trp_scene *scene, const trp_actor_desc *desc, uint64_t birth, bool has_handle,
                                    uint32_t *made) {
    trp_sprite sprite;
    uint16_t layer = 0;
    first_tracks tracks = {0};
    TRP_TRY(read_properties(scene, desc, &sprite, &layer));
    TRP_TRY(trp_layer_reserve(&scene->layers.items[layer], scene->allocator, 1));
    TRP_TRY(trp_cursor_reserve(scene, 1));
    TRP_TRY(find_tracks(scene, desc, &tracks));

    const uint32_t slot = *made = trp_edit_add(scene, layer, birth, has_handle);
    trp_edit_enter(scene, slot);
    trp_properties_store_actor(scene, slot, &sprite, desc->visible);
    trp_player *player = &scene->store.players[slot];
    player->speed = desc->speed;
    player->sheet_given = desc->sheet != NULL;
    if (tracks.source != NULL) {
        trp_source_request(scene, slot, tracks.source);
    }
    if (tracks.clip != NULL && tracks.clip->timeline != NULL) {
        trp_playback_start(scene, slot, tracks.clip, &(trp_play_desc){.offset = desc->offset});
    } else {
        trp_track_assign(&scene->bindings, &scene->store, slot, TRP_ROLE_CLIP, tracks.clip);
    }
    return TRP_OK;
}

trp_result trp_actors_add_sprite(trp_scene *scene, const trp_actor_desc *desc, uint64_t birth, trp_detail detail,
                                 uint32_t *slot) {
    TRP_TRY(trp_store_reserve_slots(&scene->store, scene->allocator, 1));
    TRP_TRY(create(scene, desc, birth, false, slot));
    trp_edit_detail(scene, *slot, detail);
    return TRP_OK;
}

// The actor has no children left.
static void remove_one(trp_scene *scene, uint32_t slot) {
    trp_store *store = &scene->store;
    const trp_rank rank = store->ranks[slot];
    trp_tracks_release(&scene->bindings, &store->players[slot]);
    if (store->players[slot].finish_place > 0) {
        trp_finishes_remove(&scene->finishes, store, slot);
    }
    if (store->timers != NULL) {
        trp_timer_set(scene, slot, TRP_NEVER);
        trp_motions_drop(scene, slot);
    }
    if (store->extras != NULL) {
        trp_extras_drop(scene, slot);
    }
    if (rank.emits) {
        trp_emitters_remove(scene, slot);
    }
    if (rank.bare) {
        scene->forget_composite(scene, store->kin[slot].composite);
        scene->bare_actors--;
        scene->unseen_actors--;
    }
    if (store->cells != NULL && store->cells[slot].id != 0) {
        scene->tile_calls->forget(scene, store->cells[slot]);
    }
    rank.member != TRP_NONE ? trp_layer_leave(trp_scene_layer_of(scene, slot), store, slot)
                            : trp_family_leave(scene, slot);
    trp_store_remove(store, slot);
}

void trp_actors_remove(trp_scene *scene, uint32_t slot) {
    for (uint32_t node = slot; node != TRP_NONE;) {
        uint32_t next = trp_first_child(&scene->store, node);
        if (next == TRP_NONE) {
            next = node != slot ? scene->store.links[node].parent : TRP_NONE;
            remove_one(scene, node);
        }
        node = next;
    }
}

// Lists the new actors' slots in `made`, which has room.
static trp_result create_all(trp_scene *scene, const trp_actor_desc *descs, size_t stride, size_t count,
                             uint32_t *made) {
    trp_actor_desc mask;
    if (count > 1) {
        trp_copies_mask(&mask);
    }
    for (size_t i = 0; i < count; i++) {
        trp_actor_desc copy;
        const trp_actor_desc *desc = trp_strided_at(&copy, sizeof copy, descs, stride, i);
        const trp_result result = create(scene, desc, trp_scene_next_birth(scene), true, &made[i]);
        if (result != TRP_OK) {
            for (size_t left = i; left > 0; left--) {
                trp_actors_remove(scene, made[left - 1]);
            }
            return trp_fail_at_item(result, i, count);
        }
        i += i + 1 < count ? trp_copies_create(scene, &mask, descs, stride, i, count, made) : 0;
    }
    return TRP_OK;
}

trp_result trp_actors_reserve(trp_scene *scene, size_t more) {
    TRP_TRY(trp_scene_check_room(scene, scene->submitted.count, more));
    return trp_store_reserve(&scene->store, scene->allocator, more);
}

trp_result trp_actors_create(trp_scene *scene, const trp_actor_desc *descs, size_t stride, size_t count,
                             trp_actor *actors) {
    TRP_NEED(scene);
    if (count > 0) {
        TRP_NEED(descs);
    }
    TRP_TRY(trp_actors_reserve(scene, count));
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->work.found, count));
    uint32_t *made = scene->work.found.items;
    const trp_result result = create_all(scene, descs, stride, count, made);
    for (size_t i = 0; result == TRP_OK && actors != NULL && i < count; i++) {
        actors[i] = trp_store_handle(&scene->store, made[i]);
    }
    trp_bindings_sweep(&scene->bindings);
    return result;
}

trp_result trp_actor_create(trp_scene *scene, const trp_actor_desc *desc, trp_actor *actor) {
    TRP_NEED(desc);
    return trp_actors_create(scene, desc, 0, 1, actor);
}

trp_result trp_actors_destroy(trp_scene *scene, trp_actor_list list) {
    TRP_TRY(trp_list_check(scene, list));
    for (size_t i = 0; i < list.count; i++) {
        // An actor may be listed twice, or after an ancestor.
        if (trp_actor_exists(scene, trp_list_actor(list, i))) {
            trp_actors_remove(scene, trp_list_slot(scene, list, i));
        }
    }
    trp_bindings_sweep(&scene->bindings);
    return TRP_OK;
}

trp_result trp_actor_destroy(trp_scene *scene, trp_actor actor) {
    return trp_actors_destroy(scene, (trp_actor_list){&actor, 1});
}

bool trp_actor_exists(const trp_scene *scene, trp_actor actor) {
    return scene != NULL && (trp_handles_is_valid(&scene->store.handles, actor.id) ||
                             trp_scene_find_cell(scene, actor, &(trp_vec2){0}) != TRP_NONE);
}

static trp_fit fit_of(uint32_t flags) {
    if ((flags & TRP_LOOK_STRETCH) != 0) {
        return TRP_FIT_STRETCH;
    }
    return (flags & TRP_LOOK_CONTAIN) != 0 ? TRP_FIT_CONTAIN : TRP_FIT_NATURAL;
}

static trp_filter filter_of(uint32_t flags) {
    if ((flags & TRP_LOOK_LINEAR) != 0) {
        return TRP_FILTER_LINEAR;
    }
    return (flags & TRP_LOOK_PIXEL_ART) != 0 ? TRP_FILTER_PIXEL_ART : TRP_FILTER_NEAREST;
}

trp_result trp_actor_get_info(const trp_scene *scene, trp_actor actor, trp_actor_info *info) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    TRP_NEED(info);
    const trp_store *store = &scene->store;
    const trp_player *player = &store->players[slot];
    const trp_gpu_look *look = &store->looks[slot];
    const trp_gpu_basis basis = store->bases[slot];
    const trp_vec2 position = store->positions[slot];
    const trp_matrix matrix =
        trp_scene_locate(scene, actor, (trp_matrix){basis.a, basis.b, basis.c, basis.d, position.x, position.y});
    const trp_rank rank = store->ranks[slot];
    *info = (trp_actor_info){
        .position = {matrix.tx, matrix.ty},
        .rotation = player->rotation,
        .scale = player->scale,
        .matrix = matrix,
        .size = store->boxes[slot].size,
        .fit = fit_of(look->flags),
        .has_pivot = (look->flags & TRP_LOOK_PIVOT) != 0,
        .pivot = store->boxes[slot].pivot,
        .tint = look->tint,
        .added = look->added,
        .opacity = player->opacity,
        .visible = rank.visible,
        .blend = (trp_blend)rank.blend,
        .filter = filter_of(look->flags),
        .layer = trp_scene_layer_handle(scene, rank.layer),
        .depth = rank.depth,
        .user_data = store->user_data[slot],
    };
    if (rank.posed) {
        trp_motions_apply(scene, slot, info);
    }
    return TRP_OK;
}

// Creating, destroying and describing actors.
#include "scene/actors.h"

#include "scene/cursor.h"
#include "scene/lists.h"
#include "scene/playback.h"
#include "scene/sources.h"
#include "scene/sprite.h"
#include <math.h>

/// The tracks that a new actor starts with. Either may be null.
typedef struct casting {
    trp_track *source;
    trp_track *clip; ///< A clip to play, or the one that stands for its sheet.
} casting;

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

trp_result trp_list_check(const trp_scene *scene, trp_actor_list list) {
    TRP_NEED(scene);
    if (list.count > 0) {
        TRP_NEED(list.actors);
    }
    for (size_t i = 0; i < list.count; i++) {
        if (!trp_handles_is_valid(&scene->store.handles, trp_list_actor(list, i).id)) {
            return trp_fail_at_item(trp_scene_find_actor(scene, trp_list_actor(list, i), &(uint32_t){0}), i,
                                    list.count);
        }
    }
    return TRP_OK;
}

static trp_result read_properties(const trp_scene *scene, const trp_actor_desc *desc, trp_sprite *sprite) {
    if (desc->opacity == 0 && desc->speed == 0 && desc->scale.x == 0 && desc->scale.y == 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "the actor has no opacity, scale or speed; start from trp_actor_desc_default()");
    }
    if (!isfinite(desc->speed) || !isfinite(desc->offset)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the speed and the offset must be finite");
    }
    *sprite = (trp_sprite){
        .position = desc->position,
        .rotation = desc->rotation,
        .scale = desc->scale,
        .size = desc->size,
        .fit = desc->fit,
        .has_pivot = desc->has_pivot,
        .pivot = desc->pivot,
        .tint = desc->tint,
        .added = desc->added,
        .opacity = desc->opacity,
        .blend = desc->blend,
        .filter = desc->filter,
        .layer = desc->layer,
        .depth = desc->depth,
        .user_data = desc->user_data,
    };
    return trp_sprite_check(scene, sprite);
}

// An actor also keeps what does not show, for its getters and its later setters.
static void store_properties(trp_scene *scene, uint32_t slot, const trp_sprite *sprite, bool visible) {
    trp_store *store = &scene->store;
    trp_sprite_store(scene, slot, sprite, visible);
    store->boxes[slot] = (trp_gpu_box){sprite->size, sprite->has_pivot ? sprite->pivot : (trp_vec2){0.5F, 0.5F}};
    store->players[slot].scale = sprite->scale;
    store->players[slot].rotation = sprite->rotation;
    store->players[slot].opacity = TRP_MIN(TRP_MAX(sprite->opacity, 0), 1);
}

static trp_result find_tracks(trp_scene *scene, const trp_actor_desc *desc, casting *cast) {
    TRP_TRY(trp_source_resolve(scene, &desc->source, &cast->source));
    trp_sheet *sheet = desc->sheet != NULL ? desc->sheet : desc->source.sheet;
    const bool has_clips = sheet != NULL && sheet->definition->desc.clip_count > 0;
    if (desc->clip != NULL || (cast->source == NULL && has_clips)) {
        return trp_playback_resolve(scene, sheet, &(trp_play_desc){.clip = desc->clip}, &cast->clip);
    }
    if (desc->sheet == NULL) {
        return TRP_OK;
    }
    TRP_TRY(trp_playback_sheet_track(scene, desc->sheet, &cast->clip));
    return cast->source != NULL ? TRP_OK : trp_source_resolve(scene, &(trp_source){.sheet = sheet}, &cast->source);
}

uint32_t trp_actors_add_blank(trp_store *store) {
    const uint32_t slot = trp_store_add(store);
    store->positions[slot] = (trp_vec2){0};
    store->looks[slot] = (trp_gpu_look){.first_frame = TRP_EMPTY_FRAME, .steps_and_layer = 1};
    store->bases[slot] = (trp_gpu_basis){1, 0, 0, 1};
    store->phases[slot] = (trp_gpu_phase){0};
    store->boxes[slot] = (trp_gpu_box){0};
    store->ranks[slot] = (trp_rank){0};
    return slot;
}

// The store has room.
static trp_result create(trp_scene *scene, const trp_actor_desc *desc) {
    trp_sprite sprite;
    casting cast = {0};
    TRP_TRY(read_properties(scene, desc, &sprite));
    TRP_TRY(trp_cursor_reserve(scene, 1));
    TRP_TRY(find_tracks(scene, desc, &cast));

    const uint32_t slot = trp_actors_add_blank(&scene->store);
    store_properties(scene, slot, &sprite, desc->visible);
    trp_player *player = &scene->store.players[slot];
    player->speed = desc->speed;
    player->sheet_given = desc->sheet != NULL;
    trp_source_request(scene, slot, cast.source);
    if (cast.clip != NULL && cast.clip->timeline != NULL) {
        trp_playback_start(scene, slot, cast.clip, &(trp_play_desc){.offset = desc->offset});
    } else {
        trp_track_assign(&scene->bindings, player, TRP_ROLE_CLIP, cast.clip);
    }
    return TRP_OK;
}

void trp_actors_remove(trp_scene *scene, uint32_t slot) {
    for (trp_role role = 0; role < TRP_ROLE_COUNT; role++) {
        trp_track_assign(&scene->bindings, &scene->store.players[slot], role, NULL);
    }
    trp_finishes_remove(&scene->finishes, scene->store.players, slot);
    scene->order_changed |= scene->store.ranks[slot].visible;
    trp_store_remove(&scene->store, slot);
}

static void destroy_newest(trp_scene *scene, size_t count) {
    trp_store *store = &scene->store;
    for (; count > 0; count--) {
        while (store->births.items[store->births.count - 1] == TRP_NO_SLOT) {
            store->births.count--;
        }
        trp_actors_remove(scene, store->births.items[store->births.count - 1]);
    }
}

static trp_result create_all(trp_scene *scene, const trp_actor_desc *descs, size_t stride, size_t count) {
    for (size_t i = 0; i < count; i++) {
        trp_actor_desc desc;
        trp_strided_read(&desc, sizeof desc, descs, stride, i);
        const trp_result result = create(scene, &desc);
        if (result != TRP_OK) {
            destroy_newest(scene, i);
            return trp_fail_at_item(result, i, count);
        }
    }
    return TRP_OK;
}

trp_result trp_actors_check_room(const trp_scene *scene, size_t present, size_t more) {
    // Slots of a list that has ended may linger beside as many actors, and all need an index.
    const size_t most = TRP_MIN(scene->cache->options.limits.actors, (uint32_t)INT32_MAX / 2);
    if (more > most - present) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "%zu more would take the scene's %zu over the limit actors of %zu", more,
                        present, most);
    }
    return TRP_OK;
}

trp_result trp_actors_create(trp_scene *scene, const trp_actor_desc *descs, size_t stride, size_t count,
                             trp_actor *actors) {
    TRP_NEED(scene);
    if (count > 0) {
        TRP_NEED(descs);
    }
    trp_store *store = &scene->store;
    TRP_TRY(trp_actors_check_room(scene, trp_scene_actor_count(scene) + scene->submitted.count, count));
    TRP_TRY(trp_store_reserve(store, scene->allocator, count));
    const trp_result result = create_all(scene, descs, stride, count);
    scene->submitted.overtaken |= scene->submitted.slots.count > 0;
    for (size_t i = 0; result == TRP_OK && actors != NULL && i < count; i++) {
        actors[i].id = trp_handles_id(&store->handles, store->births.items[store->births.count - count + i]);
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
        // An actor may be listed twice.
        if (trp_actor_exists(scene, trp_list_actor(list, i))) {
            trp_actors_remove(scene, trp_list_slot(list, i));
        }
    }
    trp_bindings_sweep(&scene->bindings);
    return TRP_OK;
}

trp_result trp_actor_destroy(trp_scene *scene, trp_actor actor) {
    return trp_actors_destroy(scene, (trp_actor_list){&actor, 1});
}

bool trp_actor_exists(const trp_scene *scene, trp_actor actor) {
    return scene != NULL && trp_handles_is_valid(&scene->store.handles, actor.id);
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
    const trp_rank rank = store->ranks[slot];
    *info = (trp_actor_info){
        .position = position,
        .rotation = player->rotation,
        .scale = player->scale,
        .matrix = {basis.a, basis.b, basis.c, basis.d, position.x, position.y},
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
        .user_data = player->user_data,
    };
    return TRP_OK;
}

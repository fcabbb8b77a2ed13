#include "scene/submitted.h"

#include "scene/actors.h"
#include "scene/lists.h"
#include "scene/properties.h"
#include "scene/sources.h"

static inline trp_result check(const trp_scene *scene, const trp_sprite *sprite, uint16_t *layer) {
    if (sprite->opacity == 0 && sprite->scale.x == 0 && sprite->scale.y == 0 && sprite->pivot.x == 0 &&
        (sprite->tint.r | sprite->tint.g | sprite->tint.b) == 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "the sprite has no opacity, scale or tint; start from trp_sprite_default()");
    }
    return trp_properties_check(scene, sprite, layer);
}

// Checks the sprites, finds their tracks, and makes room in their layers.
static trp_result prepare_each(trp_scene *scene, const trp_sprite *sprites, size_t stride, size_t count) {
    trp_source_memo memo;
    trp_source_memo_begin(&memo, count);
    trp_scene_begin_joining(scene);
    trp_track **tracks = scene->resolved.items;
    uint16_t run_layer = 0;
    size_t run_start = 0;
    for (size_t i = 0; i < count; i++) {
        trp_sprite copy;
        const trp_sprite *sprite = trp_strided_at(&copy, sizeof copy, sprites, stride, i);
        uint16_t layer = 0;
        trp_result result = check(scene, sprite, &layer);
        result = result == TRP_OK ? trp_source_recall(scene, &memo, &sprite->source, &tracks[i]) : result;
        if (result != TRP_OK) {
            return trp_fail_at_item(result, i, count);
        }
        if (layer != run_layer) {
            TRP_TRY(trp_scene_expect(scene, run_layer, i - run_start));
            run_layer = layer;
            run_start = i;
        }
    }
    return trp_scene_expect(scene, run_layer, count - run_start);
}

// All that can fail.
static trp_result prepare(trp_scene *scene, const trp_sprite *sprites, size_t stride, size_t count) {
    trp_submitted *list = &scene->submitted;
    const size_t kept = list->state == TRP_LIST_OPEN ? list->count : 0;
    TRP_TRY(trp_actors_check_room(scene, trp_scene_actor_count(scene) + kept, count));
    TRP_TRY(trp_store_reserve_slots(&scene->store, scene->allocator, count - TRP_MIN(count, list->slots.count - kept)));
    TRP_TRY(TRP_RESERVE(scene->allocator, list->slots, kept + count));
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->resolved, count));
    return prepare_each(scene, sprites, stride, count);
}

static void remove_rest(trp_scene *scene) {
    trp_submitted *list = &scene->submitted;
    while (list->slots.count > list->count) {
        trp_actors_remove(scene, list->slots.items[--list->slots.count]);
    }
}

// The slots that are left from the frame before are in order of birth. They can keep that, unless the first was born
// before an actor, or before the sprite that it is to follow.
static bool is_rest_overtaken(const trp_scene *scene) {
    const trp_submitted *list = &scene->submitted;
    if (list->count == list->slots.count) {
        return false;
    }
    const uint64_t *births = scene->store.births;
    const uint64_t birth = births[list->slots.items[list->count]];
    return birth < scene->latest_actor_birth || (list->count > 0 && birth < births[list->slots.items[list->count - 1]]);
}

static inline uint32_t next_slot(trp_scene *scene, uint16_t layer, bool overtaken) {
    trp_submitted *list = &scene->submitted;
    if (list->count == list->slots.count) {
        list->slots.items[list->slots.count++] = trp_edit_add(scene, layer, ++scene->latest_birth, false);
    } else if (overtaken) {
        trp_edit_join(scene, list->slots.items[list->count], layer, ++scene->latest_birth);
    } else {
        trp_edit_layer(scene, list->slots.items[list->count], layer);
    }
    return list->slots.items[list->count++];
}

// A slot that is not waiting shows the one track whose frame its look names.
static inline void show(trp_scene *scene, uint32_t slot, trp_track *track) {
    if (track == NULL || scene->store.looks[slot].first_frame != track->first_frame ||
        trp_bitset_has(&scene->store.waiting, slot)) {
        trp_source_replace(scene, slot, track);
    }
}

// A later submit to an open list may want the images that an earlier one has displaced.
static void set_state(trp_scene *scene, trp_list_state state) {
    scene->submitted.state = state;
    trp_bindings_keep_idle(&scene->bindings, state == TRP_LIST_OPEN);
}

static void append(trp_scene *scene, const trp_sprite *sprites, size_t stride, size_t count) {
    trp_submitted *list = &scene->submitted;
    list->count = list->state == TRP_LIST_OPEN ? list->count : 0;
    const bool overtaken = is_rest_overtaken(scene);
    for (size_t i = 0; i < count; i++) {
        trp_sprite copy;
        const trp_sprite *sprite = trp_strided_at(&copy, sizeof copy, sprites, stride, i);
        const uint32_t slot = next_slot(scene, (uint16_t)sprite->layer.id, overtaken);
        trp_properties_store(scene, slot, sprite, true, false);
        show(scene, slot, scene->resolved.items[i]);
    }
    set_state(scene, TRP_LIST_OPEN);
}

trp_result trp_scene_submit(trp_scene *scene, const trp_sprite *sprites, size_t stride, size_t count) {
    TRP_NEED(scene);
    if (count > 0) {
        TRP_NEED(sprites);
    }
    stride = stride != 0 ? stride : sizeof *sprites;
    const trp_result result = prepare(scene, sprites, stride, count);
    if (result == TRP_OK) {
        append(scene, sprites, stride, count);
        return TRP_OK;
    }
    trp_bindings_sweep(&scene->bindings);
    return result;
}

void trp_submitted_trim(trp_scene *scene) {
    if (scene->submitted.state == TRP_LIST_OPEN) {
        remove_rest(scene);
    }
}

void trp_submitted_seal(trp_scene *scene) {
    remove_rest(scene);
    set_state(scene, TRP_LIST_DRAWN);
}

void trp_submitted_close(trp_scene *scene) {
    trp_submitted *list = &scene->submitted;
    list->count = list->state == TRP_LIST_DRAWN ? 0 : list->count;
    set_state(scene, TRP_LIST_CLOSED);
}

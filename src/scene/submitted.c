#include "scene/submitted.h"

#include "scene/actors.h"
#include "scene/lists.h"
#include "scene/sources.h"
#include "scene/sprite.h"

enum { MEMO_BITS = 7 };

/// Sources that one submit has resolved. Within a call, equal pointers mean equal text.
typedef struct memo {
    trp_track *tracks[1 << MEMO_BITS]; ///< Null where none is known.
    trp_source sources[1 << MEMO_BITS];
} memo;

static bool same_source(const trp_source *a, const trp_source *b) {
    return a->sheet == b->sheet && a->index == b->index && a->name == b->name && a->url == b->url &&
           a->image.id == b->image.id && memcmp(&a->rect, &b->rect, sizeof a->rect) == 0 &&
           a->cell.width == b->cell.width && a->cell.height == b->cell.height;
}

static trp_result resolve(trp_scene *scene, memo *known, const trp_source *source, trp_track **track) {
    const uint64_t key = ((uintptr_t)source->sheet ^ (uintptr_t)source->name ^ (uintptr_t)source->url ^
                          source->image.id ^ (uint64_t)source->rect.x << 16 ^ (uint64_t)source->rect.y << 32) +
                         source->index;
    const size_t place = (size_t)(key * 0x9e3779b97f4a7c15U >> (64 - MEMO_BITS));
    if (known->tracks[place] == NULL || !same_source(&known->sources[place], source)) {
        TRP_TRY(trp_source_resolve(scene, source, &known->tracks[place]));
        known->sources[place] = *source;
    }
    *track = known->tracks[place];
    return TRP_OK;
}

static trp_result check(const trp_scene *scene, const trp_sprite *sprite) {
    if (sprite->opacity == 0 && sprite->scale.x == 0 && sprite->scale.y == 0 && sprite->pivot.x == 0 &&
        (sprite->tint.r | sprite->tint.g | sprite->tint.b) == 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "the sprite has no opacity, scale or tint; start from trp_sprite_default()");
    }
    return trp_sprite_check(scene, sprite);
}

// All that can fail.
static trp_result prepare(trp_scene *scene, const trp_sprite *sprites, size_t stride, size_t count) {
    trp_submitted *list = &scene->submitted;
    const size_t kept = list->state == TRP_LIST_OPEN ? list->count : 0;
    const size_t reusable = list->overtaken && kept > 0 ? 0 : list->slots.count - kept;
    TRP_TRY(trp_actors_check_room(scene, trp_scene_actor_count(scene) + kept, count));
    TRP_TRY(trp_store_reserve(&scene->store, scene->allocator, count - TRP_MIN(count, reusable)));
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->store.births,
                        scene->store.births.count + (list->overtaken ? list->slots.count + count : 0)));
    TRP_TRY(TRP_RESERVE(scene->allocator, list->slots, kept + count));
    TRP_TRY(TRP_RESERVE(scene->allocator, list->tracks, count));
    memo known;
    memset(known.tracks, 0, sizeof known.tracks);
    for (size_t i = 0; i < count; i++) {
        trp_sprite sprite;
        trp_strided_read(&sprite, sizeof sprite, sprites, stride, i);
        trp_result result = check(scene, &sprite);
        if (result == TRP_OK) {
            result = resolve(scene, &known, &sprite.source, &list->tracks.items[i]);
        }
        if (result != TRP_OK) {
            return trp_fail_at_item(result, i, count);
        }
    }
    return TRP_OK;
}

static void remove_rest(trp_scene *scene) {
    trp_submitted *list = &scene->submitted;
    while (list->slots.count > list->count) {
        trp_actors_remove(scene, list->slots.items[--list->slots.count]);
    }
    list->overtaken = list->overtaken && list->count > 0;
}

// Puts the slots that are still to be used after the newest actor. A list in many parts would move its rest many times.
static void catch_up(trp_scene *scene) {
    trp_submitted *list = &scene->submitted;
    if (list->count > 0) {
        remove_rest(scene);
        return;
    }
    for (size_t i = 0; i < list->slots.count; i++) {
        trp_store_renew(&scene->store, list->slots.items[i]);
    }
    scene->order_changed = true;
    list->overtaken = false;
}

static uint32_t next_slot(trp_scene *scene) {
    trp_submitted *list = &scene->submitted;
    if (list->count == list->slots.count) {
        const uint32_t slot = list->slots.items[list->slots.count++] = trp_actors_add_blank(&scene->store);
        scene->store.players[slot].submitted = true;
    }
    return list->slots.items[list->count++];
}

static void show(trp_scene *scene, uint32_t slot, trp_track *track) {
    const trp_player *player = &scene->store.players[slot];
    const bool ready = track == NULL || track->status == TRP_STATUS_READY;
    if (!ready || player->tracks[TRP_ROLE_SHOWN] != track || player->tracks[TRP_ROLE_WANTED] != NULL) {
        trp_source_replace(scene, slot, track);
    }
}

// A later submit to an open list may want the images that an earlier one has displaced.
static void set_state(trp_scene *scene, trp_list_state state) {
    scene->submitted.state = state;
    scene->bindings.keeps_idle = state == TRP_LIST_OPEN;
}

static void append(trp_scene *scene, const trp_sprite *sprites, size_t stride, size_t count) {
    trp_submitted *list = &scene->submitted;
    list->count = list->state == TRP_LIST_OPEN ? list->count : 0;
    if (list->overtaken) {
        catch_up(scene);
    }
    for (size_t i = 0; i < count; i++) {
        trp_sprite sprite;
        trp_strided_read(&sprite, sizeof sprite, sprites, stride, i);
        const uint32_t slot = next_slot(scene);
        trp_sprite_store(scene, slot, &sprite, true);
        show(scene, slot, list->tracks.items[i]);
    }
    set_state(scene, TRP_LIST_OPEN);
}

trp_result trp_scene_submit(trp_scene *scene, const trp_sprite *sprites, size_t stride, size_t count) {
    TRP_NEED(scene);
    if (count > 0) {
        TRP_NEED(sprites);
    }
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

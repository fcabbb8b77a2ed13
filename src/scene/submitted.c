#include "scene/submitted.h"

#include "base/bits.h"
#include "scene/actors.h"
#include "scene/lists.h"
#include "scene/properties.h"
#include "scene/sources.h"
#include "scene/sprite_check.h"

// The sprite has been checked.
static inline uint16_t layer_at(trp_sprite_array sprites, size_t index) {
    return (uint16_t)trp_sprite_at(sprites, index)->layer.id;
}

static trp_result make_room_in_layers(trp_scene *scene, trp_sprite_array sprites) {
    const trp_indices *starts = &scene->work.found;
    trp_scene_begin_joining(scene);
    for (size_t run = 0; run < starts->count;) {
        const size_t first = starts->items[run];
        const uint16_t layer = layer_at(sprites, first);
        do {
            run++;
        } while (run < starts->count && layer_at(sprites, starts->items[run]) == layer);
        TRP_TRY(trp_scene_expect(scene, layer, starts->items[run] - first));
    }
    return TRP_OK;
}

trp_result trp_submitted_reserve(trp_scene *scene, size_t count, size_t more_pieces) {
    trp_submitted *list = &scene->submitted;
    const size_t kept = list->state == TRP_LIST_OPEN ? list->count : 0;
    TRP_TRY(trp_scene_check_room(scene, kept, count + more_pieces));
    TRP_TRY(trp_store_reserve_slots(&scene->store, scene->allocator, count - TRP_MIN(count, list->slots.count - kept)));
    return TRP_RESERVE(scene->allocator, list->slots, kept + count);
}

static trp_result make_room(trp_scene *scene, size_t count) {
    TRP_TRY(trp_submitted_reserve(scene, count, 0));
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->resolved, count));
    return TRP_RESERVE(scene->allocator, scene->work.found, count + 1);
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

// Adds the next `count` slots to the list, as members of a layer, and returns them.
static inline const uint32_t *take_slots(trp_scene *scene, size_t count, uint16_t layer, bool overtaken) {
    trp_submitted *list = &scene->submitted;
    uint32_t *slots = list->slots.items + list->count;
    const size_t reused = TRP_MIN(count, list->slots.count - list->count);
    for (size_t i = 0; overtaken && i < reused; i++) {
        trp_edit_join(scene, slots[i], layer, ++scene->latest_birth);
    }
    for (size_t i = 0; !overtaken && i < reused; i++) {
        TRP_PREFETCH_STREAM(&scene->store.ranks[slots[i]]);
        trp_edit_layer(scene, slots[i], layer);
    }
    for (size_t i = reused; i < count; i++) {
        slots[i] = trp_edit_add(scene, layer, ++scene->latest_birth, false);
        trp_edit_enter(scene, slots[i]);
    }
    list->count += count;
    list->slots.count += count - reused;
    return slots;
}

// A later submit to an open list may want the images that an earlier one has displaced.
static void set_state(trp_scene *scene, trp_list_state state) {
    scene->submitted.state = state;
    trp_bindings_keep_idle(&scene->bindings, state == TRP_LIST_OPEN);
}

void trp_submitted_show(trp_scene *scene, uint32_t slot, trp_track *track) {
    trp_source_replace(scene, slot, track);
    if (track != NULL) {
        track->binding->submitted = true;
    }
}

static bool are_consecutive(const uint32_t slots[TRP_RUN_SLOTS]) {
    uint32_t gaps = 0;
    for (uint32_t i = 0; i < TRP_RUN_SLOTS; i++) {
        gaps |= slots[i] ^ (slots[0] + i);
    }
    return gaps == 0;
}

// Stores up to TRP_RUN_SLOTS alike sprites, from number `first` of the submit on.
static inline void store_run(trp_scene *scene, trp_sprite_array sprites, size_t first, size_t count, bool overtaken) {
    const trp_sprite *leader = trp_sprite_at(sprites, first);
    const trp_encoding encoded = trp_encode(leader);
    const uint32_t *slots = take_slots(scene, count, layer_at(sprites, first), overtaken);
    trp_properties_store_shared(scene, slots, count, &encoded, true);
    trp_track *const *tracks = scene->resolved.items + first;
    trp_vec2 positions[TRP_RUN_SLOTS];
    const trp_gpu_look *looks = scene->store.looks;
    const uint64_t *user_data = scene->store.user_data;
    const bool any_waits = scene->store.waiting.end > 0;
    for (size_t i = 0; i < count; i++) {
        const trp_sprite *sprite = trp_sprite_at(sprites, first + i);
        const trp_gpu_look *look = &looks[slots[i]];
        TRP_PREFETCH_STREAM(look);
        TRP_PREFETCH_STREAM(&user_data[slots[i]]);
        positions[i] = sprite->position;
        if (!trp_properties_own_are_stored(look, user_data[slots[i]], sprite, encoded.style)) {
            trp_properties_store_own(scene, slots[i], sprite, encoded.style);
        }
        // A slot that is not waiting shows the one track whose frame its look names.
        if (tracks[i] == NULL || look->first_frame != tracks[i]->first_frame ||
            (any_waits && trp_bitset_has(&scene->store.waiting, slots[i]))) {
            trp_submitted_show(scene, slots[i], tracks[i]);
        }
    }
    // One that has a matrix is alone in its run.
    positions[0] = trp_sprite_position(leader);
    if (count == TRP_RUN_SLOTS && are_consecutive(slots)) {
        trp_edit_positions(scene, slots[0], trp_layer_bit(layer_at(sprites, first)), positions);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        trp_edit_position(scene, slots[i], positions[i]);
    }
}

// Returns whether the rest is overtaken.
static bool open_list(trp_scene *scene) {
    trp_submitted *list = &scene->submitted;
    list->count = list->state == TRP_LIST_OPEN ? list->count : 0;
    set_state(scene, TRP_LIST_OPEN);
    return is_rest_overtaken(scene);
}

const uint32_t *trp_submitted_append(trp_scene *scene, const trp_sprite *sprites, size_t count) {
    const bool overtaken = open_list(scene);
    const size_t first = scene->submitted.count;
    for (size_t i = 0; i < count; i++) {
        const trp_sprite *sprite = &sprites[i];
        const trp_encoding encoded = trp_encode(sprite);
        const uint32_t *slot = take_slots(scene, 1, (uint16_t)sprite->layer.id, overtaken);
        trp_properties_store_shared(scene, slot, 1, &encoded, true);
        trp_properties_store_own(scene, *slot, sprite, encoded.style);
        trp_edit_position(scene, *slot, trp_sprite_position(sprite));
    }
    return count > 0 ? scene->submitted.slots.items + first : NULL;
}

static void append(trp_scene *scene, trp_sprite_array sprites) {
    const bool overtaken = open_list(scene);
    const trp_indices *starts = &scene->work.found;
    for (size_t run = 0; run < starts->count; run++) {
        const size_t end = starts->items[run + 1];
        for (size_t first = starts->items[run]; first < end; first += TRP_RUN_SLOTS) {
            store_run(scene, sprites, first, TRP_MIN(end - first, (size_t)TRP_RUN_SLOTS), overtaken);
        }
    }
}

static trp_result submit(trp_scene *scene, trp_sprite_array sprites) {
    trp_result result = trp_sprites_check(scene, sprites);
    result = result == TRP_OK ? make_room_in_layers(scene, sprites) : result;
    if (result == TRP_OK) {
        append(scene, sprites);
    } else {
        trp_bindings_sweep(&scene->bindings);
    }
    return result;
}

// They may be fields of the host's packed structs.
static trp_result submit_unaligned(trp_scene *scene, trp_sprite_array sprites) {
    trp_sprite *copies = trp_allocate(scene->allocator, sprites.count, sizeof *copies);
    if (copies == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < sprites.count; i++) {
        trp_strided_read(&copies[i], sizeof *copies, sprites.first, sprites.stride, i);
    }
    const trp_result result = submit(scene, (trp_sprite_array){(const char *)copies, sizeof *copies, sprites.count});
    trp_free(scene->allocator, copies);
    return result;
}

trp_result trp_scene_submit(trp_scene *scene, const trp_sprite *sprites, size_t stride, size_t count) {
    TRP_NEED(scene);
    if (count > 0) {
        TRP_NEED(sprites);
    }
    TRP_TRY(make_room(scene, count));
    const trp_sprite_array given = {(const char *)sprites, stride != 0 ? stride : sizeof *sprites, count};
    const bool aligned = ((uintptr_t)given.first | given.stride) % _Alignof(trp_sprite) == 0;
    return aligned ? submit(scene, given) : submit_unaligned(scene, given);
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

#include "scene/submitted.h"

#include "base/bits.h"
#include "scene/actors.h"
#include "scene/lists.h"
#include "scene/properties.h"
#include "scene/sources.h"

/// The sprites of one submit, aligned.
typedef struct sprite_array {
    const char *first;
    size_t stride, count;
} sprite_array;

static inline const trp_sprite *sprite_at(sprite_array sprites, size_t index) {
    return (const void *)(sprites.first + index * sprites.stride);
}

// The sprite has been checked.
static inline uint16_t layer_at(sprite_array sprites, size_t index) {
    return (uint16_t)sprite_at(sprites, index)->layer.id;
}

static inline trp_result check(const trp_scene *scene, const trp_sprite *sprite) {
    if (sprite->opacity == 0 && sprite->scale.x == 0 && sprite->scale.y == 0 && sprite->pivot.x == 0 &&
        (sprite->tint.r | sprite->tint.g | sprite->tint.b) == 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "the sprite has no opacity, scale or tint; start from trp_sprite_default()");
    }
    return trp_properties_check(scene, sprite, &(uint16_t){0});
}

enum { KNOWN_FRAMES = 64 };

/// The track of a leader's source, with another index.
typedef struct known_frame {
    const trp_sprite *leader;
    trp_frame_index index;
    trp_track *track;
} known_frame;

/// Neighbours in a list mostly differ only in frame, position, tint and user data. A run of alike sprites, whose
/// sources may differ in any way, is checked and encoded once.
typedef struct checker {
    trp_sprite encoded_fields, all_but_own; ///< Masks. The second adds the source, but for its index.
    const trp_sprite *leader;               ///< A valid sprite of the present run, or null.
    trp_source_memo memo;
    known_frame known[KNOWN_FRAMES];
} checker;

static inline void begin_checking(checker *state, size_t count) {
    trp_source_memo_begin(&state->memo, count);
    trp_mask_encoded_fields(&state->encoded_fields);
    trp_mask_encoded_fields(&state->all_but_own);
    memcpy(&state->all_but_own.source, &state->memo.fields, sizeof state->memo.fields);
    state->all_but_own.source.index = 0;
    state->leader = NULL;
    for (size_t i = 0; count > 1 && i < KNOWN_FRAMES; i++) {
        state->known[i].leader = NULL;
    }
}

// Whether a sprite is valid because it agrees with a valid one in the fields of a mask.
static inline bool is_like(const trp_sprite *sprite, const trp_sprite *model, const trp_sprite *mask,
                           size_t first_byte) {
    return trp_masked_equal(sprite, model, mask, first_byte, sizeof *sprite) &&
           isfinite(sprite->position.x + sprite->position.y);
}

// Gives their tracks to the sprites from `first` on that differ from the leader only in what is their own, and whose
// frames are known. Returns where they end. It makes no call, so that the leader and the mask stay in registers.
static inline size_t take_followers(const checker *state, sprite_array sprites, size_t first, trp_track **tracks) {
    const trp_sprite *leader = state->leader;
    trp_sprite model;
    trp_sprite mask;
    memcpy(&model, leader, sizeof model);
    memcpy(&mask, &state->all_but_own, sizeof mask);
    size_t next = first;
    for (; next < sprites.count; next++) {
        const trp_sprite *sprite = sprite_at(sprites, next);
        const known_frame *known = &state->known[sprite->source.index % KNOWN_FRAMES];
        if (!is_like(sprite, &model, &mask, 0) || known->leader != leader || known->index != sprite->source.index) {
            break;
        }
        tracks[next] = known->track;
    }
    return next;
}

// Sets `follows` if the sprite differs from the leader only in what is its own.
static inline trp_result check_sprite(trp_scene *scene, checker *state, const trp_sprite *sprite, size_t number,
                                      trp_track **track, bool *follows) {
    *follows = state->leader != NULL && is_like(sprite, state->leader, &state->all_but_own, 0);
    if (*follows) {
        TRP_TRY(trp_source_recall(scene, &state->memo, &sprite->source, track));
        state->known[sprite->source.index % KNOWN_FRAMES] = (known_frame){state->leader, sprite->source.index, *track};
        return TRP_OK;
    }
    if (state->leader == NULL ||
        !is_like(sprite, state->leader, &state->encoded_fields, offsetof(trp_sprite, rotation))) {
        scene->work.found.items[scene->work.found.count++] = (uint32_t)number;
        TRP_TRY(check(scene, sprite));
    }
    // Whether one with no opacity is valid depends on its tint.
    state->leader = sprite->matrix == NULL && sprite->opacity != 0 ? sprite : NULL;
    return trp_source_recall(scene, &state->memo, &sprite->source, track);
}

// Checks the sprites, finds their tracks, and lists in the workspace's `found` where each run starts.
static trp_result check_each(trp_scene *scene, sprite_array sprites) {
    checker state;
    begin_checking(&state, sprites.count);
    trp_track **tracks = scene->resolved.items;
    scene->work.found.count = 0;
    for (size_t i = 0; i < sprites.count;) {
        bool follows = false;
        const trp_result result = check_sprite(scene, &state, sprite_at(sprites, i), i, &tracks[i], &follows);
        if (result != TRP_OK) {
            return trp_fail_at_item(result, i, sprites.count);
        }
        i = follows ? take_followers(&state, sprites, i + 1, tracks) : i + 1;
    }
    scene->work.found.items[scene->work.found.count] = (uint32_t)sprites.count;
    return TRP_OK;
}

TRP_WITH_AVX2 static trp_result check_each_with_avx2(trp_scene *scene, sprite_array sprites) {
    return check_each(scene, sprites);
}

static trp_result make_room_in_layers(trp_scene *scene, sprite_array sprites) {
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

static trp_result make_room(trp_scene *scene, size_t count) {
    trp_submitted *list = &scene->submitted;
    const size_t kept = list->state == TRP_LIST_OPEN ? list->count : 0;
    TRP_TRY(trp_actors_check_room(scene, trp_scene_actor_count(scene) + kept, count));
    TRP_TRY(trp_store_reserve_slots(&scene->store, scene->allocator, count - TRP_MIN(count, list->slots.count - kept)));
    TRP_TRY(TRP_RESERVE(scene->allocator, list->slots, kept + count));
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

static bool are_consecutive(const uint32_t slots[TRP_RUN_SLOTS]) {
    uint32_t gaps = 0;
    for (uint32_t i = 0; i < TRP_RUN_SLOTS; i++) {
        gaps |= slots[i] ^ (slots[0] + i);
    }
    return gaps == 0;
}

// Stores up to TRP_RUN_SLOTS alike sprites, from number `first` of the submit on.
static inline void store_run(trp_scene *scene, sprite_array sprites, size_t first, size_t count, bool overtaken) {
    const trp_sprite *leader = sprite_at(sprites, first);
    const trp_encoding encoded = trp_encode(leader);
    const uint32_t *slots = take_slots(scene, count, layer_at(sprites, first), overtaken);
    trp_properties_store_shared(scene, slots, count, &encoded, true);
    trp_track *const *tracks = scene->resolved.items + first;
    trp_vec2 positions[TRP_RUN_SLOTS];
    const trp_gpu_look *looks = scene->store.looks;
    const uint64_t *user_data = scene->store.user_data;
    const bool any_waits = scene->store.waiting.end > 0;
    for (size_t i = 0; i < count; i++) {
        const trp_sprite *sprite = sprite_at(sprites, first + i);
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
            trp_source_replace(scene, slots[i], tracks[i]);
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

static void append(trp_scene *scene, sprite_array sprites) {
    trp_submitted *list = &scene->submitted;
    list->count = list->state == TRP_LIST_OPEN ? list->count : 0;
    const bool overtaken = is_rest_overtaken(scene);
    const trp_indices *starts = &scene->work.found;
    for (size_t run = 0; run < starts->count; run++) {
        const size_t end = starts->items[run + 1];
        for (size_t first = starts->items[run]; first < end; first += TRP_RUN_SLOTS) {
            store_run(scene, sprites, first, TRP_MIN(end - first, (size_t)TRP_RUN_SLOTS), overtaken);
        }
    }
    set_state(scene, TRP_LIST_OPEN);
}

static trp_result submit(trp_scene *scene, sprite_array sprites) {
    trp_result result = (TRP_HAS_AVX2() ? check_each_with_avx2 : check_each)(scene, sprites);
    result = result == TRP_OK ? make_room_in_layers(scene, sprites) : result;
    if (result == TRP_OK) {
        append(scene, sprites);
    } else {
        trp_bindings_sweep(&scene->bindings);
    }
    return result;
}

// They may be fields of the host's packed structs.
static trp_result submit_unaligned(trp_scene *scene, sprite_array sprites) {
    trp_sprite *copies = trp_allocate(scene->allocator, sprites.count, sizeof *copies);
    if (copies == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < sprites.count; i++) {
        trp_strided_read(&copies[i], sizeof *copies, sprites.first, sprites.stride, i);
    }
    const trp_result result = submit(scene, (sprite_array){(const char *)copies, sizeof *copies, sprites.count});
    trp_free(scene->allocator, copies);
    return result;
}

trp_result trp_scene_submit(trp_scene *scene, const trp_sprite *sprites, size_t stride, size_t count) {
    TRP_NEED(scene);
    if (count > 0) {
        TRP_NEED(sprites);
    }
    TRP_TRY(make_room(scene, count));
    const sprite_array given = {(const char *)sprites, stride != 0 ? stride : sizeof *sprites, count};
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

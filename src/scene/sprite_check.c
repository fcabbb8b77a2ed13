#include "scene/sprite_check.h"

#include "base/bits.h"
#include "scene/lists.h"
#include "scene/properties.h"
#include "scene/sources.h"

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
static inline size_t take_followers(const checker *state, trp_sprite_array sprites, size_t first, trp_track **tracks) {
    const trp_sprite *leader = state->leader;
    trp_sprite model;
    trp_sprite mask;
    memcpy(&model, leader, sizeof model);
    memcpy(&mask, &state->all_but_own, sizeof mask);
    size_t next = first;
    for (; next < sprites.count; next++) {
        const trp_sprite *sprite = trp_sprite_at(sprites, next);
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

static trp_result check_each(trp_scene *scene, trp_sprite_array sprites) {
    checker state;
    begin_checking(&state, sprites.count);
    trp_track **tracks = scene->resolved.items;
    scene->work.found.count = 0;
    for (size_t i = 0; i < sprites.count;) {
        bool follows = false;
        const trp_result result = check_sprite(scene, &state, trp_sprite_at(sprites, i), i, &tracks[i], &follows);
        if (result != TRP_OK) {
            return trp_fail_at_item(result, i, sprites.count);
        }
        i = follows ? take_followers(&state, sprites, i + 1, tracks) : i + 1;
    }
    scene->work.found.items[scene->work.found.count] = (uint32_t)sprites.count;
    return TRP_OK;
}

TRP_WITH_AVX2 static trp_result check_each_with_avx2(trp_scene *scene, trp_sprite_array sprites) {
    return check_each(scene, sprites);
}

trp_result trp_sprites_check(trp_scene *scene, trp_sprite_array sprites) {
    return (TRP_HAS_AVX2() ? check_each_with_avx2 : check_each)(scene, sprites);
}

// An actor's plain properties: the rule for each, and the bits that it becomes. A new actor, a submitted sprite and a
// part of a label are all described by a trp_sprite.
#ifndef TRP_PROPERTIES_H
#define TRP_PROPERTIES_H

#include "base/bits.h"
#include "base/masks.h"
#include "scene/edits.h"
#include <math.h>
#include <troupe/sprite.h>

typedef struct trp_sizing {
    trp_vec2 size;
    trp_fit fit;
} trp_sizing;

typedef struct trp_pivoting {
    trp_vec2 pivot;
    bool own;
} trp_pivoting;

typedef union trp_value {
    float number;
    trp_vec2 vector;
    trp_rgb color;
    trp_matrix matrix;
    trp_sizing sizing;
    trp_pivoting pivoting;
    bool flag;
    trp_blend blend;
    trp_filter filter;
    uint64_t word;
} trp_value;

typedef enum trp_property_kind {
    TRP_PROPERTY_POSITION,
    TRP_PROPERTY_ROTATION,
    TRP_PROPERTY_SCALE,
    TRP_PROPERTY_MATRIX,
    TRP_PROPERTY_SIZING,
    TRP_PROPERTY_PIVOTING,
    TRP_PROPERTY_TINT,
    TRP_PROPERTY_ADDED,
    TRP_PROPERTY_OPACITY,
    TRP_PROPERTY_FILTER,
    TRP_PROPERTY_BLEND,
    TRP_PROPERTY_VISIBLE,
    TRP_PROPERTY_DEPTH,
    TRP_PROPERTY_USER_DATA,
    TRP_PROPERTY_COUNT,
} trp_property_kind;

static inline bool trp_is_finite(trp_vec2 vector) {
    return isfinite(vector.x) && isfinite(vector.y);
}

static inline bool trp_property_is_valid(trp_property_kind kind, const trp_value *given) {
    switch (kind) {
    case TRP_PROPERTY_ROTATION:
    case TRP_PROPERTY_OPACITY:
    case TRP_PROPERTY_DEPTH:
        return isfinite(given->number);
    case TRP_PROPERTY_POSITION:
    case TRP_PROPERTY_SCALE:
    case TRP_PROPERTY_PIVOTING:
        return trp_is_finite(given->vector);
    case TRP_PROPERTY_MATRIX:
        return isfinite(given->matrix.a) && isfinite(given->matrix.b) && isfinite(given->matrix.c) &&
               isfinite(given->matrix.d) && isfinite(given->matrix.tx) && isfinite(given->matrix.ty);
    case TRP_PROPERTY_SIZING:
        return trp_is_finite(given->sizing.size) && given->sizing.size.x >= 0 && given->sizing.size.y >= 0 &&
               (unsigned)given->sizing.fit <= TRP_FIT_CONTAIN;
    case TRP_PROPERTY_FILTER:
        return (unsigned)given->filter <= TRP_FILTER_PIXEL_ART;
    case TRP_PROPERTY_BLEND:
        return (unsigned)given->blend <= TRP_BLEND_SCREEN;
    default:
        return true;
    }
}

/// What the message says of a value that is not valid.
const char *trp_property_rule(trp_property_kind kind);

static inline trp_result trp_property_check(trp_property_kind kind, const trp_value *given) {
    return trp_property_is_valid(kind, given) ? TRP_OK : TRP_FAIL(TRP_ERROR_ARGUMENT, "%s", trp_property_rule(kind));
}

/// Checks each of a sprite's properties in turn.
trp_result trp_properties_check_each(const trp_sprite *sprite);

/// Checks all of a sprite but its source, and finds its layer.
static inline trp_result trp_properties_check(const trp_scene *scene, const trp_sprite *sprite, uint16_t *layer) {
    // A sum is finite only if its terms are.
    const trp_matrix *m = sprite->matrix;
    const float sum = (sprite->position.x + sprite->position.y) + (sprite->scale.x + sprite->scale.y) +
                      (sprite->size.x + sprite->size.y) + (sprite->pivot.x + sprite->pivot.y) +
                      (sprite->rotation + sprite->opacity) + sprite->depth +
                      (m != NULL ? (m->a + m->b) + (m->c + m->d) + (m->tx + m->ty) : 0);
    const bool plainly_valid =
        isfinite(sum) && sprite->size.x >= 0 && sprite->size.y >= 0 && (unsigned)sprite->fit <= TRP_FIT_CONTAIN &&
        (unsigned)sprite->filter <= TRP_FILTER_PIXEL_ART && (unsigned)sprite->blend <= TRP_BLEND_SCREEN;
    TRP_TRY(plainly_valid ? TRP_OK : trp_properties_check_each(sprite));
    return trp_scene_find_layer(scene, sprite->layer, layer);
}

static inline float trp_clamp_opacity(float opacity) {
    return TRP_MIN(TRP_MAX(opacity, 0), 1);
}

static inline trp_style_bits trp_color_bits(trp_rgb color) {
    uint16_t red_and_green = 0;
    memcpy(&red_and_green, &color, sizeof red_and_green);
    return red_and_green | (trp_style_bits)color.b << 16;
}

static inline trp_style_bits trp_opacity_bits(float opacity) {
    return (trp_style_bits)lrintf(trp_clamp_opacity(opacity) * 255) << TRP_STYLE_OPACITY;
}

/// `shift` is TRP_STYLE_TINT or TRP_STYLE_ADDED.
static inline void trp_property_store_color(trp_scene *scene, uint32_t slot, int shift, trp_rgb color) {
    trp_edit_style(scene, slot, TRP_RGB_BITS << shift, trp_color_bits(color) << shift);
}

static inline void trp_property_store_opacity(trp_scene *scene, uint32_t slot, float opacity) {
    scene->store.players[slot].opacity = trp_clamp_opacity(opacity);
    trp_edit_style(scene, slot, trp_opacity_bits(1), trp_opacity_bits(opacity));
}

static inline uint32_t trp_fit_flags(trp_fit fit) {
    static const uint8_t flags[] = {[TRP_FIT_STRETCH] = TRP_LOOK_STRETCH, [TRP_FIT_CONTAIN] = TRP_LOOK_CONTAIN};
    return flags[fit];
}

static inline uint32_t trp_filter_flags(trp_filter filter) {
    static const uint8_t flags[] = {[TRP_FILTER_LINEAR] = TRP_LOOK_LINEAR, [TRP_FILTER_PIXEL_ART] = TRP_LOOK_PIXEL_ART};
    return flags[filter];
}

static inline uint32_t trp_blend_flags(trp_blend blend) {
    return blend == TRP_BLEND_ADD ? TRP_LOOK_ADDITIVE : 0;
}

static inline trp_vec2 trp_kept_pivot(trp_vec2 pivot, bool own) {
    return own ? pivot : (trp_vec2){0.5F, 0.5F};
}

/// A sprite's properties as the store holds them, but for those in which neighbours in a list mostly differ.
typedef struct trp_encoding {
    trp_style_bits style; ///< With no tint.
    trp_gpu_basis basis;
    trp_gpu_box box;
    float depth;
    trp_blend blend;
} trp_encoding;

static const trp_style_bits TRP_ENCODED_STYLE =
    ~((trp_style_bits)(TRP_LOOK_UNEVEN | TRP_LOOK_POSED) << TRP_STYLE_FLAGS);

static inline trp_encoding trp_encode(const trp_sprite *sprite) {
    const trp_matrix *m = sprite->matrix;
    const uint32_t flags = trp_fit_flags(sprite->fit) | (sprite->has_pivot ? TRP_LOOK_PIVOT : 0) |
                           trp_filter_flags(sprite->filter) | trp_blend_flags(sprite->blend);
    return (trp_encoding){
        trp_opacity_bits(sprite->opacity) | trp_color_bits(sprite->added) << TRP_STYLE_ADDED | trp_flag_bits(flags),
        m != NULL ? (trp_gpu_basis){m->a, m->b, m->c, m->d} : trp_basis_of(sprite->rotation, sprite->scale),
        {sprite->size, trp_kept_pivot(sprite->pivot, sprite->has_pivot)},
        sprite->depth,
        sprite->blend,
    };
}

/// The fields, but for the rotation, that decide the encoding and the layer of both a trp_sprite and a trp_actor_desc.
#define TRP_MASK_ENCODED_FIELDS(mask)                                                                                  \
    do {                                                                                                               \
        TRP_MASK_FIELD(mask, scale);                                                                                   \
        TRP_MASK_FIELD(mask, size);                                                                                    \
        TRP_MASK_FIELD(mask, fit);                                                                                     \
        TRP_MASK_FIELD(mask, has_pivot);                                                                               \
        TRP_MASK_FIELD(mask, pivot);                                                                                   \
        TRP_MASK_FIELD(mask, added);                                                                                   \
        TRP_MASK_FIELD(mask, opacity);                                                                                 \
        TRP_MASK_FIELD(mask, blend);                                                                                   \
        TRP_MASK_FIELD(mask, filter);                                                                                  \
        TRP_MASK_FIELD(mask, layer);                                                                                   \
        TRP_MASK_FIELD(mask, depth);                                                                                   \
    } while (0)

/// Fills in a mask of the fields that decide a sprite's encoding and its layer.
static inline void trp_mask_encoded_fields(trp_sprite *mask) {
    memset(mask, 0, sizeof *mask);
    TRP_MASK_FIELD(mask, rotation);
    TRP_MASK_FIELD(mask, matrix);
    TRP_MASK_ENCODED_FIELDS(mask);
}

static inline trp_vec2 trp_sprite_position(const trp_sprite *sprite) {
    return sprite->matrix != NULL ? (trp_vec2){sprite->matrix->tx, sprite->matrix->ty} : sprite->position;
}

/// Stores what alike sprites share, in slots of their layer.
static TRP_INLINE void trp_properties_store_shared(trp_scene *scene, const uint32_t *slots, size_t count,
                                                   const trp_encoding *encoded, bool visible) {
    const trp_encoding shared = *encoded;
    for (size_t i = 0; i < count; i++) {
        trp_edit_rank(scene, slots[i], shared.depth, shared.blend, visible);
    }
    // In a layer that has never been transformed, the old bases are known without a look at them.
    const bool transformed = (trp_scene_layer_of(scene, slots[0])->features & TRP_FEATURE_TRANSFORMED) != 0;
    for (size_t i = 0; (transformed || !trp_basis_is_identity(shared.basis)) && i < count; i++) {
        trp_edit_basis(scene, slots[i], shared.basis);
    }
    for (size_t i = 0; (shared.style & trp_flag_bits(TRP_LOOK_BOXED)) != 0 && i < count; i++) {
        trp_edit_box(scene, slots[i], shared.box);
    }
}

static inline trp_style_bits trp_tinted(trp_style_bits style, const trp_sprite *sprite) {
    return style | trp_color_bits(sprite->tint) << TRP_STYLE_TINT;
}

/// Stores the rest of a checked sprite, but for its source and position. `style` is that of its encoding.
static inline void trp_properties_store_own(trp_scene *scene, uint32_t slot, const trp_sprite *sprite,
                                            trp_style_bits style) {
    trp_edit_style(scene, slot, TRP_ENCODED_STYLE, trp_tinted(style, sprite));
    trp_edit_user_data(scene, slot, sprite->user_data);
}

/// Whether that would change nothing, for a slot with this look and user data.
static inline bool trp_properties_own_are_stored(const trp_gpu_look *look, uint64_t user_data, const trp_sprite *sprite,
                                                 trp_style_bits style) {
    return (((trp_style_of(look) & TRP_ENCODED_STYLE) ^ trp_tinted(style, sprite)) | (user_data ^ sprite->user_data)) ==
           0;
}

/// Stores all but the source for an actor, which also keeps what does not show, for its getters and later setters.
static inline void trp_properties_store_actor(trp_scene *scene, uint32_t slot, const trp_sprite *sprite, bool visible) {
    trp_player *player = &scene->store.players[slot];
    player->scale = sprite->scale;
    player->rotation = sprite->rotation;
    player->opacity = trp_clamp_opacity(sprite->opacity);
    const trp_encoding encoded = trp_encode(sprite);
    trp_properties_store_shared(scene, &slot, 1, &encoded, visible);
    trp_properties_store_own(scene, slot, sprite, encoded.style);
    trp_edit_position(scene, slot, trp_sprite_position(sprite));
    trp_edit_box(scene, slot, encoded.box);
}

#endif

// The one place that writes an actor. Each call does nothing if the value is already there. Otherwise it marks what the
// device lacks, and tells the actor's layer what changed and which features are now in use.
#ifndef TRP_EDITS_H
#define TRP_EDITS_H

#include "scene/scene.h"
#include <string.h>

/// The first half of a trp_gpu_look, as one number.
typedef uint64_t trp_style_bits;

enum { TRP_STYLE_TINT = 0, TRP_STYLE_OPACITY = 24, TRP_STYLE_ADDED = 32, TRP_STYLE_FLAGS = 56 };

static const trp_style_bits TRP_RGB_BITS = 0xffffff;

static inline trp_style_bits trp_flag_bits(uint32_t flags) {
    return (trp_style_bits)flags << TRP_STYLE_FLAGS;
}

/// Adds a visible actor at the origin that shows nothing. The store and the layer have room.
uint32_t trp_edit_add(trp_scene *scene, uint16_t layer, uint64_t birth, bool has_handle);

/// The actor holds no track.
void trp_edit_remove(trp_scene *scene, uint32_t slot);

/// Makes the actor the newest member of a layer, which has room, and may be its own.
void trp_edit_join(trp_scene *scene, uint32_t slot, uint16_t layer, uint64_t birth);

/// Shows `steps` frames of the table, from `first` on.
void trp_edit_frames(trp_scene *scene, uint32_t slot, uint32_t first, uint32_t steps, bool uneven);

/// Moves TRP_RUN_SLOTS actors of one layer, from `slot` on. `positions` need not be aligned.
void trp_edit_positions(trp_scene *scene, uint32_t slot, const void *positions);

/// These two finish the calls below, once those have found a change.
void trp_edit_note_style(trp_scene *scene, uint32_t slot, trp_style_bits old, trp_style_bits style);
void trp_edit_note_rank(trp_scene *scene, uint32_t slot, trp_rank rank);

static inline void trp_edit_mark(trp_store *store, trp_stream stream, uint32_t slot) {
    trp_bitset_add(&store->changed[stream], slot / TRP_BLOCK_SLOTS);
}

/// Writes a slot's element of `stream`, which is at `element`, and returns whether that changed it.
static inline bool trp_edit_stream(trp_store *store, trp_stream stream, uint32_t slot, void *element,
                                   const void *value) {
    if (memcmp(element, value, trp_stream_texel_bytes(stream)) == 0) {
        return false;
    }
    memcpy(element, value, trp_stream_texel_bytes(stream));
    trp_edit_mark(store, stream, slot);
    return true;
}

static inline void trp_edit_log_bounds(trp_scene *scene, uint32_t slot) {
    trp_edit_log_add(&trp_scene_layer_of(scene, slot)->bounds, scene->store.ranks[slot].member);
}

static inline void trp_edit_position(trp_scene *scene, uint32_t slot, trp_vec2 position) {
    trp_store *store = &scene->store;
    const float old_y = store->positions[slot].y;
    if (trp_edit_stream(store, TRP_STREAM_POSITION, slot, &store->positions[slot], &position)) {
        trp_layer_state *layer = trp_scene_layer_of(scene, slot);
        const uint32_t member = store->ranks[slot].member;
        trp_edit_log_add(&layer->bounds, member);
        if (layer->desc.y_sorted && position.y != old_y) {
            trp_edit_log_add(&layer->ranks, member);
        }
    }
}

static inline void trp_edit_basis(trp_scene *scene, uint32_t slot, trp_gpu_basis basis) {
    if (trp_edit_stream(&scene->store, TRP_STREAM_BASIS, slot, &scene->store.bases[slot], &basis)) {
        trp_scene_layer_of(scene, slot)->features |= trp_basis_is_identity(basis) ? 0 : TRP_FEATURE_TRANSFORMED;
        trp_edit_log_bounds(scene, slot);
    }
}

static inline void trp_edit_box(trp_scene *scene, uint32_t slot, trp_gpu_box box) {
    if (trp_edit_stream(&scene->store, TRP_STREAM_BOX, slot, &scene->store.boxes[slot], &box)) {
        trp_edit_log_bounds(scene, slot);
    }
}

static inline trp_style_bits trp_style_of(const trp_gpu_look *look) {
    trp_style_bits style = 0;
    memcpy(&style, look, sizeof style);
    return style;
}

/// Sets the bits of the actor's style that are in `mask`.
static inline void trp_edit_style(trp_scene *scene, uint32_t slot, trp_style_bits mask, trp_style_bits bits) {
    const trp_style_bits old = trp_style_of(&scene->store.looks[slot]);
    if ((old & mask) != bits) {
        trp_edit_note_style(scene, slot, old, (old & ~mask) | bits);
    }
}

static inline void trp_edit_rank(trp_scene *scene, uint32_t slot, float depth, trp_blend blend, bool visible) {
    const trp_rank *old = &scene->store.ranks[slot];
    if (old->depth != depth || old->blend != blend || old->visible != visible) {
        trp_edit_note_rank(scene, slot, (trp_rank){depth, old->member, old->layer, (uint8_t)blend, visible});
    }
}

/// If the layer is another, it has room.
static inline void trp_edit_layer(trp_scene *scene, uint32_t slot, uint16_t layer) {
    if (scene->store.ranks[slot].layer != layer) {
        trp_edit_join(scene, slot, layer, scene->store.births[slot]);
    }
}

static inline void trp_edit_phase(trp_scene *scene, uint32_t slot, trp_gpu_phase phase) {
    trp_gpu_phase *old = &scene->store.phases[slot];
    if (old->base != phase.base || old->increment != phase.increment) {
        *old = phase;
        trp_edit_mark(&scene->store, TRP_STREAM_PHASE, slot);
    }
}

static inline void trp_edit_user_data(trp_scene *scene, uint32_t slot, uint64_t user_data) {
    scene->store.user_data[slot] = user_data;
}

#endif

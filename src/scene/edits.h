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

/// Moves TRP_RUN_SLOTS actors, from `slot` on, whose layers are among `layers`. `positions` need not be aligned.
void trp_edit_positions(trp_scene *scene, uint32_t slot, trp_layer_bits layers, const void *positions);

/// These two finish the calls below, once those have found a change.
void trp_edit_note_style(trp_scene *scene, uint32_t slot, trp_style_bits old, trp_style_bits style);
void trp_edit_note_rank(trp_scene *scene, uint32_t slot, float depth, trp_blend blend, bool visible);

static inline void trp_edit_mark(trp_store *store, trp_stream stream, uint32_t slot) {
    trp_bitset_add(&store->changed[stream], slot / TRP_BLOCK_SLOTS);
}

static inline bool trp_same_vector(trp_vec2 a, trp_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static inline void trp_edit_log_bounds(trp_scene *scene, uint32_t slot) {
    trp_edit_log_add(&trp_scene_layer_of(scene, slot)->bounds, scene->store.ranks[slot].member);
}

static inline void trp_edit_position(trp_scene *scene, uint32_t slot, trp_vec2 position) {
    trp_store *store = &scene->store;
    const trp_vec2 old = store->positions[slot];
    if (!trp_same_vector(old, position)) {
        store->positions[slot] = position;
        trp_edit_mark(store, TRP_STREAM_POSITION, slot);
        trp_layer_state *layer = trp_scene_layer_of(scene, slot);
        const uint32_t member = store->ranks[slot].member;
        trp_edit_log_add(&layer->bounds, member);
        if (layer->desc.y_sorted && position.y != old.y) {
            trp_edit_log_add(&layer->ranks, member);
        }
    }
}

static inline void trp_edit_basis(trp_scene *scene, uint32_t slot, trp_gpu_basis basis) {
    trp_gpu_basis *old = &scene->store.bases[slot];
    if (old->a != basis.a || old->b != basis.b || old->c != basis.c || old->d != basis.d) {
        *old = basis;
        trp_edit_mark(&scene->store, TRP_STREAM_BASIS, slot);
        trp_scene_layer_of(scene, slot)->features |= TRP_FEATURE_TRANSFORMED;
        trp_edit_log_bounds(scene, slot);
    }
}

static inline void trp_edit_box(trp_scene *scene, uint32_t slot, trp_gpu_box box) {
    trp_gpu_box *old = &scene->store.boxes[slot];
    if (!trp_same_vector(old->size, box.size) || !trp_same_vector(old->pivot, box.pivot)) {
        *old = box;
        trp_edit_mark(&scene->store, TRP_STREAM_BOX, slot);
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
        trp_edit_note_rank(scene, slot, depth, blend, visible);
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

// The one place that writes an actor. Each call does nothing if the value is already there. Otherwise it marks what the
// device lacks, and tells the actor's layer what changed and which features are now in use.
#ifndef TRP_EDITS_H
#define TRP_EDITS_H

#include "scene/reach.h"
#include <string.h>

/// The first half of a trp_gpu_look, as one number.
typedef uint64_t trp_style_bits;

enum { TRP_STYLE_TINT = 0, TRP_STYLE_OPACITY = 24, TRP_STYLE_ADDED = 32, TRP_STYLE_FLAGS = 56 };

static const trp_style_bits TRP_RGB_BITS = 0xffffff;

static inline trp_style_bits trp_flag_bits(uint32_t flags) {
    return (trp_style_bits)flags << TRP_STYLE_FLAGS;
}

/// Adds a visible actor at the origin that shows nothing, for which the store has room. It must then enter its layer,
/// or be adopted.
uint32_t trp_edit_add(trp_scene *scene, uint16_t layer, uint64_t birth, bool has_handle);

/// Adds copies of a member that this public call has just created, and lists their slots. The store and the layer have
/// room. The caller may write their streams directly, and must have them take their holds and start their cursors.
void trp_edit_add_copies(trp_scene *scene, uint32_t model, uint32_t *slots, size_t count);

/// Has a sprite that is not posed draw what another does, moved by `offset`. It takes no hold on that one's tracks.
void trp_edit_imitate(trp_scene *scene, uint32_t slot, uint32_t model, trp_vec2 offset);

/// Says which views draw a sprite that this public call has just added.
static inline void trp_edit_detail(trp_scene *scene, uint32_t slot, trp_detail detail) {
    scene->store.ranks[slot].detail = detail & 31U;
}

/// Makes an actor that is not posed the newest member of a layer, which has room, and may be its own.
void trp_edit_join(trp_scene *scene, uint32_t slot, uint16_t layer, uint64_t birth);

/// The two halves of that, for an actor that is no member: giving it another layer, and joining its own.
void trp_edit_relabel(trp_scene *scene, uint32_t slot, uint16_t layer);
void trp_edit_enter(trp_scene *scene, uint32_t slot);

/// Shows `steps` frames of the table, from `first` on.
void trp_edit_frames(trp_scene *scene, uint32_t slot, uint32_t first, uint32_t steps, bool uneven);

/// Moves TRP_RUN_SLOTS actors that are not posed, from `slot` on, whose layers are among `layers`. `positions` need not
/// be aligned.
void trp_edit_positions(trp_scene *scene, uint32_t slot, trp_layer_bits layers, const void *positions);

/// These two finish the calls below, once those have found a change.
void trp_edit_note_style(trp_scene *scene, uint32_t slot, trp_style_bits old, trp_style_bits style);
void trp_edit_note_rank(trp_scene *scene, uint32_t slot, float depth, trp_blend blend, bool visible);

/// These are for a posed actor. The first takes a basis that is the one of its player's rotation and scale, or a
/// matrix.
void trp_edit_posed_basis(trp_scene *scene, uint32_t slot, trp_gpu_basis basis);
void trp_edit_posed_position(trp_scene *scene, uint32_t slot, bool has_new_y);
void trp_edit_shape(trp_scene *scene, uint32_t slot, trp_gpu_shape shape, float shear);
void trp_edit_parent(trp_scene *scene, uint32_t slot, uint32_t parent, uint32_t follows);

/// The store has its extras, and for a shape of several pieces its kin.
void trp_edit_extra(trp_scene *scene, uint32_t slot, trp_gpu_extra extra);

/// Works out again which of an actor and its descendants show.
void trp_edit_note_visibility(trp_scene *scene, uint32_t top);

/// Has a child's siblings sorted, unless it is in order among them.
void trp_edit_note_sibling(trp_scene *scene, uint32_t child);

/// Logs that the entries of an actor's family have changed.
void trp_edit_log_family(trp_scene *scene, uint32_t slot);

static inline void trp_edit_mark(trp_store *store, trp_stream stream, uint32_t slot) {
    trp_bitset_add(&store->changed[stream], slot / TRP_BLOCK_SLOTS);
}

static inline void trp_edit_mark_whole(trp_store *store, uint32_t slot) {
    for (trp_stream stream = 0; stream < (trp_stream)TRP_ACTOR_STREAMS; stream++) {
        trp_edit_mark(store, stream, slot);
    }
}

static inline void trp_edit_log_bounds(trp_scene *scene, uint32_t slot) {
    const trp_rank *rank = &scene->store.ranks[slot];
    if (rank->member == TRP_NONE || rank->emits) {
        trp_reach_widen(scene, slot);
    } else {
        trp_edit_log_add(&trp_scene_layer_of(scene, slot)->bounds, rank->member);
    }
}

static inline void trp_edit_log_place(trp_scene *scene, uint32_t slot, bool has_new_y) {
    trp_layer_state *layer = trp_scene_layer_of(scene, slot);
    const uint32_t member = scene->store.ranks[slot].member;
    trp_edit_log_bounds(scene, slot);
    if (layer->desc.y_sorted && has_new_y && member != TRP_NONE) {
        trp_edit_log_add(&layer->ys, member);
    }
}

/// Has the labels among an actor and its descendants look again at how large they show.
static inline void trp_edit_note_labels(trp_scene *scene, uint32_t slot) {
    if (scene->label_calls != NULL && scene->store.ranks[slot].expands) {
        scene->label_calls->note_family(scene, slot);
    }
}

/// Logs an edit that moves, turns or scales a posed actor, now or later.
static inline void trp_edit_note_pose(trp_scene *scene, uint32_t slot, bool has_new_y) {
    if (scene->emitters.count > 0 && scene->store.ranks[slot].expands) {
        scene->store.kin[slot].edited = (uint32_t)++scene->pose_edits;
    }
    trp_edit_log_place(scene, slot, has_new_y);
}

static inline void trp_edit_position(trp_scene *scene, uint32_t slot, trp_vec2 position) {
    trp_store *store = &scene->store;
    const trp_vec2 old = store->positions[slot];
    if (trp_same_vector(old, position)) {
        return;
    }
    const trp_rank rank = store->ranks[slot];
    store->positions[slot] = position;
    trp_edit_mark(store, TRP_STREAM_POSITION, slot);
    if (rank.posed) {
        trp_edit_posed_position(scene, slot, position.y != old.y);
        return;
    }
    trp_layer_state *layer = &scene->layers.items[rank.layer];
    trp_edit_log_add(&layer->bounds, rank.member);
    if (layer->desc.y_sorted && position.y != old.y) {
        trp_edit_log_add(&layer->ys, rank.member);
    }
}

/// trp_edit_position() and trp_edit_frames() in one, for a child that shows one frame and has no box, shear, motion,
/// children or particles. Mostly it stays within its parent's reach, and then its layer need not hear of it.
static inline void trp_edit_plain_child(trp_scene *scene, uint32_t slot, trp_vec2 position, uint32_t frame) {
    trp_store *store = &scene->store;
    const bool moves = !trp_same_vector(store->positions[slot], position);
    const bool changes = store->looks[slot].first_frame != frame;
    if (moves) {
        store->positions[slot] = position;
        trp_edit_mark(store, TRP_STREAM_POSITION, slot);
    }
    if (changes) {
        store->looks[slot].first_frame = frame;
        trp_edit_mark(store, TRP_STREAM_LOOK, slot);
        scene->source_version++;
    }
    const trp_gpu_basis shape = store->bases[slot];
    const float radius = scene->bindings.table.extents.items[frame].radius * TRP_MAX(fabsf(shape.c), fabsf(shape.d));
    const float room = store->kin[store->links[slot].parent].reach - radius * TRP_REACH_SLACK;
    const bool is_within = room >= 0 && position.x * position.x + position.y * position.y <= room * room;
    if ((moves || changes) && (!is_within || trp_scene_layer_of(scene, slot)->margin > 0)) {
        trp_reach_widen(scene, slot);
    }
}

static inline void trp_edit_basis(trp_scene *scene, uint32_t slot, trp_gpu_basis basis) {
    trp_gpu_basis *old = &scene->store.bases[slot];
    if (scene->store.links != NULL && scene->store.ranks[slot].posed) {
        trp_edit_posed_basis(scene, slot, basis);
    } else if (!trp_basis_equals(*old, basis)) {
        *old = basis;
        trp_edit_mark(&scene->store, TRP_STREAM_BASIS, slot);
        trp_scene_layer_of(scene, slot)->features |= TRP_FEATURE_TRANSFORMED;
        trp_edit_log_bounds(scene, slot);
    }
}

static inline trp_gpu_shape trp_shape_of(const trp_player *player) {
    return (trp_gpu_shape){player->rotation != 0 ? trp_direction_of(player->rotation) : (trp_vec2){1, 0},
                           player->scale};
}

static inline void trp_edit_mark_link(trp_store *store, uint32_t slot) {
    trp_bitset_add(&store->changed_links, slot / TRP_BLOCK_SLOTS);
}

/// Has an actor's link count, and its basis become a shape, for good. The store has its links.
static inline void trp_edit_make_posed(trp_scene *scene, uint32_t slot) {
    trp_store *store = &scene->store;
    if (store->ranks[slot].posed) {
        return;
    }
    const trp_gpu_basis basis = store->bases[slot];
    const trp_player *player = &store->players[slot];
    store->ranks[slot].posed = true;
    store->looks[slot].flags |= TRP_LOOK_POSED;
    store->bases[slot] = (trp_gpu_basis){1, 0, 1, 1};
    if (!trp_basis_is_identity(basis) || player->scale.x != 1) {
        trp_edit_posed_basis(scene, slot, basis);
    }
    trp_edit_mark(store, TRP_STREAM_LOOK, slot);
    trp_edit_mark(store, TRP_STREAM_BASIS, slot);
    trp_edit_mark_link(store, slot);
    trp_store_break_runs(store, slot);
}

static inline void trp_edit_first_motion(trp_scene *scene, uint32_t slot, uint32_t texel) {
    scene->store.links[slot].motion = texel;
    scene->store.ranks[slot].has_motion = texel != 0;
    trp_edit_mark_link(&scene->store, slot);
}

static inline void trp_edit_travels(trp_scene *scene, uint32_t slot, bool travels) {
    trp_rank *rank = &scene->store.ranks[slot];
    if (rank->travels != travels && rank->member != TRP_NONE) {
        trp_layer_note_travel(trp_scene_layer_of(scene, slot), rank->member, travels);
    }
    rank->travels = travels;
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

/// For a submitted sprite. If the layer is another, it has room.
static inline void trp_edit_layer(trp_scene *scene, uint32_t slot, uint16_t layer) {
    if (scene->store.ranks[slot].layer != layer) {
        trp_edit_join(scene, slot, layer, scene->store.births[slot]);
    }
}

/// Has the tiles that were copied from a model follow it.
static inline void trp_edit_note_model(trp_scene *scene, uint32_t slot) {
    scene->model_edits += scene->tiles != NULL && scene->store.ranks[slot].detail == TRP_DETAIL_MODEL;
}

static inline void trp_edit_phase(trp_scene *scene, uint32_t slot, trp_gpu_phase phase) {
    trp_gpu_phase *old = &scene->store.phases[slot];
    if (old->base != phase.base || old->increment != phase.increment) {
        *old = phase;
        trp_edit_mark(&scene->store, TRP_STREAM_PHASE, slot);
        trp_edit_note_model(scene, slot);
    }
}

static inline void trp_edit_user_data(trp_scene *scene, uint32_t slot, uint64_t user_data) {
    scene->store.user_data[slot] = user_data;
}

#endif

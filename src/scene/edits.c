#include "scene/edits.h"

#include "base/bits.h"
#include "scene/kin.h"
#include <troupe/family.h>

static trp_features features_of(trp_style_bits style) {
    return ((style & trp_flag_bits(TRP_LOOK_BOXED)) != 0 ? TRP_FEATURE_BOXED : 0) |
           ((style & trp_flag_bits(TRP_LOOK_SMOOTH)) != 0 ? TRP_FEATURE_SMOOTH : 0) |
           ((style & TRP_RGB_BITS << TRP_STYLE_ADDED) != 0 ? TRP_FEATURE_ADDED : 0);
}

static trp_features features_of_extra(const trp_scene *scene, uint32_t slot) {
    const trp_gpu_extra extra = scene->store.extras[slot];
    const trp_gpu_piece *piece = extra.shape != 0 ? trp_table_at(&scene->records, extra.shape) : NULL;
    return ((extra.shape | extra.clipping | extra.parameters) != 0 ? TRP_FEATURE_EXTRAS : 0) |
           (piece != NULL ? TRP_FEATURE_SHAPED : 0) |
           (piece != NULL && (piece->kind & TRP_PIECE_KIND) != TRP_PIECE_BOX ? TRP_FEATURE_LINES : 0) |
           (extra.clipping != 0 ? TRP_FEATURE_CLIPPED : 0);
}

static uint32_t steps_and_layer(uint32_t steps, uint16_t layer) {
    return steps | (uint32_t)layer << TRP_STEP_BITS;
}

uint32_t trp_edit_add(trp_scene *scene, uint16_t layer, uint64_t birth, bool has_handle) {
    trp_store *store = &scene->store;
    const uint32_t slot = trp_store_add(store, has_handle);
    store->positions[slot] = (trp_vec2){0};
    store->looks[slot] = (trp_gpu_look){.first_frame = TRP_EMPTY_FRAME, .steps_and_layer = steps_and_layer(1, layer)};
    store->bases[slot] = (trp_gpu_basis){1, 0, 0, 1};
    store->phases[slot] = (trp_gpu_phase){0};
    store->boxes[slot] = (trp_gpu_box){.pivot = {0.5F, 0.5F}};
    store->ranks[slot] = (trp_rank){.member = TRP_NONE, .layer = layer, .visible = true, .shows = true};
    store->births[slot] = birth;
    store->user_data[slot] = 0;
    trp_edit_mark_whole(store, slot);
    return slot;
}

void trp_edit_add_copies(trp_scene *scene, uint32_t model, uint32_t *slots, size_t count) {
    trp_store *store = &scene->store;
    trp_store_add_copies(store, model, slots, count);
    // The model's marks hold for its whole block.
    for (size_t i = 0, block = model / TRP_BLOCK_SLOTS; i < count; block = slots[i++] / TRP_BLOCK_SLOTS) {
        store->births[slots[i]] = trp_scene_next_birth(scene);
        if (slots[i] / TRP_BLOCK_SLOTS != block) {
            trp_edit_mark_whole(store, slots[i]);
        }
    }
    trp_layer_join_each(trp_scene_layer_of(scene, model), store, slots, count);
}

void trp_edit_imitate(trp_scene *scene, uint32_t slot, uint32_t model, trp_vec2 offset) {
    const trp_store *store = &scene->store;
    const trp_gpu_look *look = &store->looks[model];
    const trp_rank rank = store->ranks[model];
    trp_edit_position(scene, slot, trp_sum_of(store->positions[model], offset));
    trp_edit_style(scene, slot, UINT64_MAX, trp_style_of(look));
    trp_edit_frames(scene, slot, look->first_frame, look->steps_and_layer & TRP_STEP_MASK,
                    (look->flags & TRP_LOOK_UNEVEN) != 0);
    trp_edit_basis(scene, slot, store->bases[model]);
    trp_edit_phase(scene, slot, store->phases[model]);
    trp_edit_box(scene, slot, store->boxes[model]);
    trp_edit_rank(scene, slot, rank.depth, (trp_blend)rank.blend, true);
}

void trp_edit_relabel(trp_scene *scene, uint32_t slot, uint16_t layer) {
    trp_store *store = &scene->store;
    trp_rank *rank = &store->ranks[slot];
    trp_gpu_look *look = &store->looks[slot];
    trp_layer_state *joined = &scene->layers.items[layer];
    // What a posed actor uses is not all in its own streams.
    const trp_features carried = TRP_FEATURES_POSED | TRP_FEATURE_TRANSFORMED | TRP_FEATURE_ADDED;
    if (rank->posed) {
        joined->features |= trp_scene_layer_of(scene, slot)->features & carried;
    } else if (!trp_basis_is_identity(store->bases[slot])) {
        joined->features |= TRP_FEATURE_TRANSFORMED;
    }
    joined->features |= features_of(trp_style_of(look)) | (store->extras != NULL ? features_of_extra(scene, slot) : 0);
    joined->uses_equations |= rank->blend > TRP_BLEND_ADD;
    rank->layer = layer;
    look->steps_and_layer = steps_and_layer(look->steps_and_layer & TRP_STEP_MASK, layer);
    trp_edit_mark(store, TRP_STREAM_LOOK, slot);
    trp_store_break_runs(store, slot);
}

void trp_edit_enter(trp_scene *scene, uint32_t slot) {
    trp_layer_state *layer = trp_scene_layer_of(scene, slot);
    layer->uses_depth |= scene->store.ranks[slot].depth != 0;
    trp_layer_join(layer, &scene->store, slot);
}

void trp_edit_join(trp_scene *scene, uint32_t slot, uint16_t layer, uint64_t birth) {
    trp_store *store = &scene->store;
    trp_layer_leave(trp_scene_layer_of(scene, slot), store, slot);
    store->births[slot] = birth;
    if (store->ranks[slot].layer != layer) {
        trp_edit_relabel(scene, slot, layer);
    }
    trp_edit_enter(scene, slot);
}

void trp_edit_frames(trp_scene *scene, uint32_t slot, uint32_t first, uint32_t steps, bool uneven) {
    trp_gpu_look *look = &scene->store.looks[slot];
    trp_edit_style(scene, slot, trp_flag_bits(TRP_LOOK_UNEVEN), uneven ? trp_flag_bits(TRP_LOOK_UNEVEN) : 0);
    if (look->first_frame != first || (look->steps_and_layer & TRP_STEP_MASK) != steps) {
        look->first_frame = first;
        look->steps_and_layer = steps_and_layer(steps, scene->store.ranks[slot].layer);
        trp_edit_mark(&scene->store, TRP_STREAM_LOOK, slot);
        trp_edit_log_bounds(scene, slot);
        scene->source_version++;
        scene->pose_edits += scene->store.ranks[slot].emits;
        trp_edit_note_model(scene, slot);
    }
}

static bool logs_moves(const trp_layer_state *layer) {
    return trp_edit_log_is_open(&layer->bounds) || (layer->desc.y_sorted && trp_edit_log_is_open(&layer->ys));
}

// If none of the layers has a reader for its moves, counts that many in each and returns true. A log that has no reader
// may count too many.
static bool count_moves(trp_scene *scene, trp_layer_bits layers, uint32_t count) {
    for (; layers != 0; layers &= layers - 1) {
        for (size_t i = trp_trailing_zeros(layers); i < scene->layers.count; i += TRP_LAYER_BITS) {
            trp_layer_state *layer = &scene->layers.items[i];
            if (logs_moves(layer)) {
                return false;
            }
            layer->bounds.head += count;
            layer->ys.head += layer->desc.y_sorted ? count : 0;
        }
    }
    return true;
}

void trp_edit_positions(trp_scene *scene, uint32_t slot, trp_layer_bits layers, const void *positions) {
    trp_store *store = &scene->store;
    char *old = (char *)&store->positions[slot];
    if (memcmp(old, positions, TRP_RUN_SLOTS * sizeof(trp_vec2)) == 0) {
        return;
    }
    if (!count_moves(scene, layers, TRP_RUN_SLOTS)) {
        for (uint32_t i = 0; i < TRP_RUN_SLOTS; i++) {
            trp_vec2 position;
            memcpy(&position, (const char *)positions + i * sizeof position, sizeof position);
            trp_edit_position(scene, slot + i, position);
        }
        return;
    }
    for (size_t offset = 0; offset < TRP_RUN_SLOTS * sizeof(trp_vec2); offset += TRP_CACHE_LINE) {
        TRP_PREFETCH_STREAM(old + offset);
        TRP_PREFETCH_STREAM((const char *)positions + offset);
        memcpy(old + offset, (const char *)positions + offset, TRP_CACHE_LINE);
    }
    trp_bitset_add_range(&store->changed[TRP_STREAM_POSITION], slot / TRP_BLOCK_SLOTS,
                         (slot + TRP_RUN_SLOTS - 1) / TRP_BLOCK_SLOTS + 1);
}

void trp_edit_note_style(trp_scene *scene, uint32_t slot, trp_style_bits old, trp_style_bits style) {
    memcpy(&scene->store.looks[slot], &style, sizeof style);
    trp_edit_mark(&scene->store, TRP_STREAM_LOOK, slot);
    const trp_features gained = features_of(style) & ~features_of(old);
    if (gained != 0) {
        trp_scene_layer_of(scene, slot)->features |= gained;
    }
    if (((old ^ style) & trp_flag_bits(TRP_LOOK_BOXED)) != 0) {
        trp_edit_log_bounds(scene, slot);
    }
}

void trp_edit_note_rank(trp_scene *scene, uint32_t slot, float depth, trp_blend blend, bool visible) {
    trp_layer_state *layer = trp_scene_layer_of(scene, slot);
    trp_rank *rank = &scene->store.ranks[slot];
    const trp_rank old = *rank;
    rank->depth = depth;
    rank->blend = blend & 3U;
    rank->visible = visible;
    layer->uses_equations |= blend > TRP_BLEND_ADD;
    if (old.member != TRP_NONE) {
        layer->hidden += (size_t)old.visible - (size_t)visible;
        layer->uses_depth |= depth != 0;
    } else if (depth != old.depth) {
        trp_edit_note_sibling(scene, slot);
    }
    visible != old.visible ? trp_edit_note_visibility(scene, slot) : trp_edit_log_family(scene, slot);
}

void trp_edit_log_family(trp_scene *scene, uint32_t slot) {
    const uint32_t root = trp_root_of(scene->store.ranks, scene->store.kin, slot);
    trp_edit_log_add(&trp_scene_layer_of(scene, root)->ranks, scene->store.ranks[root].member);
}

void trp_edit_note_visibility(trp_scene *scene, uint32_t top) {
    trp_store *store = &scene->store;
    for (uint32_t node = top; node != TRP_NONE; node = trp_next_descendant(store, top, node)) {
        const uint32_t parent = trp_parent_of(store, node);
        const bool follows = parent != TRP_NONE && (store->links[node].follows & TRP_FOLLOW_VISIBILITY) != 0;
        store->ranks[node].shows = store->ranks[node].visible && (!follows || store->ranks[parent].shows);
    }
    trp_edit_log_family(scene, top);
}

static bool comes_after(const trp_store *store, uint32_t slot, uint32_t other) {
    const float depth = store->ranks[slot].depth;
    return depth != store->ranks[other].depth ? depth > store->ranks[other].depth
                                              : store->births[slot] > store->births[other];
}

void trp_edit_note_sibling(trp_scene *scene, uint32_t child) {
    trp_store *store = &scene->store;
    const uint32_t parent = store->links[child].parent;
    const trp_kin *kin = &store->kin[child];
    if ((child != store->kin[parent].first_child && comes_after(store, kin->previous, child)) ||
        (kin->next != TRP_NONE && comes_after(store, child, kin->next))) {
        trp_bitset_add(&store->unsorted, parent);
    }
}

void trp_edit_posed_position(trp_scene *scene, uint32_t slot, bool has_new_y) {
    trp_edit_note_pose(scene, slot, has_new_y);
}

void trp_edit_shape(trp_scene *scene, uint32_t slot, trp_gpu_shape shape, float shear) {
    trp_store *store = &scene->store;
    const trp_gpu_basis words = {shape.direction.x, shape.direction.y, shape.scale.x, shape.scale.y};
    if (trp_basis_equals(store->bases[slot], words) && store->links[slot].shear == shear) {
        return;
    }
    if (store->links[slot].shear != shear) {
        store->links[slot].shear = shear;
        trp_edit_mark_link(store, slot);
    }
    store->bases[slot] = words;
    trp_edit_mark(store, TRP_STREAM_BASIS, slot);
    trp_scene_layer_of(scene, slot)->features |= TRP_FEATURE_TRANSFORMED;
    trp_edit_note_pose(scene, slot, false);
    trp_edit_note_labels(scene, slot);
}

void trp_edit_posed_basis(trp_scene *scene, uint32_t slot, trp_gpu_basis basis) {
    trp_gpu_shape shape = trp_shape_of(&scene->store.players[slot]);
    float shear = 0;
    if (!trp_basis_equals(trp_basis_of_shape(shape), basis)) {
        shape = trp_basis_split(basis, trp_basis_mirrors(basis), &shear);
    }
    trp_edit_shape(scene, slot, shape, shear);
}

void trp_edit_parent(trp_scene *scene, uint32_t slot, uint32_t parent, uint32_t follows) {
    scene->store.links[slot].parent = parent;
    scene->store.links[slot].follows = follows;
    trp_edit_mark_link(&scene->store, slot);
    trp_edit_note_labels(scene, slot);
}

void trp_edit_extra(trp_scene *scene, uint32_t slot, trp_gpu_extra extra) {
    trp_store *store = &scene->store;
    const trp_gpu_extra old = store->extras[slot];
    store->extras[slot] = extra;
    trp_scene_layer_of(scene, slot)->features |= features_of_extra(scene, slot);
    if (old.shape != extra.shape || old.clipping != extra.clipping || old.parameters != extra.parameters) {
        trp_bitset_add(&store->changed_extras, slot / TRP_BLOCK_SLOTS);
        scene->clippers.version += old.clipping != extra.clipping;
    }
    if ((old.pieces > 1 || extra.pieces > 1) && (old.pieces != extra.pieces || old.shape != extra.shape)) {
        scene->more_pieces += (size_t)TRP_MAX(extra.pieces, 1) - (size_t)TRP_MAX(old.pieces, 1);
        store->ranks[slot].expands = true;
        trp_edit_log_family(scene, slot);
    }
}

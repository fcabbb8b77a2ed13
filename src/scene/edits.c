#include "scene/edits.h"

#include "base/bits.h"

static trp_features features_of(trp_style_bits style) {
    return ((style & trp_flag_bits(TRP_LOOK_BOXED)) != 0 ? TRP_FEATURE_BOXED : 0) |
           ((style & trp_flag_bits(TRP_LOOK_SMOOTH)) != 0 ? TRP_FEATURE_SMOOTH : 0) |
           ((style & TRP_RGB_BITS << TRP_STYLE_ADDED) != 0 ? TRP_FEATURE_ADDED : 0);
}

static void allow_for_rank(trp_layer_state *layer, float depth, trp_blend blend) {
    layer->uses_depth |= depth != 0;
    layer->uses_equations |= blend > TRP_BLEND_ADD;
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
    store->ranks[slot] = (trp_rank){.layer = layer, .visible = true};
    store->births[slot] = birth;
    store->user_data[slot] = 0;
    for (trp_stream stream = 0; stream < (trp_stream)TRP_ACTOR_STREAMS; stream++) {
        trp_edit_mark(store, stream, slot);
    }
    trp_layer_join(&scene->layers.items[layer], store, slot);
    return slot;
}

void trp_edit_remove(trp_scene *scene, uint32_t slot) {
    trp_layer_leave(trp_scene_layer_of(scene, slot), &scene->store, slot);
    trp_store_remove(&scene->store, slot);
}

void trp_edit_join(trp_scene *scene, uint32_t slot, uint16_t layer, uint64_t birth) {
    trp_store *store = &scene->store;
    trp_layer_leave(trp_scene_layer_of(scene, slot), store, slot);
    store->births[slot] = birth;
    trp_layer_state *joined = &scene->layers.items[layer];
    if (store->ranks[slot].layer != layer) {
        store->ranks[slot].layer = layer;
        trp_gpu_look *look = &store->looks[slot];
        look->steps_and_layer = steps_and_layer(look->steps_and_layer & TRP_STEP_MASK, layer);
        trp_edit_mark(store, TRP_STREAM_LOOK, slot);
        trp_store_break_runs(store, slot);
        joined->features |=
            features_of(trp_style_of(look)) | (trp_basis_is_identity(store->bases[slot]) ? 0 : TRP_FEATURE_TRANSFORMED);
        allow_for_rank(joined, store->ranks[slot].depth, (trp_blend)store->ranks[slot].blend);
    }
    trp_layer_join(joined, store, slot);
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
    }
}

static bool logs_moves(const trp_layer_state *layer) {
    return trp_edit_log_is_open(&layer->bounds) || (layer->desc.y_sorted && trp_edit_log_is_open(&layer->ranks));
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
            layer->ranks.head += layer->desc.y_sorted ? count : 0;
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
    layer->hidden += (size_t)rank->visible - (size_t)visible;
    rank->depth = depth;
    rank->blend = (uint8_t)blend;
    rank->visible = visible;
    allow_for_rank(layer, depth, blend);
    trp_edit_log_add(&layer->ranks, rank->member);
}

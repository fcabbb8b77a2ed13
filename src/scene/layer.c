#include "scene/layer.h"

#include "base/error.h"

enum {
    // Following one edit costs about as much as passing over this many members.
    MEMBERS_PER_EDIT = 32,
    FEWEST_EDITS = 32,
    FEW_LEAVERS = 64,
};

static trp_result fit_log(trp_edit_log *log, const trp_allocator *allocator, size_t members) {
    size_t capacity = FEWEST_EDITS;
    while (capacity * MEMBERS_PER_EDIT < members) {
        capacity *= 2;
    }
    if (capacity != log->capacity) {
        TRP_TRY(trp_resize(allocator, &log->members, capacity, sizeof *log->members));
        log->capacity = capacity;
        trp_edit_log_forget(log);
    }
    return TRP_OK;
}

static trp_result fit_logs(trp_layer_state *layer, const trp_allocator *allocator) {
    TRP_TRY(fit_log(&layer->ranks, allocator, layer->members.capacity));
    return fit_log(&layer->bounds, allocator, layer->members.capacity);
}

trp_result trp_layer_grow(trp_layer_state *layer, const trp_allocator *allocator, size_t more) {
    TRP_TRY(TRP_RESERVE(allocator, layer->members, layer->members.count + more));
    return fit_logs(layer, allocator);
}

void trp_layer_free(trp_layer_state *layer, const trp_allocator *allocator) {
    trp_free(allocator, layer->members.items);
    trp_free(allocator, layer->ranks.members);
    trp_free(allocator, layer->bounds.members);
    trp_grid_free(&layer->index.grid, allocator);
}

void trp_layer_join(trp_layer_state *layer, trp_store *store, uint32_t slot) {
    trp_rank *rank = &store->ranks[slot];
    rank->member = (uint32_t)layer->members.count;
    layer->members.items[layer->members.count++] = slot;
    layer->living++;
    layer->hidden += !rank->visible;
    layer->shuffled |= store->births[slot] < layer->latest_birth;
    layer->latest_birth = TRP_MAX(layer->latest_birth, store->births[slot]);
    trp_edit_log_add(&layer->ranks, rank->member);
    trp_edit_log_add(&layer->bounds, rank->member);
}

// `slots` may be the members themselves, and may hold TRP_NONE.
static void renumber(trp_layer_state *layer, trp_store *store, const uint32_t *slots, size_t count) {
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (slots[i] != TRP_NONE) {
            store->ranks[slots[i]].member = kept;
            layer->members.items[kept++] = slots[i];
        }
    }
    layer->members.count = kept;
    trp_edit_log_forget(&layer->ranks);
    trp_edit_log_forget(&layer->bounds);
}

void trp_layer_leave(trp_layer_state *layer, trp_store *store, uint32_t slot) {
    const trp_rank *rank = &store->ranks[slot];
    layer->members.items[rank->member] = TRP_NONE;
    layer->living--;
    layer->hidden -= !rank->visible;
    trp_edit_log_add(&layer->ranks, rank->member);
    trp_edit_log_add(&layer->bounds, rank->member);
    if (layer->members.count > 2 * layer->living + FEW_LEAVERS) {
        renumber(layer, store, layer->members.items, layer->members.count);
    }
}

void trp_layer_renumber(trp_layer_state *layer, trp_store *store, const uint32_t *slots) {
    renumber(layer, store, slots, layer->living);
}

void trp_layer_compact(trp_layer_state *layer, trp_store *store, const trp_allocator *allocator,
                       const uint32_t *moves) {
    for (size_t i = 0; i < layer->members.count; i++) {
        const uint32_t slot = layer->members.items[i];
        layer->members.items[i] = slot != TRP_NONE ? moves[slot] : TRP_NONE;
    }
    renumber(layer, store, layer->members.items, layer->members.count);
    TRP_SHRINK(allocator, layer->members);
    // A log of any size is right.
    fit_logs(layer, allocator);
    trp_grid_free(&layer->index.grid, allocator);
    layer->index = (trp_layer_index){0};
}

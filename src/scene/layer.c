#include "scene/layer.h"

#include "base/bits.h"
#include "base/error.h"

enum {
    // Following one edit costs about as much as passing over this many members.
    MEMBERS_PER_EDIT = 32,
    FEWEST_EDITS = 32,
    FEW_LEAVERS = 64,
    FEW_TRAVELLERS = 512, ///< Up to this many are culled by exactly where they are.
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

trp_result trp_layer_fit_logs(trp_layer_state *layer, const trp_allocator *allocator) {
    TRP_TRY(fit_log(&layer->ranks, allocator, layer->members.capacity));
    TRP_TRY(layer->desc.y_sorted ? fit_log(&layer->ys, allocator, layer->members.capacity) : TRP_OK);
    return fit_log(&layer->bounds, allocator, layer->members.capacity);
}

trp_result trp_layer_grow(trp_layer_state *layer, const trp_allocator *allocator, size_t more) {
    // The capacity is not raised until the rest has room for it.
    const size_t capacity = layer->members.capacity;
    TRP_TRY(TRP_RESERVE(allocator, layer->members, layer->members.count + more));
    if (layer->time.wheel != NULL &&
        trp_bitset_reserve(&layer->travellers, allocator, layer->members.capacity) != TRP_OK) {
        layer->members.capacity = capacity;
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    return trp_layer_fit_logs(layer, allocator);
}

void trp_layer_free(trp_layer_state *layer, const trp_allocator *allocator) {
    trp_free(allocator, layer->members.items);
    trp_free(allocator, layer->ranks.members);
    trp_free(allocator, layer->ys.members);
    trp_free(allocator, layer->bounds.members);
    trp_grid_free(&layer->index.grid, allocator);
    trp_free(allocator, layer->time.wheel);
    trp_bitset_free(&layer->travellers, allocator);
}

// Logs the travellers among every `stride`th 64 members, from the `first`.
static void log_travellers(const trp_layer_state *layer, trp_edit_log *log, size_t first, size_t stride) {
    if (!trp_edit_log_is_open(log) || layer->travelling / stride > log->capacity) {
        log->head += layer->travelling / stride + 1;
        return;
    }
    for (size_t word = first; word < layer->travellers.end; word += stride) {
        for (uint64_t bits = layer->travellers.words.items[word]; bits != 0; bits &= bits - 1) {
            trp_edit_log_add(log, (uint32_t)word * 64 + trp_trailing_zeros(bits));
        }
    }
}

static void log_travels(trp_layer_state *layer, uint64_t age, uint64_t next_age) {
    if (layer->desc.y_sorted) {
        log_travellers(layer, &layer->ys, 0, 1);
    }
    if (layer->swept != (layer->travelling > (layer->swept ? FEW_TRAVELLERS / 2 : FEW_TRAVELLERS))) {
        layer->swept = !layer->swept;
        trp_edit_log_forget(&layer->bounds);
    } else if (!layer->swept) {
        log_travellers(layer, &layer->bounds, 0, 1);
    }
    for (size_t turn = 0; layer->swept && turn < TRP_SWEEP_TURNS; turn++) {
        if (trp_sweep_time(age, turn * 64) / TRP_SWEEP_TICKS != trp_sweep_time(next_age, turn * 64) / TRP_SWEEP_TICKS) {
            log_travellers(layer, &layer->bounds, turn, TRP_SWEEP_TURNS);
        }
    }
}

void trp_layer_advance(trp_layer_state *layer, uint64_t clock) {
    trp_layer_time *time = &layer->time;
    if (layer->travelling > 0 && time->next_age != time->age) {
        log_travels(layer, time->age, time->next_age);
    }
    time->age = time->next_age;
    time->remainder = time->next_remainder;
    time->lag = clock - trp_layer_now(layer);
    layer->features |= time->lag != 0 ? TRP_FEATURE_LAYERED : 0;
}

static TRP_INLINE void join(trp_layer_state *layer, trp_store *store, uint32_t slot) {
    trp_rank *rank = &store->ranks[slot];
    rank->member = (uint32_t)layer->members.count;
    layer->members.items[layer->members.count++] = slot;
    layer->living++;
    layer->hidden += !rank->visible;
    if (rank->travels) {
        trp_layer_note_travel(layer, rank->member, true);
    }
    layer->shuffled |= store->births[slot] < layer->latest_birth;
    layer->latest_birth = TRP_MAX(layer->latest_birth, store->births[slot]);
    trp_edit_log_add(&layer->ranks, rank->member);
    trp_edit_log_add(&layer->bounds, rank->member);
}

void trp_layer_join(trp_layer_state *layer, trp_store *store, uint32_t slot) {
    join(layer, store, slot);
}

void trp_layer_join_each(trp_layer_state *layer, trp_store *store, const uint32_t *slots, size_t count) {
    for (size_t i = 0; i < count; i++) {
        join(layer, store, slots[i]);
    }
}

// `slots` may be the members themselves, and may hold TRP_NONE.
static void renumber(trp_layer_state *layer, trp_store *store, const uint32_t *slots, size_t count) {
    uint32_t kept = 0;
    trp_bitset_clear(&layer->travellers);
    for (size_t i = 0; i < count; i++) {
        if (slots[i] != TRP_NONE) {
            store->ranks[slots[i]].member = kept;
            if (store->ranks[slots[i]].travels) {
                trp_bitset_add(&layer->travellers, kept);
            }
            layer->members.items[kept++] = slots[i];
        }
    }
    layer->members.count = kept;
    trp_edit_log_forget(&layer->ranks);
    trp_edit_log_forget(&layer->bounds);
}

void trp_layer_leave(trp_layer_state *layer, trp_store *store, uint32_t slot) {
    trp_rank *rank = &store->ranks[slot];
    layer->members.items[rank->member] = TRP_NONE;
    if (rank->travels) {
        trp_layer_note_travel(layer, rank->member, false);
    }
    layer->living--;
    layer->hidden -= !rank->visible;
    trp_edit_log_add(&layer->ranks, rank->member);
    trp_edit_log_add(&layer->bounds, rank->member);
    rank->member = TRP_NONE;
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
        layer->members.items[i] = trp_moved(moves, layer->members.items[i]);
    }
    renumber(layer, store, layer->members.items, layer->members.count);
    TRP_SHRINK(allocator, layer->members);
    trp_layer_fit_logs(layer, allocator);
    trp_grid_free(&layer->index.grid, allocator);
    layer->index = (trp_layer_index){0};
}

#include "scene/store.h"

#include "base/bits.h"
#include "base/error.h"
#include <string.h>

/// One of the arrays that have an element for each slot.
typedef struct column {
    size_t offset; ///< Of its pointer, in the store.
    size_t element;
} column;

#define COLUMN(field)                                                                                                  \
    { offsetof(trp_store, field), sizeof *((trp_store *)NULL)->field }

static const column columns[] = {
    [TRP_STREAM_POSITION] = COLUMN(positions),
    [TRP_STREAM_LOOK] = COLUMN(looks),
    [TRP_STREAM_BASIS] = COLUMN(bases),
    [TRP_STREAM_PHASE] = COLUMN(phases),
    [TRP_STREAM_BOX] = COLUMN(boxes),
    COLUMN(ranks),
    COLUMN(births),
    COLUMN(user_data),
    COLUMN(players),
    // In the order of trp_optional_column.
    COLUMN(links),
    COLUMN(kin),
    COLUMN(timers),
    COLUMN(cells),
    COLUMN(extras),
};

enum { FIRST_OPTIONAL = TRP_COUNT_OF(columns) - TRP_COLUMN_EXTRAS - 1 };

static const trp_gpu_link no_link = {.parent = TRP_GAP};
static const trp_kin no_kin = {.first_child = UINT32_MAX};
static const trp_timer no_timer = {UINT64_MAX, UINT64_MAX};
static const trp_actor no_cell = {0};
static const trp_gpu_extra no_extra = {0};

static char *items_of(const trp_store *store, column of) {
    char *items = NULL;
    memcpy(&items, (const char *)store + of.offset, sizeof items);
    return items;
}

static bool has_column(const trp_store *store, size_t index) {
    return index < FIRST_OPTIONAL || items_of(store, columns[index]) != NULL;
}

const void *trp_store_stream(const trp_store *store, trp_stream stream) {
    return items_of(store, columns[stream]);
}

static size_t groups(size_t slots, size_t size) {
    return (slots + size - 1) / size;
}

// Large scenes grow by little, since their slack is paid for on the device too.
static uint32_t grown(size_t capacity, size_t total) {
    const size_t step = capacity < (1 << 16) ? capacity + 64 : capacity / 16;
    return (uint32_t)TRP_MIN(TRP_MAX(total, capacity + step), (size_t)INT32_MAX);
}

static trp_result resize_column(trp_store *store, const trp_allocator *allocator, size_t index, uint32_t capacity) {
    return trp_resize(allocator, (char *)store + columns[index].offset, capacity, columns[index].element);
}

static trp_result reserve_optional_sets(trp_store *store, const trp_allocator *allocator, uint32_t capacity) {
    TRP_TRY(trp_bitset_reserve(&store->changed_links, allocator, groups(capacity, TRP_BLOCK_SLOTS)));
    TRP_TRY(trp_bitset_reserve(&store->changed_extras, allocator, groups(capacity, TRP_BLOCK_SLOTS)));
    return trp_bitset_reserve(&store->unsorted, allocator, capacity);
}

trp_result trp_store_require(trp_store *store, const trp_allocator *allocator, trp_optional_column which) {
    static const void *const blanks[] = {&no_link, &no_kin, &no_timer, &no_cell, &no_extra};
    const size_t index = FIRST_OPTIONAL + (size_t)which;
    if (has_column(store, index)) {
        return TRP_OK;
    }
    TRP_TRY(which == TRP_COLUMN_LINKS || which == TRP_COLUMN_EXTRAS
                ? reserve_optional_sets(store, allocator, store->capacity)
                : TRP_OK);
    TRP_TRY(resize_column(store, allocator, index, store->capacity));
    for (size_t slot = 0; slot < store->slot_count; slot++) {
        memcpy(items_of(store, columns[index]) + slot * columns[index].element, blanks[which], columns[index].element);
    }
    return TRP_OK;
}

static trp_result grow(trp_store *store, const trp_allocator *allocator, uint32_t capacity) {
    for (size_t i = 0; i < TRP_COUNT_OF(columns); i++) {
        TRP_TRY(has_column(store, i) ? resize_column(store, allocator, i, capacity) : TRP_OK);
    }
    TRP_TRY(store->links != NULL || store->extras != NULL ? reserve_optional_sets(store, allocator, capacity) : TRP_OK);
    for (size_t stream = 0; stream < TRP_ACTOR_STREAMS; stream++) {
        TRP_TRY(trp_bitset_reserve(&store->changed[stream], allocator, groups(capacity, TRP_BLOCK_SLOTS)));
    }
    TRP_TRY(trp_bitset_reserve(&store->vacant, allocator, capacity));
    TRP_TRY(trp_bitset_reserve(&store->waiting, allocator, capacity));
    TRP_TRY(trp_resize(allocator, &store->runs, groups(capacity, TRP_RUN_SLOTS), sizeof *store->runs));
    for (size_t i = groups(store->capacity, TRP_RUN_SLOTS); i < groups(capacity, TRP_RUN_SLOTS); i++) {
        store->runs[i] = (trp_known_run){0};
    }
    store->capacity = capacity;
    return TRP_OK;
}

trp_result trp_store_reserve_slots(trp_store *store, const trp_allocator *allocator, size_t more) {
    const size_t total = store->living + more;
    return total > store->capacity ? grow(store, allocator, grown(store->capacity, total)) : TRP_OK;
}

trp_result trp_store_reserve(trp_store *store, const trp_allocator *allocator, size_t more) {
    const size_t total = trp_handles_in_use(&store->handles) + more;
    if (total > store->handles.capacity) {
        TRP_TRY(trp_handles_grow(&store->handles, allocator, grown(store->handles.capacity, total)));
    }
    return trp_store_reserve_slots(store, allocator, more);
}

void trp_store_free(trp_store *store, const trp_allocator *allocator) {
    for (size_t i = 0; i < TRP_COUNT_OF(columns); i++) {
        trp_free(allocator, items_of(store, columns[i]));
    }
    for (size_t stream = 0; stream < TRP_ACTOR_STREAMS; stream++) {
        trp_bitset_free(&store->changed[stream], allocator);
    }
    trp_bitset_free(&store->changed_links, allocator);
    trp_bitset_free(&store->changed_extras, allocator);
    trp_bitset_free(&store->unsorted, allocator);
    trp_bitset_free(&store->vacant, allocator);
    trp_bitset_free(&store->waiting, allocator);
    trp_free(allocator, store->runs);
    trp_handles_free(&store->handles, allocator);
}

static TRP_INLINE uint32_t add(trp_store *store, const trp_player *player, bool has_handle) {
    const bool reused = store->living++ < store->slot_count;
    const uint32_t slot = reused ? (uint32_t)trp_bitset_take_lowest(&store->vacant) : store->slot_count++;
    const uint32_t handle = has_handle ? trp_handles_take(&store->handles) : TRP_NONE;
    if (has_handle) {
        store->handles.entries[handle].value = slot;
    }
    const bool watched = reused && store->players[slot].watched;
    store->players[slot] = *player;
    store->players[slot].handle = handle;
    store->players[slot].watched = watched;
    if (store->links != NULL) {
        store->links[slot] = no_link;
    }
    if (store->kin != NULL) {
        store->kin[slot] = no_kin;
    }
    if (store->timers != NULL) {
        store->timers[slot] = no_timer;
    }
    if (store->cells != NULL) {
        store->cells[slot] = no_cell;
    }
    if (store->extras != NULL) {
        store->extras[slot] = no_extra;
        trp_bitset_add(&store->changed_extras, slot / TRP_BLOCK_SLOTS);
    }
    return slot;
}

uint32_t trp_store_add(trp_store *store, bool has_handle) {
    return add(store, &(trp_player){0}, has_handle);
}

void trp_store_add_copies(trp_store *store, uint32_t model, uint32_t *slots, size_t count) {
    const trp_gpu_look look = store->looks[model];
    const trp_gpu_basis basis = store->bases[model];
    const trp_gpu_phase phase = store->phases[model];
    const trp_gpu_box box = store->boxes[model];
    const trp_rank rank = store->ranks[model];
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = slots[i] = add(store, &store->players[model], true);
        store->players[slot].finish_place = 0;
        store->looks[slot] = look;
        store->bases[slot] = basis;
        store->phases[slot] = phase;
        store->boxes[slot] = box;
        store->ranks[slot] = rank;
    }
}

void trp_store_remove(trp_store *store, uint32_t slot) {
    trp_player *player = &store->players[slot];
    if (player->handle != TRP_NONE) {
        trp_handles_give_back(&store->handles, player->handle);
    }
    *player = (trp_player){.handle = TRP_NONE, .watched = player->watched};
    store->ranks[slot] = (trp_rank){0};
    trp_bitset_remove(&store->waiting, slot);
    trp_bitset_add(&store->vacant, slot);
    trp_store_break_runs(store, slot);
    store->living--;
}

static void move_slot(trp_store *store, uint32_t from, uint32_t to) {
    for (size_t i = 0; i < TRP_COUNT_OF(columns); i++) {
        char *items = items_of(store, columns[i]);
        if (items != NULL) {
            memmove(items + to * columns[i].element, items + from * columns[i].element, columns[i].element);
        }
    }
    if (store->players[to].handle != TRP_NONE) {
        store->handles.entries[store->players[to].handle].value = to;
    }
    if (trp_bitset_has(&store->waiting, from)) {
        trp_bitset_remove(&store->waiting, from);
        trp_bitset_add(&store->waiting, to);
    }
}

void trp_store_compact(trp_store *store, const trp_allocator *allocator, uint32_t *moves) {
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < store->slot_count; slot++) {
        moves[slot] = trp_bitset_has(&store->vacant, slot) ? TRP_NONE : kept++;
        if (moves[slot] != TRP_NONE) {
            move_slot(store, slot, moves[slot]);
        }
    }
    store->slot_count = kept;
    store->capacity = TRP_MIN(store->capacity, grown(kept, kept));
    for (size_t i = 0; i < TRP_COUNT_OF(columns); i++) {
        // An array that cannot be made smaller is still large enough.
        if (has_column(store, i)) {
            resize_column(store, allocator, i, store->capacity);
        }
    }
    trp_bitset_shrink(&store->changed_links, allocator, groups(store->capacity, TRP_BLOCK_SLOTS));
    trp_bitset_shrink(&store->changed_extras, allocator, groups(store->capacity, TRP_BLOCK_SLOTS));
    trp_bitset_shrink(&store->unsorted, allocator, store->capacity);
    for (size_t stream = 0; stream < TRP_ACTOR_STREAMS; stream++) {
        trp_bitset_shrink(&store->changed[stream], allocator, groups(store->capacity, TRP_BLOCK_SLOTS));
        trp_bitset_add_range(&store->changed[stream], 0, groups(kept, TRP_BLOCK_SLOTS));
    }
    trp_bitset_shrink(&store->vacant, allocator, store->capacity);
    memset(store->runs, 0, groups(store->capacity, TRP_RUN_SLOTS) * sizeof *store->runs);
}

#include "view/grid.h"

#include "base/bits.h"
#include "base/radix.h"
#include "view/reach.h"

enum {
    ACTORS_PER_CELL = 16,
    // Laying the grid out again costs about as much as looking at each actor this many times.
    LAYOUT_COST = 16,
};

// The value that `tenths` of the samples lie below, which a few strays do not move.
static float decile(const float *values, size_t tenths) {
    uint64_t items[TRP_SAMPLES];
    uint64_t spare[TRP_SAMPLES];
    for (uint32_t i = 0; i < TRP_SAMPLES; i++) {
        items[i] = (uint64_t)trp_radix_key(values[i]) << 32 | i;
    }
    return values[(uint32_t)trp_radix_sort(items, spare, TRP_SAMPLES)[TRP_SAMPLES * tenths / 10]];
}

static float choose_cell_size(const trp_scene *scene, uint32_t side) {
    float xs[TRP_SAMPLES];
    float ys[TRP_SAMPLES];
    float reaches[TRP_SAMPLES];
    for (uint32_t i = 0; i < TRP_SAMPLES; i++) {
        const uint32_t slot = trp_sample_slot(&scene->store, i);
        xs[i] = scene->store.positions[slot].x;
        ys[i] = scene->store.positions[slot].y;
        reaches[i] = trp_reach(scene, slot);
    }
    const float spread = fmaxf(decile(xs, 9) - decile(xs, 1), decile(ys, 9) - decile(ys, 1)) * 1.5F;
    return fminf(fmaxf(fmaxf(spread / (float)side, 2 * decile(reaches, 9)), 1e-6F), 1e30F);
}

// Cells are counted from the origin, and only afterwards wrapped.
static int64_t cell_index(const trp_grid *grid, float coordinate) {
    const float cells = coordinate / grid->cell_size;
    const int64_t whole = (int64_t)TRP_MIN(TRP_MAX(cells, -0x1p60F), 0x1p60F);
    return whole - (cells < (float)whole);
}

static uint32_t wrapped_cell(const trp_grid *grid, int64_t column, int64_t row) {
    return ((uint32_t)row & (grid->side - 1)) * grid->side + ((uint32_t)column & (grid->side - 1));
}

static uint32_t cell_for(trp_grid *grid, const trp_scene *scene, uint32_t slot) {
    const uint32_t loose = grid->side * grid->side;
    if ((scene->features & TRP_FEATURE_LAYERED) != 0 &&
        !trp_layer_follows_camera(&scene->layers.items[scene->store.ranks[slot].layer])) {
        return loose;
    }
    const float reach = trp_largest_reach(scene) <= grid->cell_size ? trp_largest_reach(scene) : trp_reach(scene, slot);
    if (!(reach <= grid->cell_size)) {
        return loose;
    }
    grid->reach = TRP_MAX(grid->reach, reach);
    const trp_vec2 position = scene->store.positions[slot];
    return wrapped_cell(grid, cell_index(grid, position.x), cell_index(grid, position.y));
}

// The slots of destroyed actors stay where they were, and are passed over like hidden ones.
static void place(trp_grid *grid, uint32_t slot, uint32_t cell) {
    trp_grid_node *nodes = grid->nodes.items;
    const trp_grid_node old = nodes[slot];
    if (old.cell == cell) {
        return;
    }
    if (old.cell != TRP_NO_SLOT) {
        *(old.previous != TRP_NO_SLOT ? &nodes[old.previous].next : &grid->heads.items[old.cell]) = old.next;
        if (old.next != TRP_NO_SLOT) {
            nodes[old.next].previous = old.previous;
        }
    }
    nodes[slot] = (trp_grid_node){cell, TRP_NO_SLOT, grid->heads.items[cell]};
    if (nodes[slot].next != TRP_NO_SLOT) {
        nodes[nodes[slot].next].previous = slot;
    }
    grid->heads.items[cell] = slot;
}

static trp_result lay_out(trp_grid *grid, const trp_scene *scene) {
    const size_t slots = scene->store.handles.slot_count;
    uint32_t side = 1;
    while ((size_t)side * side * ACTORS_PER_CELL < slots) {
        side *= 2;
    }
    TRP_TRY(TRP_RESERVE(scene->allocator, grid->heads, (size_t)side * side + 1));
    memset(grid->heads.items, 0xff, ((size_t)side * side + 1) * sizeof *grid->heads.items);
    grid->nodes.count = 0;
    grid->side = side;
    grid->cell_size = choose_cell_size(scene, side);
    grid->reach = 0;
    grid->laid_for = slots;
    grid->wasted = 0;
    return TRP_OK;
}

static size_t next_block(const trp_store *store, bool all, size_t block) {
    return all ? block : trp_store_next_change(store, TRP_CHANGED_PLACE, block);
}

static trp_result catch_up(trp_grid *grid, trp_scene *scene) {
    trp_store *store = &scene->store;
    const size_t slots = store->handles.slot_count;
    const uint64_t version = scene->layout_version + scene->bindings.table.extent_version;
    TRP_TRY(TRP_RESERVE(scene->allocator, grid->nodes, slots));
    const bool all = slots > 2 * grid->laid_for || grid->wasted > LAYOUT_COST * slots || grid->version != version;
    TRP_TRY(all ? lay_out(grid, scene) : TRP_OK);
    grid->version = version;
    memset(grid->nodes.items + grid->nodes.count, 0xff, (slots - grid->nodes.count) * sizeof *grid->nodes.items);
    grid->nodes.count = slots;
    for (size_t block = next_block(store, all, 0); block < trp_block_count(slots);
         block = next_block(store, all, block + 1)) {
        for (uint32_t slot = (uint32_t)block * TRP_BLOCK_SLOTS; slot < TRP_MIN((block + 1) * TRP_BLOCK_SLOTS, slots);
             slot++) {
            place(grid, slot, cell_for(grid, scene, slot));
        }
    }
    trp_store_clear_changes(store, TRP_CHANGED_PLACE);
    return TRP_OK;
}

static inline trp_result list_slot(const trp_allocator *allocator, uint32_t slot, trp_slots *slots) {
    TRP_TRY(slots->count == slots->capacity ? TRP_RESERVE(allocator, *slots, slots->count + 1) : TRP_OK);
    slots->items[slots->count] = slot;
    slots->count += slot != TRP_NO_SLOT;
    return TRP_OK;
}

static trp_bounds bounds_of_cells(const trp_scene *scene, const trp_shot *shot) {
    trp_bounds all = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < scene->layers.count; i++) {
        const trp_sight *sight = &shot->sights.items[i];
        if (sight->shown && trp_layer_follows_camera(&scene->layers.items[i])) {
            all = (trp_bounds){fminf(all.left, sight->bounds.left), fminf(all.top, sight->bounds.top),
                               fmaxf(all.right, sight->bounds.right), fmaxf(all.bottom, sight->bounds.bottom)};
        }
    }
    return all;
}

trp_result trp_grid_query(trp_grid *grid, trp_scene *scene, const trp_shot *shot, trp_slots *candidates) {
    TRP_TRY(catch_up(grid, scene));
    const trp_bounds seen = bounds_of_cells(scene, shot);
    const int64_t left = cell_index(grid, seen.left - grid->reach);
    const int64_t top = cell_index(grid, seen.top - grid->reach);
    const int64_t right = TRP_MIN(cell_index(grid, seen.right + grid->reach), left + grid->side - 1);
    const int64_t bottom = TRP_MIN(cell_index(grid, seen.bottom + grid->reach), top + grid->side - 1);
    candidates->count = 0;
    for (int64_t row = top; row <= bottom; row++) {
        for (int64_t column = left; column <= right; column++) {
            TRP_TRY(list_slot(scene->allocator, grid->heads.items[wrapped_cell(grid, column, row)], candidates));
        }
    }
    TRP_TRY(list_slot(scene->allocator, grid->heads.items[(size_t)grid->side * grid->side], candidates));
    // Walking all the cells' lists abreast lets their cache misses overlap.
    for (size_t i = 0; i < candidates->count; i++) {
        const uint32_t slot = candidates->items[i];
        TRP_PREFETCH(&scene->store.positions[slot]);
        TRP_PREFETCH(&scene->store.ranks[slot]);
        TRP_TRY(list_slot(scene->allocator, grid->nodes.items[slot].next, candidates));
    }
    return TRP_OK;
}

void trp_grid_free(trp_grid *grid, const trp_allocator *allocator) {
    trp_free(allocator, grid->heads.items);
    trp_free(allocator, grid->nodes.items);
}

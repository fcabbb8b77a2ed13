#include "scene/broad_phase.h"

#include "base/error.h"
#include "base/radix.h"
#include "base/validation.h"

enum {
    FEW_MEMBERS = 256, ///< Testing each of fewer costs next to nothing.
    SAMPLES = 128,
    LAYOUT_COST = 8, ///< Laying a grid out costs about as much as testing each member this many times.
};

// A candidate from the grid costs several times what a member in a scan does.
static const double LARGEST_SHARE = 1.0 / 12;

trp_query trp_query_of(const trp_snapshot *scene, trp_layer_state *layer, trp_bounds bounds) {
    const bool plain = (layer->features & (TRP_FEATURE_TRANSFORMED | TRP_FEATURE_BOXED)) == 0 && layer->margin == 0;
    return (trp_query){scene, layer, bounds, true, plain ? scene->table->largest_radius * TRP_REACH_SLACK : INFINITY};
}

// The value that `tenths` of them lie below, which a few strays do not move.
static float decile(const float *values, uint32_t count, uint32_t tenths) {
    uint64_t items[SAMPLES];
    uint64_t spare[SAMPLES];
    for (uint32_t i = 0; i < count; i++) {
        items[i] = (uint64_t)trp_radix_key(values[i]) << 32 | i;
    }
    return count > 0 ? values[(uint32_t)trp_radix_sort(items, spare, count)[count * tenths / 10]] : 0;
}

static trp_result choose_cells(const trp_query *query) {
    float xs[SAMPLES];
    float ys[SAMPLES];
    float reaches[SAMPLES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const uint32_t slot = trp_sample_slot(query->layer, i);
        if (slot != TRP_NONE) {
            const trp_disc disc = trp_query_disc(query, slot);
            xs[count] = disc.center.x;
            ys[count] = disc.center.y;
            reaches[count++] = disc.reach;
        }
    }
    const float spread =
        fmaxf(decile(xs, count, 9) - decile(xs, count, 1), decile(ys, count, 9) - decile(ys, count, 1)) * 1.25F;
    const float reach = decile(reaches, count, 9);
    const uint32_t side = trp_grid_side(query->layer->living);
    const float cell_size = fminf(fmaxf(fmaxf(spread / (float)side, reach / 2), 1e-6F), 1e30F);
    return trp_grid_lay_out(&query->layer->index.grid, query->scene->allocator, side, cell_size);
}

static void place_member(const trp_query *query, uint32_t member) {
    trp_grid *grid = &query->layer->index.grid;
    const uint32_t slot = query->layer->members.items[member];
    if (slot == TRP_NONE) {
        trp_grid_remove(grid, member);
    } else {
        const trp_disc disc = trp_query_disc(query, slot);
        trp_grid_place(grid, member, disc.center, disc.reach);
    }
}

static trp_result lay_out(const trp_query *query, trp_workspace *work) {
    trp_layer_state *layer = query->layer;
    trp_layer_index *index = &layer->index;
    index->laid_for = 0;
    TRP_TRY(choose_cells(query));
    TRP_TRY(trp_grid_reserve(&index->grid, query->scene->allocator, layer->members.count));
    for (uint32_t member = 0; member < layer->members.count; member++) {
        place_member(query, member);
    }
    work->counters.visited += layer->members.count;
    index->cursor = trp_edit_log_catch_up(&layer->bounds);
    index->extent_version = query->scene->table->extent_version;
    index->laid_for = layer->living;
    index->wasted = 0;
    index->debt = LAYOUT_COST;
    return TRP_OK;
}

static trp_result follow_edits(const trp_query *query, trp_workspace *work) {
    trp_layer_state *layer = query->layer;
    trp_layer_index *index = &layer->index;
    TRP_TRY(trp_grid_reserve(&index->grid, query->scene->allocator, layer->members.count));
    work->counters.visited += layer->bounds.head - index->cursor;
    for (; index->cursor != layer->bounds.head; index->cursor++) {
        place_member(query, trp_edit_log_at(&layer->bounds, index->cursor));
    }
    trp_edit_log_catch_up(&layer->bounds);
    return TRP_OK;
}

// Brings the grid up to date, unless the layer changes too fast for one to pay. After a layout that did not pay, the
// next waits until as many queries as would have paid for it have found the layer much the same.
static trp_result prepare_grid(const trp_query *query, trp_workspace *work, bool *ready) {
    trp_layer_state *layer = query->layer;
    trp_layer_index *index = &layer->index;
    *ready = layer->living >= FEW_MEMBERS;
    if (!*ready) {
        return TRP_OK;
    }
    const bool unsettled = !trp_edit_log_reaches(&layer->bounds, index->asked_at);
    const uint32_t debt = unsettled && index->debt > 0 ? LAYOUT_COST : index->debt;
    index->asked_at = layer->bounds.head;
    index->debt = debt - (debt > 0);
    if (trp_edit_log_reaches(&layer->bounds, index->cursor) && layer->living <= 2 * index->laid_for &&
        index->wasted <= (size_t)4 * LAYOUT_COST * layer->living &&
        index->extent_version == query->scene->table->extent_version) {
        return follow_edits(query, work);
    }
    *ready = debt == 0;
    return *ready ? lay_out(query, work) : TRP_OK;
}

// Lists the visible members that the grid finds, and sets `listed`, if that is quicker than a scan.
static trp_result ask_grid(const trp_query *query, trp_grid_search search, trp_workspace *work, trp_indices *members,
                           bool *listed) {
    trp_layer_state *layer = query->layer;
    TRP_TRY(prepare_grid(query, work, listed));
    *listed = *listed && trp_grid_share(&layer->index.grid, search) <= LARGEST_SHARE;
    if (!*listed) {
        return TRP_OK;
    }
    size_t tested = 0;
    TRP_TRY(trp_grid_find(&layer->index.grid, query->scene->allocator, search, members, &tested));
    work->counters.visited += tested;
    // The cells round the edge always hold some more than is wanted.
    const size_t expected = 4 * members->count + FEW_MEMBERS;
    layer->index.wasted += search.before == NULL ? tested - TRP_MIN(tested, expected) : 0;
    if (trp_query_sees_all(query)) {
        return TRP_OK;
    }
    size_t kept = 0;
    for (size_t i = 0; i < members->count; i++) {
        members->items[kept] = members->items[i];
        kept += trp_query_sees(query, layer->members.items[members->items[i]]);
    }
    members->count = kept;
    return TRP_OK;
}

static trp_result scan(const trp_query *given, trp_workspace *work, trp_indices *members) {
    const trp_query query = *given;
    const size_t count = query.layer->members.count;
    TRP_TRY(TRP_RESERVE(query.scene->allocator, *members, query.is_bounded ? 0 : count + FEW_MEMBERS));
    size_t kept = 0;
    for (uint32_t member = 0; member < count;) {
        // Room is made as it is needed, since few of very many may be wanted.
        const size_t end = TRP_MIN(count, member + TRP_MAX(members->capacity - kept, (size_t)FEW_MEMBERS));
        TRP_TRY(TRP_RESERVE(query.scene->allocator, *members, kept + end - member));
        uint32_t *items = members->items;
        for (; member < end; member++) {
            items[kept] = member;
            kept += trp_query_wants(&query, member);
        }
    }
    members->count = kept;
    work->counters.visited += count;
    return TRP_OK;
}

size_t trp_query_count(const trp_query *query) {
    size_t count = 0;
    for (uint32_t member = 0; member < query->layer->members.count; member++) {
        count += trp_query_wants(query, member);
    }
    return count;
}

trp_result trp_query_run(const trp_query *query, trp_workspace *work, trp_indices *members, bool *ascending) {
    bool listed = false;
    TRP_TRY(query->is_bounded ? ask_grid(query, (trp_grid_search){query->bounds}, work, members, &listed) : TRP_OK);
    TRP_VALIDATE(!listed || members->count == trp_query_count(query));
    *ascending = !listed;
    return listed ? TRP_OK : scan(query, work, members);
}

trp_result trp_query_border(const trp_query *query, trp_bounds before, trp_workspace *work, trp_indices *members,
                            bool *listed) {
    const trp_bounds now = query->bounds;
    *listed =
        now.left <= before.right && before.left <= now.right && now.top <= before.bottom && before.top <= now.bottom;
    return *listed ? ask_grid(query, (trp_grid_search){now, &before}, work, members, listed) : TRP_OK;
}

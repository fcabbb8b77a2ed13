#include "view/layer_list.h"

#include "base/error.h"
#include "base/validation.h"
#include "scene/broad_phase.h"
#include "view/stopwatch.h"

enum {
    // In a scene or a layer with fewer, testing each costs next to nothing.
    FEW_ACTORS = 4096,
    FEW_MEMBERS = 256,
    SAMPLES = 64,
    FEWEST_SAMPLES = 8,
};

static bool same_bounds(const trp_bounds *a, const trp_bounds *b) {
    return a->left == b->left && a->top == b->top && a->right == b->right && a->bottom == b->bottom;
}

static bool holds(const trp_bounds *outer, const trp_bounds *inner) {
    return outer->left <= inner->left && outer->top <= inner->top && outer->right >= inner->right &&
           outer->bottom >= inner->bottom;
}

static bool has_every_key(const trp_layer_list *list, const trp_snapshot *scene, const trp_layer_state *layer) {
    return list->ranks_cursor == layer->ranks.head && (scene->ignores_y || list->ys_cursor == layer->ys.head);
}

bool trp_layer_list_is_current(const trp_layer_list *list, const trp_snapshot *scene, const trp_layer_state *layer,
                               const trp_bounds *bounds) {
    return has_every_key(list, scene, layer) && list->bounds_cursor == layer->bounds.head &&
           list->extent_version == scene->table->extent_version && same_bounds(&list->bounds, bounds);
}

static bool samples_call_for_culling(trp_layer_list *list, const trp_query *query) {
    const trp_bounds view = query->bounds;
    trp_bounds in = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    uint32_t seen = 0;
    uint32_t in_view = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const uint32_t slot = trp_sample_slot(query->layer, i);
        if (!trp_query_sees(query, slot)) {
            continue;
        }
        seen++;
        if (trp_query_reaches(query, slot)) {
            const trp_vec2 at = trp_query_is_posed(query, slot) ? trp_query_disc(query, slot).center
                                                                : query->scene->streams.positions[slot];
            const trp_vec2 near = {TRP_MIN(TRP_MAX(at.x, view.left), view.right),
                                   TRP_MIN(TRP_MAX(at.y, view.top), view.bottom)};
            in = (trp_bounds){TRP_MIN(in.left, near.x), TRP_MIN(in.top, near.y), TRP_MAX(in.right, near.x),
                              TRP_MAX(in.bottom, near.y)};
            in_view++;
        }
    }
    list->sampled_in = in;
    // A change of mind makes the list from scratch, so the way back is harder than the way there.
    const bool was_whole = !list->culls && list->sampled_at > 0;
    return seen < FEWEST_SAMPLES || in_view * 8 < seen * (was_whole ? 6 : 7);
}

// Leaving an actor in is always safe, so whether to look is chosen by cost.
static bool should_cull(trp_layer_list *list, const trp_query *query, trp_counters *counters) {
    const trp_layer_state *layer = query->layer;
    if (query->scene->actors < FEW_ACTORS || layer->living < FEW_MEMBERS) {
        list->sampled_at = 0;
        return true;
    }
    if (list->culls && list->sampled_at > 0 && 2 * list->order.count < layer->living - layer->hidden) {
        return true;
    }
    const uint64_t edits = layer->ranks.head + layer->ys.head + layer->bounds.head;
    if (edits - list->sampled_at <= layer->living / 16 &&
        (list->culls ? same_bounds(&query->bounds, &list->bounds) : holds(&query->bounds, &list->sampled_in))) {
        return list->culls;
    }
    const bool culls = samples_call_for_culling(list, query);
    list->sampled_at = edits;
    counters->visited += SAMPLES;
    return culls;
}

static trp_result rebuild(trp_layer_list *list, const trp_query *query, trp_workspace *work, trp_frame_stats *stats,
                          double *mark) {
    bool ascending = false;
    trp_ordered_list_clear(&list->order);
    TRP_TRY(trp_query_run(query, work, &list->order.members, &ascending));
    trp_stats_lap(stats, query->scene->zones, TRP_WORK_CULL, mark);
    TRP_TRY(trp_order_members(query->scene, query->layer, ascending, work, &list->order.members));
    return trp_ordered_list_pack(&list->order, &(trp_list_source){query->scene, query->layer, &work->counters});
}

// With more changes than this, sorting from scratch is quicker.
static size_t most_changes(const trp_layer_list *list) {
    return list->order.count / 16 + 16;
}

// Adds a member to the workspace's `changed` if it enters or leaves the list, or if it is in it with a new key.
static void consider(const trp_layer_list *list, const trp_query *query, uint32_t member, bool has_new_key,
                     trp_workspace *work) {
    const bool listed = trp_ordered_list_has(&list->order, member);
    work->changed.items[work->changed.count] = member;
    work->changed.count += (listed && has_new_key) || listed != trp_query_wants(query, member);
    work->counters.visited++;
}

static void consider_log(const trp_layer_list *list, const trp_query *query, const trp_edit_log *log, uint64_t cursor,
                         trp_workspace *work) {
    const size_t most = most_changes(list);
    for (; cursor != log->head && work->changed.count <= most; cursor++) {
        consider(list, query, trp_edit_log_at(log, cursor), log != &query->layer->bounds, work);
    }
}

// The members near the view's edges, if those have moved, are in the workspace's `found`.
static void find_changes(const trp_layer_list *list, const trp_query *query, trp_workspace *work) {
    const trp_layer_state *layer = query->layer;
    work->changed.count = 0;
    consider_log(list, query, &layer->ranks, list->ranks_cursor, work);
    if (trp_sorts_by_y(query->scene, layer)) {
        consider_log(list, query, &layer->ys, list->ys_cursor, work);
    }
    if (list->culls) {
        consider_log(list, query, &layer->bounds, list->bounds_cursor, work);
    }
    const size_t most = most_changes(list);
    for (size_t i = 0; i < work->found.count && work->changed.count <= most; i++) {
        consider(list, query, work->found.items[i], false, work);
    }
}

static bool has_every_edit(const trp_layer_list *list, const trp_query *query) {
    const trp_layer_state *layer = query->layer;
    if (list->culls != query->is_bounded || !trp_edit_log_reaches(&layer->ranks, list->ranks_cursor) ||
        (trp_sorts_by_y(query->scene, layer) && !trp_edit_log_reaches(&layer->ys, list->ys_cursor))) {
        return false;
    }
    return !list->culls || (trp_edit_log_reaches(&layer->bounds, list->bounds_cursor) &&
                            list->extent_version == query->scene->table->extent_version);
}

// Sets `patchable` if the changes are known and few, and then has them in the workspace's `changed`.
static trp_result prepare_patch(trp_layer_list *list, const trp_query *query, trp_workspace *work, bool *patchable) {
    *patchable = has_every_edit(list, query);
    work->found.count = work->changed.count = 0;
    if (!*patchable) {
        return TRP_OK;
    }
    if (list->culls && !same_bounds(&query->bounds, &list->bounds)) {
        TRP_TRY(trp_query_border(query, list->bounds, work, &work->found, patchable));
    }
    if (*patchable) {
        TRP_TRY(trp_ordered_list_map(&list->order, &(trp_list_source){query->scene, query->layer, &work->counters}));
        TRP_TRY(TRP_RESERVE(query->scene->allocator, work->changed, most_changes(list) + 1));
        find_changes(list, query, work);
        *patchable = work->changed.count <= most_changes(list);
    }
    return TRP_OK;
}

static trp_result patch(trp_layer_list *list, const trp_query *query, trp_workspace *work) {
    const trp_list_source source = {query->scene, query->layer, &work->counters};
    trp_indices *changed = &work->changed;
    trp_ordered_list_remove(&list->order, changed);
    const size_t count = changed->count;
    changed->count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t member = changed->items[i];
        if (trp_query_wants(query, member) && trp_ordered_list_claim(&list->order, member)) {
            changed->items[changed->count++] = member;
        }
    }
    TRP_TRY(trp_ordered_list_insert(&list->order, &source, changed));
    return trp_ordered_list_tighten(&list->order, &source);
}

// A list that has as many as are wanted, each of them wanted and after the one before, is the one that a sort gives.
static bool is_right(const trp_ordered_list *order, const trp_query *query) {
    size_t count = 0;
    trp_order_key before = {0};
    for (size_t chunk = 0; chunk < order->counts.count; chunk++) {
        for (size_t i = 0; i < order->counts.items[chunk]; i++, count++) {
            const uint32_t member = trp_ordered_list_chunk(order, chunk)[i];
            if (!trp_query_wants(query, member) ||
                order->slots.items[chunk * TRP_CHUNK_PLACES + i] != query->layer->members.items[member] ||
                (order->is_mapped && order->chunk_of.items[member] != chunk)) {
                return false;
            }
            const trp_order_key key = trp_order_key_of(query->scene, query->layer, member);
            if (!trp_key_is_before(&before, &key)) {
                return false;
            }
            before = key;
        }
    }
    return count == order->count && count == trp_query_count(query);
}

trp_result trp_layer_list_update(trp_layer_list *list, const trp_snapshot *scene, trp_layer_state *layer,
                                 const trp_bounds *bounds, trp_workspace *work, trp_frame_stats *stats) {
    trp_query query = trp_query_of(scene, layer, *bounds);
    query.detail = list->detail;
    query.is_bounded = !scene->ignores_y && should_cull(list, &query, &work->counters);
    const bool is_untouched = !query.is_bounded && !list->culls && has_every_key(list, scene, layer);
    if (!is_untouched) {
        double mark = trp_os_seconds();
        bool patchable = false;
        TRP_TRY(prepare_patch(list, &query, work, &patchable));
        trp_stats_lap(stats, scene->zones, TRP_WORK_CULL, &mark);
        TRP_TRY(patchable ? patch(list, &query, work) : rebuild(list, &query, work, stats, &mark));
        // So that setting a cell changes only its own part of the order.
        TRP_TRY(list->detail == TRP_DETAIL_TILES
                    ? trp_ordered_list_loosen(&list->order, &(trp_list_source){scene, layer, &work->counters})
                    : TRP_OK);
        trp_stats_lap(stats, scene->zones, TRP_WORK_SORT, &mark);
    }
    list->culls = query.is_bounded;
    list->bounds = *bounds;
    list->extent_version = scene->table->extent_version;
    list->ranks_cursor = trp_edit_log_catch_up(&layer->ranks);
    list->ys_cursor = scene->ignores_y ? 0 : trp_edit_log_catch_up(&layer->ys);
    // A list that does not cull has no use for moves, and so lets the layer stop logging them.
    list->bounds_cursor = list->culls ? trp_edit_log_catch_up(&layer->bounds) : layer->bounds.head;
    TRP_VALIDATE(is_right(&list->order, &query));
    return TRP_OK;
}

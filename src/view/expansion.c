#include "view/expansion.h"

#include "base/error.h"
#include "base/validation.h"
#include "scene/entries.h"

enum { PLACES = TRP_CHUNK_PLACES, LEAST_SLACK = 12, MOST_SLACK = 64, FEW_GAPS = 256, PREFETCH_DISTANCE = 6 };

// Siblings are mostly created together, and so lie side by side.
static TRP_INLINE void prefetch_children(const trp_snapshot *scene, uint32_t parent) {
    const uint32_t first = scene->kin[parent].first_child;
    for (size_t child = first; child < TRP_MIN((size_t)first + 3, scene->slot_count); child++) {
        TRP_PREFETCH(&scene->kin[child].depth);
        TRP_PREFETCH(&scene->ranks[child]);
    }
}

static trp_result list_chunk(const trp_snapshot *scene, const trp_ordered_list *roots, size_t chunk,
                             trp_indices *entries) {
    const uint32_t *slots = roots->slots.items + chunk * PLACES;
    const size_t count = roots->counts.items[chunk];
    for (size_t i = 0; i < count; i++) {
        const uint32_t coming = slots[TRP_MIN(i + 2 * (size_t)PREFETCH_DISTANCE, count - 1)];
        TRP_PREFETCH(&scene->ranks[coming]);
        if (scene->ranks[slots[i]].expands) {
            TRP_PREFETCH(&scene->kin[coming]);
            prefetch_children(scene, slots[TRP_MIN(i + PREFETCH_DISTANCE, count - 1)]);
            TRP_TRY(trp_list_family(scene, slots[i], true, entries));
        } else {
            TRP_TRY(TRP_RESERVE(scene->allocator, *entries, entries->count + 1));
            entries->items[entries->count++] = slots[i];
        }
    }
    return TRP_OK;
}

static void mark(trp_ordered_list *list, size_t first, size_t end) {
    trp_bitset_add_range(&list->changed, first / PLACES, (end + PLACES - 1) / PLACES);
}

/// Chunks from `first` up to `end`.
typedef struct window {
    size_t first, end;
} window;

// Lists a window's entries in the workspace's `found`, and gives each stretch its count of them.
static trp_result list_window(trp_expansion *expansion, const trp_snapshot *scene, const trp_ordered_list *roots,
                              window chunks, trp_workspace *work) {
    trp_indices *entries = &work->found;
    entries->count = 0;
    for (size_t chunk = chunks.first; chunk < chunks.end; chunk++) {
        trp_stretch *stretch = &expansion->stretches.items[chunk];
        const size_t start = entries->count;
        TRP_TRY(list_chunk(scene, roots, chunk, entries));
        expansion->list.count += entries->count - start - stretch->count;
        stretch->count = entries->count - start;
    }
    work->counters.visited += entries->count;
    return TRP_OK;
}

// Writes those entries into the window's places, and shares its gaps out evenly.
static void fill_window(trp_expansion *expansion, window chunks, const trp_indices *entries) {
    trp_stretch *stretches = expansion->stretches.items;
    const size_t start = stretches[chunks.first].first;
    const size_t room = stretches[chunks.end].first - start;
    uint32_t *places = expansion->list.slots.items;
    memset(places + start, 0xff, room * sizeof *places);
    for (size_t chunk = chunks.first, done = 0; chunk < chunks.end; chunk++) {
        stretches[chunk].first =
            start + done + (room - entries->count) * (chunk - chunks.first) / (chunks.end - chunks.first);
        for (size_t i = 0; i < stretches[chunk].count; i++) {
            places[stretches[chunk].first + i] = entries->items[done++];
        }
    }
    mark(&expansion->list, start, start + room);
}

// Rewrites the stretches of the changed chunks, and gives the first chunk that is left to do. One that has outgrown its
// room takes the smallest window round it that has gaps enough. A larger window needs more, so that it lasts.
static trp_result patch(trp_expansion *expansion, const trp_snapshot *scene, const trp_ordered_list *roots,
                        trp_workspace *work, size_t *left) {
    const size_t kept = TRP_MIN(expansion->stretches.count, roots->counts.count);
    size_t level = 0;
    for (size_t chunk = trp_bitset_next(&roots->changed, 0); chunk < kept;) {
        const window chunks = {chunk >> level << level, ((chunk >> level) + 1) << level};
        // The last stretch has no end of its own.
        if (chunks.end >= kept) {
            *left = chunks.first;
            return TRP_OK;
        }
        TRP_TRY(list_window(expansion, scene, roots, chunks, work));
        const trp_stretch *stretches = expansion->stretches.items;
        const size_t gaps = (chunks.end - chunks.first) * TRP_MIN(level, (size_t)LEAST_SLACK / 2);
        if (work->found.count + gaps > stretches[chunks.end].first - stretches[chunks.first].first) {
            level++;
            continue;
        }
        fill_window(expansion, chunks, &work->found);
        chunk = trp_bitset_next(&roots->changed, chunks.end);
        level = 0;
    }
    *left = kept;
    return TRP_OK;
}

static size_t end_of(const trp_expansion *expansion) {
    const trp_stretch *last =
        expansion->stretches.count > 0 ? &expansion->stretches.items[expansion->stretches.count - 1] : NULL;
    return last != NULL ? last->first + last->count : 0;
}

// Only a list that is patched gets room to grow, since the device draws the gaps.
static trp_result leave_slack(trp_expansion *expansion, const trp_allocator *allocator, bool is_patched) {
    trp_indices *entries = &expansion->list.slots;
    if (is_patched && expansion->stretches.count > 0) {
        const size_t count = expansion->stretches.items[expansion->stretches.count - 1].count;
        const size_t slack = TRP_MIN(LEAST_SLACK + count / 32, (size_t)MOST_SLACK);
        TRP_TRY(TRP_RESERVE(allocator, *entries, entries->count + slack));
        memset(entries->items + entries->count, 0xff, slack * sizeof *entries->items);
        entries->count += slack;
    }
    return TRP_OK;
}

static trp_result lay_out(trp_expansion *expansion, const trp_snapshot *scene, const trp_ordered_list *roots,
                          size_t first, trp_counters *counters) {
    trp_ordered_list *list = &expansion->list;
    while (expansion->stretches.count > first) {
        list->count -= expansion->stretches.items[--expansion->stretches.count].count;
    }
    const size_t kept = list->slots.count = end_of(expansion);
    TRP_TRY(TRP_RESERVE(scene->allocator, expansion->stretches, roots->counts.count));
    for (size_t chunk = first; chunk < roots->counts.count; chunk++) {
        TRP_TRY(leave_slack(expansion, scene->allocator, roots->is_mapped));
        const size_t start = list->slots.count;
        TRP_TRY(list_chunk(scene, roots, chunk, &list->slots));
        expansion->stretches.items[expansion->stretches.count++] = (trp_stretch){start, list->slots.count - start};
        list->count += list->slots.count - start;
    }
    counters->visited += list->slots.count - kept;
    const size_t chunks = (list->slots.count + PLACES - 1) / PLACES;
    TRP_TRY(TRP_RESERVE(scene->allocator, list->counts, chunks));
    TRP_TRY(trp_bitset_reserve(&list->changed, scene->allocator, chunks));
    for (size_t chunk = kept / PLACES; chunk < chunks; chunk++) {
        list->counts.items[chunk] = (uint8_t)TRP_MIN(list->slots.count - chunk * PLACES, (size_t)PLACES);
    }
    list->counts.count = chunks;
    mark(list, kept, list->slots.count);
    return TRP_OK;
}

// A failure to list them is no verdict.
static bool is_right(const trp_expansion *expansion, const trp_snapshot *scene, const trp_ordered_list *roots,
                     trp_indices *entries) {
    const trp_indices *places = &expansion->list.slots;
    entries->count = 0;
    for (size_t chunk = 0; chunk < roots->counts.count; chunk++) {
        if (list_chunk(scene, roots, chunk, entries) != TRP_OK) {
            return true;
        }
    }
    size_t found = 0;
    for (size_t place = 0; place < places->count; place++) {
        if (places->items[place] != TRP_GAP &&
            (found == entries->count || places->items[place] != entries->items[found++])) {
            return false;
        }
    }
    return found == entries->count && found == expansion->list.count;
}

trp_result trp_expansion_update(trp_expansion *expansion, const trp_snapshot *scene, trp_ordered_list *roots,
                                trp_workspace *work) {
    const trp_ordered_list *list = &expansion->list;
    size_t left = 0;
    TRP_TRY(roots->is_mapped ? patch(expansion, scene, roots, work, &left) : TRP_OK);
    TRP_TRY(lay_out(expansion, scene, roots, left, &work->counters));
    if (list->slots.count > list->count + list->count / 3 + FEW_GAPS + roots->counts.count * 2 * LEAST_SLACK) {
        TRP_TRY(lay_out(expansion, scene, roots, 0, &work->counters));
    }
    trp_bitset_clear(&roots->changed);
    TRP_VALIDATE(is_right(expansion, scene, roots, &work->found));
    return TRP_OK;
}

void trp_expansion_free(trp_expansion *expansion, const trp_allocator *allocator) {
    trp_ordered_list_free(&expansion->list, allocator);
    trp_free(allocator, expansion->stretches.items);
}

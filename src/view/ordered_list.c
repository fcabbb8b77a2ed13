#include "view/ordered_list.h"

#include "base/error.h"

enum {
    PLACES = TRP_CHUNK_PLACES,
    FILL = PLACES - PLACES / 16, ///< Members in each chunk after the whole list is spread. The device draws the gaps.
    LEAST_ROOT_GAPS = 5,         ///< For each chunk. With fewer, the whole list grows.
    GROUP = 32,
};

void trp_ordered_list_free(trp_ordered_list *list, const trp_allocator *allocator) {
    trp_free(allocator, list->members.items);
    trp_free(allocator, list->slots.items);
    trp_free(allocator, list->counts.items);
    trp_free(allocator, list->chunk_of.items);
    trp_free(allocator, list->floors.items);
    trp_bitset_free(&list->changed, allocator);
    *list = (trp_ordered_list){0};
}

static void map_members(trp_ordered_list *list, const uint32_t *members, size_t first, size_t end, uint32_t chunk) {
    uint32_t *chunk_of = list->chunk_of.items;
    for (size_t i = first; i < end; i++) {
        chunk_of[members[i]] = chunk;
    }
}

static void map_chunk(trp_ordered_list *list, size_t chunk, uint32_t value) {
    map_members(list, trp_ordered_list_chunk(list, chunk), 0, list->counts.items[chunk], value);
}

void trp_ordered_list_clear(trp_ordered_list *list) {
    for (size_t chunk = 0; list->is_mapped && chunk < list->counts.count; chunk++) {
        map_chunk(list, chunk, TRP_NONE);
    }
    list->members.count = list->counts.count = list->count = 0;
    list->is_mapped = list->has_floors = false;
}

static trp_result reserve_chunks(trp_ordered_list *list, const trp_allocator *allocator, size_t chunks) {
    TRP_TRY(TRP_RESERVE(allocator, list->members, chunks * PLACES));
    TRP_TRY(TRP_RESERVE(allocator, list->slots, chunks * PLACES));
    TRP_TRY(TRP_RESERVE(allocator, list->counts, chunks));
    TRP_TRY(TRP_RESERVE(allocator, list->floors, list->has_floors ? chunks : 0));
    return trp_bitset_reserve(&list->changed, allocator, chunks);
}

trp_result trp_ordered_list_pack(trp_ordered_list *list, const trp_list_source *source) {
    const size_t count = list->members.count;
    const size_t chunks = (count + PLACES - 1) / PLACES;
    TRP_TRY(reserve_chunks(list, source->scene->allocator, chunks));
    const uint32_t *members = list->members.items;
    const uint32_t *slots = source->layer->members.items;
    uint32_t *listed = list->slots.items;
    for (size_t i = 0; i < count; i++) {
        listed[i] = slots[members[i]];
    }
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        list->counts.items[chunk] = (uint8_t)TRP_MIN(count - chunk * PLACES, (size_t)PLACES);
    }
    list->counts.count = chunks;
    list->count = count;
    trp_bitset_add_range(&list->changed, 0, chunks);
    return TRP_OK;
}

trp_result trp_ordered_list_map(trp_ordered_list *list, const trp_list_source *source) {
    trp_indices *map = &list->chunk_of;
    const size_t members = source->layer->members.count;
    if (members > map->count) {
        TRP_TRY(TRP_RESERVE(source->scene->allocator, *map, members));
        memset(map->items + map->count, 0xff, (members - map->count) * sizeof *map->items);
        map->count = members;
    }
    if (!list->is_mapped) {
        for (size_t chunk = 0; chunk < list->counts.count; chunk++) {
            map_chunk(list, chunk, (uint32_t)chunk);
        }
        source->counters->visited += list->count;
        list->is_mapped = true;
    }
    return TRP_OK;
}

static void move_places(trp_ordered_list *list, size_t to, size_t from, size_t count) {
    memmove(list->members.items + to, list->members.items + from, count * sizeof *list->members.items);
    memmove(list->slots.items + to, list->slots.items + from, count * sizeof *list->slots.items);
}

static void remove_member(trp_ordered_list *list, uint32_t member, uint32_t chunk) {
    const uint32_t *members = trp_ordered_list_chunk(list, chunk);
    const uint32_t count = list->counts.items[chunk]--;
    // A pass over every place has no branch to mispredict, and is vectorised.
    uint32_t place = 0;
    for (int32_t i = 0; i < PLACES; i++) {
        place |= (uint32_t)(i & -(members[i] == member) & -(i < (int32_t)count));
    }
    move_places(list, (size_t)chunk * PLACES + place, (size_t)chunk * PLACES + place + 1, count - place - 1);
    list->count--;
}

// Removes those of a chunk's members that are no longer mapped to it.
static void sift_chunk(trp_ordered_list *list, uint32_t chunk) {
    uint32_t *members = trp_ordered_list_chunk(list, chunk);
    uint32_t *slots = list->slots.items + (size_t)chunk * PLACES;
    const uint32_t *chunk_of = list->chunk_of.items;
    const size_t count = list->counts.items[chunk];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (chunk_of[members[i]] == chunk) {
            members[kept] = members[i];
            slots[kept++] = slots[i];
        }
    }
    list->counts.items[chunk] = (uint8_t)kept;
    list->count -= count - kept;
}

// Actors that were born together mostly die together, and are neighbours here.
void trp_ordered_list_remove(trp_ordered_list *list, const trp_indices *members) {
    uint32_t *chunk_of = list->chunk_of.items;
    const uint32_t *items = members->items;
    for (size_t i = 0; i < members->count;) {
        const size_t first = i;
        const uint32_t chunk = chunk_of[items[first]];
        for (; i < members->count && chunk_of[items[i]] == chunk; i++) {
            chunk_of[items[i]] = TRP_NONE;
        }
        if (chunk != TRP_NONE) {
            i - first > 1 ? sift_chunk(list, chunk) : remove_member(list, items[first], chunk);
            trp_bitset_add(&list->changed, chunk);
        }
    }
    while (list->counts.count > 0 && list->counts.items[list->counts.count - 1] == 0) {
        list->counts.count--;
    }
}

static trp_order_key key_of(const trp_list_source *source, uint32_t member) {
    source->counters->visited++;
    return trp_order_key_of(source->scene, source->layer, member);
}

// Moves the members of some chunks together, at the start of the first.
static void gather(trp_ordered_list *list, size_t first, size_t end) {
    size_t next = first * PLACES;
    for (size_t chunk = first; chunk < end; chunk++) {
        move_places(list, next, chunk * PLACES, list->counts.items[chunk]);
        next += list->counts.items[chunk];
    }
}

// Deals `total` gathered members out evenly over the chunks, as if there were `share` of them for each `per` chunks.
static void deal(trp_ordered_list *list, const trp_list_source *source, size_t first, size_t end, size_t total,
                 uint64_t share, uint64_t per) {
    const uint32_t *gathered = trp_ordered_list_chunk(list, first);
    source->counters->visited += total;
    size_t old_end = total;
    for (size_t chunk = end; chunk-- > first;) {
        const size_t start = (size_t)((chunk - first) * share / per);
        const size_t old_start = old_end - list->counts.items[chunk];
        if (chunk > first && list->has_floors) {
            list->floors.items[chunk] = key_of(source, gathered[start]);
        }
        // Most stay in their chunk, and each that does not is a miss in the cache.
        map_members(list, gathered, start, TRP_MIN(old_start, total), (uint32_t)chunk);
        map_members(list, gathered, TRP_MAX(old_end, start), total, (uint32_t)chunk);
        move_places(list, chunk * PLACES, first * PLACES + start, total - start);
        list->counts.items[chunk] = (uint8_t)(total - start);
        total = start;
        old_end = old_start;
    }
    trp_bitset_add_range(&list->changed, first, end);
}

// A list that has only ever grown at its end gets no gaps.
static trp_result spread_all(trp_ordered_list *list, const trp_list_source *source) {
    const size_t fill = list->has_floors ? FILL : PLACES;
    const size_t chunks = (list->count + fill - 1) / fill;
    TRP_TRY(reserve_chunks(list, source->scene->allocator, chunks));
    gather(list, 0, list->counts.count);
    // No member counts as staying in its chunk.
    memset(list->counts.items, 0, chunks);
    list->counts.count = chunks;
    if (list->has_floors) {
        list->floors.items[0] = (trp_order_key){0};
    }
    deal(list, source, 0, chunks, list->count, fill, 1);
    return TRP_OK;
}

/// Chunks from `first` up to `end`.
typedef struct window {
    size_t first, end;
} window;

// Spreads the smallest window round a full chunk that has gaps enough. A larger window needs more of them, so that it
// is long before it is spread again.
static trp_result make_gaps(trp_ordered_list *list, const trp_list_source *source, size_t full, window *spread) {
    const size_t chunks = list->counts.count;
    size_t levels = 1;
    while ((size_t)1 << levels < chunks) {
        levels++;
    }
    for (size_t level = 1; level <= levels; level++) {
        const size_t first = full >> level << level;
        const size_t end = TRP_MIN(first + ((size_t)1 << level), chunks);
        size_t total = 0;
        for (size_t chunk = first; chunk < end; chunk++) {
            total += list->counts.items[chunk];
        }
        const size_t gaps = (end - first) * PLACES - total;
        if (gaps * levels >= (end - first) * (levels + (LEAST_ROOT_GAPS - 1) * level)) {
            gather(list, first, end);
            deal(list, source, first, end, total, total, end - first);
            *spread = (window){first, end};
            return TRP_OK;
        }
    }
    *spread = (window){0, chunks};
    return spread_all(list, source);
}

/// A member on its way in. Its birth is looked up only for a tie, since that is one more miss in the cache.
typedef struct insertion {
    uint64_t depth_and_y;
    uint32_t member;
    uint32_t chunk, place;
} insertion;

static void find_exact_place(const trp_ordered_list *list, const trp_list_source *source, insertion *next) {
    const trp_order_key key = key_of(source, next->member);
    next->chunk = next->place = 0;
    for (uint32_t left = (uint32_t)list->counts.count; left > 1; left -= left / 2) {
        next->chunk += trp_key_is_before(&key, &list->floors.items[next->chunk + left / 2]) ? 0 : left / 2;
    }
    const uint32_t *members = trp_ordered_list_chunk(list, next->chunk);
    for (uint32_t left = list->counts.items[next->chunk] + 1U; left > 1; left -= left / 2) {
        const trp_order_key other = key_of(source, members[next->place + left / 2 - 1]);
        next->place += trp_key_is_before(&key, &other) ? 0 : left / 2;
    }
}

// Finds each a place before all that do not have a lesser depth and y. A step of a binary search waits for memory, so
// these searches take their steps abreast, and with no branch.
static void find_first_places(const trp_ordered_list *list, const trp_list_source *source, insertion *group,
                              size_t count) {
    const trp_order_key *floors = list->floors.items;
    for (size_t i = 0; i < count; i++) {
        group[i].chunk = group[i].place = 0;
    }
    for (uint32_t left = (uint32_t)list->counts.count; left > 1; left -= left / 2) {
        const trp_order_key *ahead = floors + left / 2;
        for (insertion *next = group; next < group + count; next++) {
            next->chunk += left / 2 & (0U - (ahead[next->chunk].depth_and_y < next->depth_and_y));
        }
    }
    const trp_key_columns columns = trp_key_columns_of(source->scene, source->layer);
    const uint8_t *counts = list->counts.items;
    const uint32_t *slots = list->slots.items;
    for (uint32_t step = PLACES / 2; step > 0; step /= 2) {
        for (insertion *next = group; next < group + count; next++) {
            const uint32_t beyond = TRP_MIN(next->place + step, counts[next->chunk]);
            if (beyond > 0) {
                const uint64_t other = trp_depth_and_y(columns, slots[(size_t)next->chunk * PLACES + beyond - 1]);
                next->place += (beyond - next->place) & (0U - (other < next->depth_and_y));
            }
        }
        source->counters->visited += count;
    }
}

// Moves a first place on, past those that have come in before it since it was found, and past any ties.
static void settle_place(const trp_ordered_list *list, const trp_list_source *source, insertion *next) {
    const trp_key_columns columns = trp_key_columns_of(source->scene, source->layer);
    const uint32_t *slots = list->slots.items + (size_t)next->chunk * PLACES;
    uint64_t following = 0;
    for (; next->place < list->counts.items[next->chunk]; next->place++) {
        following = trp_depth_and_y(columns, slots[next->place]);
        if (following >= next->depth_and_y) {
            break;
        }
    }
    if (next->place == list->counts.items[next->chunk] && next->chunk + 1 < list->counts.count) {
        following = list->floors.items[next->chunk + 1].depth_and_y;
    }
    if (following == next->depth_and_y) {
        find_exact_place(list, source, next);
    }
}

// The parts of a label tie, and come one after another. So one may well belong just after the one that was put last.
static bool place_after(const trp_ordered_list *list, const trp_list_source *source, const insertion *last,
                        insertion *next) {
    if (last->depth_and_y != next->depth_and_y || last->place + 1 == list->counts.items[last->chunk]) {
        return false;
    }
    const trp_order_key before = key_of(source, last->member);
    const trp_order_key key = key_of(source, next->member);
    const trp_order_key after = key_of(source, trp_ordered_list_chunk(list, last->chunk)[last->place + 1]);
    if (!trp_key_is_before(&before, &key) || !trp_key_is_before(&key, &after)) {
        return false;
    }
    next->chunk = last->chunk;
    next->place = last->place + 1;
    return true;
}

static void put(trp_ordered_list *list, const trp_list_source *source, const insertion *next) {
    const size_t place = (size_t)next->chunk * PLACES + next->place;
    move_places(list, place + 1, place, list->counts.items[next->chunk]++ - next->place);
    list->members.items[place] = next->member;
    list->slots.items[place] = source->layer->members.items[next->member];
    list->chunk_of.items[next->member] = next->chunk;
    list->count++;
    trp_bitset_add(&list->changed, next->chunk);
}

// New actors mostly come last, and need no gaps there. The members are in order.
static trp_result append(trp_ordered_list *list, const trp_list_source *source, const uint32_t *members, size_t count) {
    const uint32_t *slots = source->layer->members.items;
    for (size_t done = 0; done < count;) {
        const size_t place = trp_ordered_list_extent(list);
        const size_t chunk = place / PLACES;
        if (place % PLACES == 0) {
            TRP_TRY(reserve_chunks(list, source->scene->allocator, chunk + 1));
            if (list->has_floors) {
                list->floors.items[chunk] = key_of(source, members[done]);
            }
            list->counts.count++;
        }
        const size_t added = TRP_MIN(count - done, PLACES - place % PLACES);
        for (size_t i = 0; i < added; i++) {
            list->members.items[place + i] = members[done + i];
            list->slots.items[place + i] = slots[members[done + i]];
        }
        map_members(list, members, done, done + added, (uint32_t)chunk);
        list->counts.items[chunk] = (uint8_t)(place % PLACES + added);
        list->count += added;
        trp_bitset_add(&list->changed, chunk);
        done += added;
    }
    return TRP_OK;
}

// How many of the members, from the first, come last by their numbers alone.
static size_t count_newcomers(const trp_ordered_list *list, const trp_list_source *source, const trp_indices *members) {
    const trp_layer_state *layer = source->layer;
    if (layer->shuffled || layer->uses_depth || trp_sorts_by_y(source->scene, layer) || list->count == 0) {
        return 0;
    }
    size_t count = 0;
    for (uint32_t last = list->members.items[trp_ordered_list_extent(list) - 1];
         count < members->count && members->items[count] > last; count++) {
        last = members->items[count];
    }
    return count;
}

static bool comes_last(const trp_ordered_list *list, const trp_list_source *source, const insertion *next) {
    if (list->count == 0) {
        return true;
    }
    const trp_order_key last = key_of(source, list->members.items[trp_ordered_list_extent(list) - 1]);
    if (next->depth_and_y != last.depth_and_y) {
        return next->depth_and_y > last.depth_and_y;
    }
    const trp_order_key key = key_of(source, next->member);
    return trp_key_is_before(&last, &key);
}

// Finds first places anew for those that had theirs in a window that has been spread.
static void find_again(const trp_ordered_list *list, const trp_list_source *source, window spread, insertion *group,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && group[i].depth_and_y == group[i - 1].depth_and_y) {
            group[i].chunk = group[i - 1].chunk;
            group[i].place = group[i - 1].place;
        } else if (group[i].chunk >= spread.first && group[i].chunk < spread.end) {
            find_first_places(list, source, &group[i], 1);
        }
    }
}

static trp_result insert_group(trp_ordered_list *list, const trp_list_source *source, insertion *group, size_t count) {
    TRP_TRY(count > 0 ? trp_ordered_list_loosen(list, source) : TRP_OK);
    find_first_places(list, source, group, count);
    const insertion *last = NULL;
    for (size_t i = 0; i < count;) {
        insertion *next = &group[i];
        if (last == NULL || !place_after(list, source, last, next)) {
            settle_place(list, source, next);
        }
        if (list->counts.items[next->chunk] < PLACES) {
            put(list, source, next);
            last = &group[i++];
            continue;
        }
        last = NULL;
        window spread;
        TRP_TRY(make_gaps(list, source, next->chunk, &spread));
        find_again(list, source, spread, next, count - i);
    }
    return TRP_OK;
}

trp_result trp_ordered_list_insert(trp_ordered_list *list, const trp_list_source *source, const trp_indices *members) {
    const trp_layer_state *layer = source->layer;
    const trp_key_columns columns = trp_key_columns_of(source->scene, layer);
    const size_t newcomers = count_newcomers(list, source, members);
    TRP_TRY(append(list, source, members->items, newcomers));
    for (size_t first = newcomers; first < members->count; first += GROUP) {
        insertion group[GROUP];
        size_t count = 0;
        for (size_t i = first; i < TRP_MIN(first + GROUP, members->count); i++) {
            const uint32_t member = members->items[i];
            group[count] = (insertion){trp_depth_and_y(columns, layer->members.items[member]), member};
            if (comes_last(list, source, &group[count])) {
                TRP_TRY(append(list, source, &member, 1));
            } else {
                count++;
            }
        }
        TRP_TRY(insert_group(list, source, group, count));
    }
    return TRP_OK;
}

trp_result trp_ordered_list_tighten(trp_ordered_list *list, const trp_list_source *source) {
    const bool loose = trp_ordered_list_extent(list) > list->count + list->count / 8 + PLACES / 2;
    return loose ? spread_all(list, source) : TRP_OK;
}

trp_result trp_ordered_list_loosen(trp_ordered_list *list, const trp_list_source *source) {
    if (list->has_floors || list->count == 0) {
        return TRP_OK;
    }
    TRP_TRY(trp_ordered_list_map(list, source));
    list->has_floors = true;
    return spread_all(list, source);
}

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
    trp_free(allocator, list->counts.items);
    trp_free(allocator, list->chunk_of.items);
    trp_free(allocator, list->floors.items);
    trp_bitset_free(&list->changed, allocator);
    *list = (trp_ordered_list){0};
}

static void map_chunk(trp_ordered_list *list, size_t chunk, uint32_t value) {
    const uint32_t *members = trp_ordered_list_chunk(list, chunk);
    uint32_t *chunk_of = list->chunk_of.items;
    for (size_t i = 0, count = list->counts.items[chunk]; i < count; i++) {
        chunk_of[members[i]] = value;
    }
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
    TRP_TRY(TRP_RESERVE(allocator, list->counts, chunks));
    TRP_TRY(TRP_RESERVE(allocator, list->floors, list->has_floors ? chunks : 0));
    return trp_bitset_reserve(&list->changed, allocator, chunks);
}

trp_result trp_ordered_list_pack(trp_ordered_list *list, const trp_allocator *allocator) {
    const size_t count = list->members.count;
    const size_t chunks = (count + PLACES - 1) / PLACES;
    TRP_TRY(reserve_chunks(list, allocator, chunks));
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

static void remove_member(trp_ordered_list *list, uint32_t member, uint32_t chunk) {
    uint32_t *members = trp_ordered_list_chunk(list, chunk);
    const uint32_t count = list->counts.items[chunk]--;
    // A sum over all has no branch to mispredict, and is vectorised.
    uint32_t place = 0;
    for (uint32_t i = 0; i < count; i++) {
        place += members[i] == member ? i : 0;
    }
    memmove(members + place, members + place + 1, (count - place - 1) * sizeof *members);
    list->chunk_of.items[member] = TRP_NONE;
    list->count--;
    trp_bitset_add(&list->changed, chunk);
    while (list->counts.count > 0 && list->counts.items[list->counts.count - 1] == 0) {
        list->counts.count--;
    }
}

void trp_ordered_list_remove(trp_ordered_list *list, const trp_indices *members) {
    for (size_t i = 0; i < members->count; i++) {
        const uint32_t chunk = list->chunk_of.items[members->items[i]];
        if (chunk != TRP_NONE) {
            remove_member(list, members->items[i], chunk);
        }
    }
}

static trp_order_key key_of(const trp_list_source *source, uint32_t member) {
    source->counters->visited++;
    return trp_order_key_of(source->scene, source->layer, member);
}

// Moves the members of some chunks together, at the start of the first.
static void gather(trp_ordered_list *list, size_t first, size_t end) {
    uint32_t *next = trp_ordered_list_chunk(list, first);
    for (size_t chunk = first; chunk < end; chunk++) {
        memmove(next, trp_ordered_list_chunk(list, chunk), list->counts.items[chunk] * sizeof *next);
        next += list->counts.items[chunk];
    }
}

// Deals `total` gathered members out evenly over the chunks, as if there were `share` of them for each `per` chunks.
static void deal(trp_ordered_list *list, const trp_list_source *source, size_t first, size_t end, size_t total,
                 uint64_t share, uint64_t per) {
    const uint32_t *gathered = trp_ordered_list_chunk(list, first);
    source->counters->visited += total;
    for (size_t chunk = end; chunk-- > first;) {
        const size_t start = (size_t)((chunk - first) * share / per);
        if (chunk > first) {
            list->floors.items[chunk] = key_of(source, gathered[start]);
        }
        memmove(trp_ordered_list_chunk(list, chunk), gathered + start, (total - start) * sizeof *gathered);
        list->counts.items[chunk] = (uint8_t)(total - start);
        map_chunk(list, chunk, (uint32_t)chunk);
        total = start;
    }
    trp_bitset_add_range(&list->changed, first, end);
}

static trp_result spread_all(trp_ordered_list *list, const trp_list_source *source) {
    const size_t chunks = (list->count + FILL - 1) / FILL;
    list->has_floors = true;
    TRP_TRY(reserve_chunks(list, source->scene->allocator, chunks));
    gather(list, 0, list->counts.count);
    list->counts.count = chunks;
    list->floors.items[0] = (trp_order_key){0};
    deal(list, source, 0, chunks, list->count, FILL, 1);
    return TRP_OK;
}

// Spreads the smallest window round a full chunk that has gaps enough. A larger window needs more of them, so that it
// is long before it is spread again.
static trp_result make_gaps(trp_ordered_list *list, const trp_list_source *source, size_t full) {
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
            return TRP_OK;
        }
    }
    return spread_all(list, source);
}

/// A member on its way in.
typedef struct insertion {
    trp_order_key key;
    size_t chunk, place;
} insertion;

// Births are looked at only for a tie, since each is one more miss in the cache.
static inline bool is_before(const trp_list_source *source, const trp_order_key *key, uint32_t member) {
    const uint64_t other = trp_depth_and_y(source->scene, source->layer, source->layer->members.items[member]);
    if (key->depth_and_y != other) {
        return key->depth_and_y < other;
    }
    const trp_order_key whole = trp_order_key_of(source->scene, source->layer, member);
    return trp_key_is_before(key, &whole);
}

// Each step of a binary search waits for memory, so these take their steps abreast.
static void find_places(const trp_ordered_list *list, const trp_list_source *source, insertion *group, size_t count) {
    for (size_t i = 0; i < count; i++) {
        group[i].chunk = group[i].place = 0;
    }
    for (size_t left = list->counts.count; left > 1; left -= left / 2) {
        for (insertion *next = group; next < group + count; next++) {
            next->chunk += left / 2 * !trp_key_is_before(&next->key, &list->floors.items[next->chunk + left / 2]);
        }
    }
    for (size_t step = PLACES / 2; step > 0; step /= 2) {
        for (insertion *next = group; next < group + count; next++) {
            const size_t present = list->counts.items[next->chunk];
            if (present > 0) {
                const size_t beyond = TRP_MIN(next->place + step, present);
                const uint32_t member = trp_ordered_list_chunk(list, next->chunk)[beyond - 1];
                next->place += (beyond - next->place) * !is_before(source, &next->key, member);
            }
        }
        source->counters->visited += count;
    }
}

static void put(trp_ordered_list *list, size_t chunk, size_t place, uint32_t member) {
    uint32_t *members = trp_ordered_list_chunk(list, chunk);
    memmove(members + place + 1, members + place, (list->counts.items[chunk]++ - place) * sizeof *members);
    members[place] = member;
    list->chunk_of.items[member] = (uint32_t)chunk;
    list->count++;
    trp_bitset_add(&list->changed, chunk);
}

static bool comes_last(const trp_ordered_list *list, const trp_list_source *source, const trp_order_key *key) {
    return list->count == 0 || !is_before(source, key, list->members.items[trp_ordered_list_extent(list) - 1]);
}

// New actors mostly come last, and need no gaps there.
static trp_result append(trp_ordered_list *list, const trp_allocator *allocator, const trp_order_key *key) {
    if (trp_ordered_list_extent(list) % PLACES == 0) {
        TRP_TRY(reserve_chunks(list, allocator, list->counts.count + 1));
        if (list->has_floors) {
            list->floors.items[list->counts.count] = *key;
        }
        list->counts.items[list->counts.count++] = 0;
    }
    const size_t last = list->counts.count - 1;
    put(list, last, list->counts.items[last], key->member);
    return TRP_OK;
}

static trp_result insert_group(trp_ordered_list *list, const trp_list_source *source, insertion *group, size_t count) {
    TRP_TRY(list->has_floors || count == 0 ? TRP_OK : spread_all(list, source));
    find_places(list, source, group, count);
    for (size_t i = 0; i < count; i++) {
        insertion *next = &group[i];
        if (list->counts.items[next->chunk] == PLACES) {
            TRP_TRY(make_gaps(list, source, next->chunk));
            find_places(list, source, next, count - i);
        }
        // Those before it in the group may have pushed its place on.
        const uint32_t *members = trp_ordered_list_chunk(list, next->chunk);
        while (next->place < list->counts.items[next->chunk] && !is_before(source, &next->key, members[next->place])) {
            next->place++;
        }
        put(list, next->chunk, next->place, next->key.member);
    }
    return TRP_OK;
}

trp_result trp_ordered_list_insert(trp_ordered_list *list, const trp_list_source *source, const trp_indices *members) {
    for (size_t first = 0; first < members->count; first += GROUP) {
        insertion group[GROUP];
        size_t count = 0;
        for (size_t i = first; i < TRP_MIN(first + GROUP, members->count); i++) {
            group[count].key = key_of(source, members->items[i]);
            if (comes_last(list, source, &group[count].key)) {
                TRP_TRY(append(list, source->scene->allocator, &group[count].key));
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

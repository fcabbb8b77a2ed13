#include "view/sequence.h"

#include "base/error.h"
#include "base/validation.h"
#include "scene/kin.h"

enum {
    FEW_PLACES = 16384, ///< Copying fewer anew costs next to nothing, so they get no room to grow.
    LEAST_SLACK = 8,
};

static size_t extent_of(const trp_placement *placed) {
    return placed->list != NULL ? trp_ordered_list_extent(placed->list) : 0;
}

// Enough for the gaps that its list gets when it is first patched, and for a few more members.
static size_t roomy_extent(const trp_placement *placed) {
    const size_t count = placed->list != NULL ? placed->list->count : 0;
    return placed->slack +
           (extent_of(placed) > 0 ? TRP_MAX(extent_of(placed), count + count / 12) + count / 64 + LEAST_SLACK : 0);
}

// A list with slack keeps the room that it has, for as long as that is about right.
static size_t exact_extent(const trp_placement *placed) {
    const size_t extent = extent_of(placed);
    return placed->room > extent && placed->room <= extent + 2 * placed->slack ? placed->room : extent + placed->slack;
}

static void set_room(trp_placement *placed, size_t room) {
    placed->dirty = room > placed->room ? room : TRP_MIN(placed->dirty, room);
    placed->room = room;
}

// Lists start with just the room that they take. Once one outgrows that, all get some to spare but the anchor, which
// stays in place. Returns the places that the lists take.
static size_t share_room(trp_placement *placements, size_t count, const trp_placement *anchor) {
    size_t taken = 0;
    size_t given = 0;
    bool outgrown = false;
    for (size_t i = 0; i < count; i++) {
        taken += extent_of(&placements[i]);
        given += placements[i].room - TRP_MIN(placements[i].room, 2 * placements[i].slack);
        outgrown |= extent_of(&placements[i]) > placements[i].room;
    }
    const bool exact = taken < FEW_PLACES || anchor == NULL;
    const bool wasteful = given > taken + taken / 5 + LEAST_SLACK * count;
    for (size_t i = 0; i < count && (exact || wasteful || outgrown); i++) {
        trp_placement *placed = &placements[i];
        if (exact || wasteful || placed != anchor || extent_of(placed) > placed->room) {
            set_room(placed, exact ? exact_extent(placed) : roomy_extent(placed));
        }
    }
    return taken;
}

// The largest of the lists that are in place, if any is.
static const trp_placement *find_anchor(const trp_placement *placements, size_t count) {
    const trp_placement *anchor = NULL;
    size_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        if (placements[i].is_intact && extent_of(&placements[i]) > largest) {
            anchor = &placements[i];
            largest = extent_of(anchor);
        }
    }
    return anchor;
}

// Where the rearmost list must start for the anchor to stay. If it cannot, room is left for the next time.
static size_t choose_start(const trp_snapshot *scene, const trp_placement *placements, const trp_placement *anchor,
                           size_t taken) {
    if (taken < FEW_PLACES || anchor == NULL) {
        return 0;
    }
    size_t behind = 0;
    for (size_t i = 0; &placements[scene->back_to_front[i]] != anchor; i++) {
        behind += placements[scene->back_to_front[i]].room;
    }
    return behind <= anchor->offset && anchor->offset - behind <= taken / 4 ? anchor->offset - behind : taken / 16;
}

// Gives each list its offset, and returns where the frontmost ends.
static size_t arrange(const trp_snapshot *scene, trp_placement *placements) {
    const trp_placement *anchor = find_anchor(placements, scene->layer_count);
    size_t offset = choose_start(scene, placements, anchor, share_room(placements, scene->layer_count, anchor));
    size_t end = 0;
    for (size_t i = 0; i < scene->layer_count; i++) {
        trp_placement *placed = &placements[scene->back_to_front[i]];
        if (placed->offset != offset) {
            placed->offset = offset;
            placed->dirty = placed->room;
            placed->is_intact = false;
        }
        end = extent_of(placed) > 0 ? offset + extent_of(placed) : end;
        offset += placed->room;
    }
    return end;
}

static void mark(trp_sequence *sequence, size_t first, size_t end) {
    trp_bitset_add_range(&sequence->changed, first / TRP_BLOCK_PLACES, (end + TRP_BLOCK_PLACES - 1) / TRP_BLOCK_PLACES);
}

static trp_result reserve_marks(trp_sequence *sequence, const trp_allocator *allocator, size_t places) {
    return trp_bitset_reserve(&sequence->changed, allocator, places / TRP_BLOCK_PLACES + 1);
}

trp_result trp_sequence_touch(trp_sequence *sequence, const trp_allocator *allocator) {
    TRP_TRY(reserve_marks(sequence, allocator, sequence->slots.count));
    mark(sequence, 0, sequence->slots.count);
    return TRP_OK;
}

trp_result trp_sequence_compare(trp_sequence *sequence, const trp_allocator *allocator, const trp_indices *stream,
                                const trp_indices *before, bool *any) {
    TRP_TRY(reserve_marks(sequence, allocator, stream->count));
    *any |= stream->count != before->count;
    for (size_t first = 0; first < stream->count; first += TRP_BLOCK_PLACES) {
        const size_t end = TRP_MIN(first + TRP_BLOCK_PLACES, stream->count);
        if (end > before->count ||
            memcmp(stream->items + first, before->items + first, (end - first) * sizeof *stream->items) != 0) {
            trp_bitset_add(&sequence->changed, first / TRP_BLOCK_PLACES);
            *any = true;
        }
    }
    return TRP_OK;
}

static trp_result resize(trp_sequence *sequence, const trp_allocator *allocator, size_t count) {
    trp_indices *slots = &sequence->slots;
    if (count > slots->count) {
        TRP_TRY(TRP_RESERVE(allocator, *slots, count));
        TRP_TRY(reserve_marks(sequence, allocator, count));
        memset(slots->items + slots->count, 0xff, (count - slots->count) * sizeof *slots->items);
        mark(sequence, slots->count, count);
    }
    slots->count = count;
    return TRP_OK;
}

// Writes `count` slots from `first` on, and then gaps up to `end`.
static void write_places(trp_sequence *sequence, size_t first, size_t end, const uint32_t *slots, size_t count) {
    uint32_t *restrict places = sequence->slots.items + first;
    uint32_t differences = 0;
    for (size_t i = 0; i < count; i++) {
        differences |= places[i] ^ slots[i];
        places[i] = slots[i];
    }
    for (size_t i = count; i < end - first; i++) {
        differences |= places[i] ^ TRP_GAP;
        places[i] = TRP_GAP;
    }
    if (differences != 0) {
        mark(sequence, first, end);
    }
}

static uint8_t equations_of(const trp_snapshot *scene, const trp_layer_state *layer, const uint32_t *slots,
                            size_t count) {
    if (!layer->uses_equations) {
        return count > 0 ? 1 << TRP_EQUATION_OVER : 0;
    }
    uint32_t equations = 0;
    for (size_t i = 0; i < count; i++) {
        equations |=
            slots[i] != TRP_GAP ? 1U << trp_equation_of(scene->ranks[trp_entry_slot(&scene->streams, slots[i])]) : 0;
    }
    return (uint8_t)equations;
}

static trp_result reserve_depths(trp_sequence *sequence, const trp_allocator *allocator) {
    trp_indices *depths = &sequence->depths;
    if (sequence->slots.count > depths->count) {
        TRP_TRY(TRP_RESERVE(allocator, *depths, sequence->slots.count));
        memset(depths->items + depths->count, 0, (sequence->slots.count - depths->count) * sizeof *depths->items);
        depths->count = sequence->slots.count;
    }
    return TRP_OK;
}

// A family sorts by its root's depth.
static void write_depths(trp_sequence *sequence, const trp_snapshot *scene, size_t first, size_t end) {
    for (size_t place = first; place < end; place++) {
        if (sequence->slots.items[place] != TRP_GAP) {
            const uint32_t slot = trp_entry_slot(&scene->streams, sequence->slots.items[place]);
            const uint32_t root = trp_root_of(scene->ranks, scene->kin, slot);
            sequence->depths.items[place] = trp_radix_key(scene->ranks[root].depth);
        }
    }
    mark(sequence, first, end);
}

static size_t next_chunk(const trp_placement *placed, size_t from) {
    return placed->is_intact ? trp_bitset_next(&placed->list->changed, from) : from;
}

static trp_result copy_list(trp_sequence *sequence, const trp_snapshot *scene, const trp_layer_state *layer,
                            trp_placement *placed, trp_counters *counters) {
    const trp_ordered_list *list = placed->list;
    TRP_TRY(TRP_RESERVE(scene->allocator, placed->equations, list->counts.count));
    for (size_t chunk = next_chunk(placed, 0); chunk < list->counts.count; chunk = next_chunk(placed, chunk + 1)) {
        const size_t first = placed->offset + chunk * TRP_CHUNK_PLACES;
        const size_t count = list->counts.items[chunk];
        write_places(sequence, first, TRP_MIN(first + TRP_CHUNK_PLACES, placed->offset + placed->extent),
                     list->slots.items + chunk * TRP_CHUNK_PLACES, count);
        placed->equations.items[chunk] = equations_of(scene, layer, sequence->slots.items + first, count);
        if (placed->keys == TRP_SORT_BY_DEPTH_AND_Y) {
            write_depths(sequence, scene, first, first + count);
        }
        counters->visited += count;
    }
    return TRP_OK;
}

static trp_result place(trp_sequence *sequence, const trp_snapshot *scene, uint16_t index, trp_placement *placed,
                        trp_counters *counters) {
    const trp_layer_state *layer = &scene->layers[index];
    placed->extent = extent_of(placed);
    if (placed->extent > 0) {
        TRP_TRY(placed->keys == TRP_SORT_BY_DEPTH_AND_Y ? reserve_depths(sequence, scene->allocator) : TRP_OK);
        TRP_TRY(copy_list(sequence, scene, layer, placed, counters));
        const trp_sort_keys keys = placed->list->count > 0 ? placed->keys : TRP_SORT_NONE;
        sequence->segments.items[sequence->segments.count++] = (trp_segment){
            index, placed->offset, placed->offset + placed->extent, placed->equations.items, keys, placed->slack > 0};
        sequence->sprites += placed->list->count;
        sequence->unsorted += keys != TRP_SORT_NONE ? placed->list->count : 0;
    }
    const size_t dirty_end = TRP_MIN(placed->offset + placed->dirty, sequence->slots.count);
    if (placed->offset + placed->extent < dirty_end) {
        write_places(sequence, placed->offset + placed->extent, dirty_end, NULL, 0);
    }
    placed->dirty = placed->extent;
    placed->is_intact = placed->extent > 0;
    return TRP_OK;
}

static bool holds_list(const trp_sequence *sequence, const trp_snapshot *scene, const trp_segment *segment,
                       const trp_ordered_list *list, size_t end) {
    const trp_layer_state *layer = &scene->layers[segment->layer];
    const uint32_t *places = sequence->slots.items + segment->first;
    bool holds = true;
    for (size_t i = 0; i < end - segment->first; i++) {
        const size_t chunk = i / TRP_CHUNK_PLACES;
        const size_t count = chunk < list->counts.count ? list->counts.items[chunk] : 0;
        holds &= places[i] == (i % TRP_CHUNK_PLACES < count ? list->slots.items[i] : TRP_GAP);
        if (i % TRP_CHUNK_PLACES == 0 && chunk < list->counts.count) {
            holds &= segment->equations[chunk] == equations_of(scene, layer, places + i, count);
        }
    }
    return holds;
}

static bool is_right(const trp_sequence *sequence, const trp_snapshot *scene, const trp_placement *placements) {
    bool right = true;
    for (size_t i = 0; i < sequence->segments.count; i++) {
        const trp_segment *segment = &sequence->segments.items[i];
        const size_t end = i + 1 < sequence->segments.count ? segment[1].first : sequence->slots.count;
        right &= segment->end <= end && holds_list(sequence, scene, segment, placements[segment->layer].list, end);
    }
    return right;
}

trp_result trp_sequence_update(trp_sequence *sequence, const trp_snapshot *scene, trp_placement *placements,
                               trp_counters *counters) {
    TRP_TRY(resize(sequence, scene->allocator, arrange(scene, placements)));
    TRP_TRY(TRP_RESERVE(scene->allocator, sequence->segments, scene->layer_count));
    TRP_TRY(sequence->depths.count > 0 ? reserve_depths(sequence, scene->allocator) : TRP_OK);
    sequence->segments.count = sequence->sprites = sequence->unsorted = 0;
    for (size_t i = 0; i < scene->layer_count; i++) {
        const uint16_t index = scene->back_to_front[i];
        TRP_TRY(place(sequence, scene, index, &placements[index], counters));
    }
    TRP_VALIDATE(is_right(sequence, scene, placements));
    return TRP_OK;
}

void trp_sequence_free(trp_sequence *sequence, const trp_allocator *allocator) {
    trp_free(allocator, sequence->slots.items);
    trp_free(allocator, sequence->segments.items);
    trp_free(allocator, sequence->depths.items);
    trp_bitset_free(&sequence->changed, allocator);
}

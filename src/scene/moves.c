// Moving actors in bulk, which a large scene does every frame. Actors that were created together have consecutive
// slots, and such a run is checked with vector compares and stored with one copy.
#include "base/bits.h"
#include "scene/lists.h"
#include "scene/motions.h"
#include "scene/properties.h"

enum {
    RUN = TRP_RUN_SLOTS,
    MOST_RUNS = 1 << 16,
    STRIDE = 32, ///< Items checked between prefetches.
    PREFETCH_DISTANCE = 16,
};

typedef struct moves {
    trp_actor_list list;
    const char *positions;
    size_t stride;
    bool packed;                   ///< Both arrays are.
    uint64_t runs[MOST_RUNS / 64]; ///< For each RUN items that have been checked, whether they are a run.
} moves;

static uint64_t word_at(const void *words, size_t stride, size_t index) {
    uint64_t word = 0;
    memcpy(&word, (const char *)words + index * stride, sizeof word);
    return word;
}

// Has a sign bit set unless both floats are finite: adding 1 to an exponent of all ones carries into the sign.
static uint64_t overflows(uint64_t position) {
    return (position & 0x7f8000007f800000U) + 0x0080000000800000U;
}

static bool has_sign(uint64_t pair) {
    return (pair & 0x8000000080000000U) != 0;
}

// Whether the positions of RUN packed items are finite. Sets `consecutive` to whether their ids are.
static bool check_packed(const moves *given, size_t first, bool *consecutive) {
    const char *ids = (const char *)given->list.actors + first * sizeof(trp_actor);
    const char *positions = given->positions + first * sizeof(trp_vec2);
    uint64_t expected = word_at(ids, 0, 0);
    uint64_t gaps = 0;
    uint64_t signs = 0;
    for (size_t start = 0; start < RUN; start += STRIDE) {
        for (size_t offset = start * sizeof expected; offset < (start + STRIDE) * sizeof expected;
             offset += TRP_CACHE_LINE) {
            TRP_PREFETCH_STREAM(ids + offset);
            TRP_PREFETCH_STREAM(positions + offset);
        }
        for (size_t i = start; i < start + STRIDE; i++) {
            gaps |= word_at(ids, sizeof(trp_actor), i) ^ expected++;
            signs |= overflows(word_at(positions, sizeof(trp_vec2), i));
        }
    }
    *consecutive = gaps == 0;
    return !has_sign(signs);
}

static bool check_each(const trp_store *store, const moves *given, size_t first, size_t count) {
    const trp_handles *handles = &store->handles;
    uint32_t wrong = 0;
    uint64_t signs = 0;
    for (size_t i = first; i < first + count; i++) {
        const uint64_t id = trp_list_actor(given->list, i).id;
        if (trp_handle_slot(id) >= handles->slot_count) {
            return false;
        }
        // With no branch on what is read, the cache misses of scattered actors overlap.
        wrong |= trp_handle_faults(handles->entries[trp_handle_slot(id)].generation, id);
        signs |= overflows(word_at(given->positions, given->stride, i));
    }
    return wrong == 0 && !has_sign(signs);
}

// Whether RUN packed handles are those of living actors in consecutive slots, from `slot` on.
static bool is_run(const trp_handles *handles, const moves *given, size_t first, uint32_t slot) {
    const char *ids = (const char *)given->list.actors + first * sizeof(trp_actor);
    for (uint32_t i = 0; i < RUN; i++) {
        const uint64_t id = word_at(ids, sizeof(trp_actor), i);
        if (!trp_handles_is_valid(handles, id) || handles->entries[trp_handle_slot(id)].value != slot + i) {
            return false;
        }
    }
    return true;
}

static trp_layer_bits layers_of(const trp_rank ranks[RUN]) {
    trp_layer_bits layers = 0;
    for (size_t i = 0; i < RUN; i++) {
        layers |= trp_layer_bit(ranks[i].layer);
    }
    return layers;
}

static bool any_is_posed(const trp_store *store, uint32_t slot) {
    bool any = false;
    for (uint32_t i = 0; store->links != NULL && i < RUN; i++) {
        any |= store->ranks[slot + i].posed;
    }
    return any;
}

// Checks up to RUN items, and sets `run` if they are one.
static bool check_part(trp_store *store, const moves *given, size_t first, bool *run) {
    const size_t count = TRP_MIN(given->list.count - first, (size_t)RUN);
    const trp_actor leader = trp_list_actor(given->list, first);
    bool consecutive = false;
    if (given->packed && count == RUN && trp_handles_is_valid(&store->handles, leader.id) &&
        check_packed(given, first, &consecutive)) {
        TRP_PREFETCH_STREAM(&store->handles.entries[trp_handle_slot(leader.id)]);
        const uint32_t slot = trp_store_slot(store, leader);
        trp_known_run *known = &store->runs[slot / RUN];
        const bool is_known = consecutive && known->first_id == leader.id;
        *run = is_known || (is_run(&store->handles, given, first, slot) && !any_is_posed(store, slot));
        if (*run && consecutive && !is_known) {
            *known = (trp_known_run){leader.id, layers_of(&store->ranks[slot])};
        }
    }
    return *run || check_each(store, given, first, count);
}

static bool check_all(trp_scene *scene, moves *given) {
    for (size_t part = 0; part * RUN < given->list.count; part++) {
        bool run = false;
        if (!check_part(&scene->store, given, part * RUN, &run)) {
            return false;
        }
        if (part < MOST_RUNS) {
            const uint64_t earlier = part % 64 > 0 ? given->runs[part / 64] : 0;
            given->runs[part / 64] = run ? earlier | (uint64_t)1 << part % 64 : earlier;
        }
    }
    return true;
}

TRP_WITH_AVX2 static bool check_all_with_avx2(trp_scene *scene, moves *given) {
    return check_all(scene, given);
}

static trp_value position_at(const moves *given, size_t index) {
    trp_value value;
    trp_strided_read(&value.vector, sizeof value.vector, given->positions, given->stride, index);
    return value;
}

// Finds the fault in a list that the quick check has turned down. It has none if that was only for its cells.
static trp_result check_slowly(trp_scene *scene, moves *given) {
    TRP_TRY(trp_list_check(scene, given->list));
    for (size_t i = 0; i < given->list.count; i++) {
        const trp_value value = position_at(given, i);
        if (trp_property_check(TRP_PROPERTY_POSITION, &value) != TRP_OK) {
            return trp_fail_at_item(TRP_ERROR_ARGUMENT, i, given->list.count);
        }
    }
    memset(given->runs, 0, sizeof given->runs);
    return TRP_OK;
}

static void store_run(trp_scene *scene, const moves *given, size_t first) {
    const trp_store *store = &scene->store;
    const trp_actor leader = trp_list_actor(given->list, first);
    const uint32_t slot = trp_store_slot(store, leader);
    // The next runs most likely follow this one.
    TRP_PREFETCH((const char *)given->list.actors +
                 TRP_MIN(first + (size_t)2 * RUN, given->list.count) * sizeof leader);
    TRP_PREFETCH_STREAM(&store->handles.entries[trp_handle_slot(leader.id)]);
    const trp_known_run *known = &store->runs[slot / RUN];
    const trp_layer_bits layers = known->first_id == leader.id ? known->layers : layers_of(&store->ranks[slot]);
    trp_edit_positions(scene, slot, layers, given->positions + first * sizeof(trp_vec2));
}

static void store_each(trp_scene *scene, const moves *given, size_t first) {
    const size_t count = TRP_MIN(given->list.count - first, (size_t)RUN);
    uint32_t slots[RUN];
    for (size_t i = 0; i < count; i++) {
        slots[i] = trp_list_slot(scene, given->list, first + i);
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t coming = slots[TRP_MIN(i + PREFETCH_DISTANCE, count - 1)];
        TRP_PREFETCH(&scene->store.positions[coming]);
        TRP_PREFETCH(&scene->store.ranks[coming]);
        trp_motions_yield(scene, slots[i], TRP_TWEEN_POSITION);
        trp_edit_position(scene, slots[i], position_at(given, first + i).vector);
    }
}

trp_result trp_actors_set_positions(trp_scene *scene, trp_actor_list list, const trp_vec2 *positions, size_t stride) {
    TRP_NEED(scene);
    if (list.count == 0) {
        return TRP_OK;
    }
    TRP_NEED(list.actors);
    TRP_NEED(positions);
    moves given;
    given.list = list;
    given.positions = (const char *)positions;
    given.stride = stride != 0 ? stride : sizeof *positions;
    given.packed = given.stride == sizeof *positions && (list.stride == 0 || list.stride == sizeof(trp_actor));
    if (!(TRP_HAS_AVX2() ? check_all_with_avx2 : check_all)(scene, &given)) {
        TRP_TRY(check_slowly(scene, &given));
    }
    for (size_t part = 0; part * RUN < list.count; part++) {
        if (part < MOST_RUNS && (given.runs[part / 64] >> part % 64 & 1) != 0) {
            store_run(scene, &given, part * RUN);
        } else {
            store_each(scene, &given, part * RUN);
        }
    }
    return TRP_OK;
}

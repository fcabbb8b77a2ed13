// Moving actors in bulk, which a large scene does every frame. Actors that were created together have consecutive
// slots, and such a run is checked with vector compares and stored with one copy.
#include "base/bits.h"
#include "scene/lists.h"
#include "scene/properties.h"

enum {
    RUN = TRP_RUN_SLOTS,
    MOST_RUNS = 1 << 16,
    PER_LINE = 8, ///< Handles or positions in a cache line.
    STRIDE = 32,  ///< Those checked between prefetches.
    AHEAD = 512,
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

// Whether the ids of RUN packed items are consecutive, and their positions finite.
static bool is_plain(const moves *given, size_t first) {
    const uint64_t first_id = trp_list_actor(given->list, first).id;
    uint64_t gaps = 0;
    uint64_t signs = 0;
    for (size_t start = first; start < first + RUN; start += STRIDE) {
        // Memory is the limit here, and the processor's own prefetching stops at each page.
        for (size_t i = start + AHEAD; i < start + AHEAD + STRIDE && i < given->list.count; i += PER_LINE) {
            TRP_PREFETCH((const char *)given->list.actors + i * sizeof(trp_actor));
            TRP_PREFETCH(given->positions + i * sizeof(trp_vec2));
        }
        for (size_t i = start; i < start + STRIDE; i++) {
            gaps |= word_at(given->list.actors, sizeof(trp_actor), i) ^ (first_id + (i - first));
            signs |= overflows(word_at(given->positions, sizeof(trp_vec2), i));
        }
    }
    return gaps == 0 && !has_sign(signs);
}

static bool check_each(const trp_store *store, const moves *given, size_t first, size_t count) {
    bool living = true;
    uint64_t signs = 0;
    for (size_t i = first; i < first + count; i++) {
        living &= trp_handles_is_valid(&store->handles, trp_list_actor(given->list, i).id);
        signs |= overflows(word_at(given->positions, given->stride, i));
    }
    return living && !has_sign(signs);
}

// Whether RUN living actors are in consecutive slots and one layer.
static bool is_run(const trp_scene *scene, trp_actor_list list, size_t first) {
    const uint32_t slot = trp_list_slot(scene, list, first);
    if (trp_list_slot(scene, list, first + RUN - 1) != slot + RUN - 1) {
        return false;
    }
    const trp_rank *ranks = scene->store.ranks + slot;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < RUN; i++) {
        wrong |= (trp_list_slot(scene, list, first + i) ^ (slot + i)) | (uint32_t)(ranks[i].layer ^ ranks[0].layer);
    }
    return wrong == 0;
}

// Checks up to RUN items, and sets `run` if they are one.
static bool check_part(trp_scene *scene, const moves *given, size_t first, bool *run) {
    trp_store *store = &scene->store;
    const size_t count = TRP_MIN(given->list.count - first, (size_t)RUN);
    const trp_actor leader = trp_list_actor(given->list, first);
    if (!given->packed || count < RUN || !trp_handles_is_valid(&store->handles, leader.id)) {
        return check_each(store, given, first, count);
    }
    uint64_t *known = &store->runs[trp_store_slot(store, leader) / RUN];
    const bool plain = is_plain(given, first);
    *run = plain && *known == leader.id;
    if (*run) {
        return true;
    }
    if (!check_each(store, given, first, count)) {
        return false;
    }
    *run = is_run(scene, given->list, first);
    *known = *run && plain ? leader.id : *known;
    return true;
}

static bool check_all(trp_scene *scene, moves *given) {
    for (size_t part = 0; part * RUN < given->list.count; part++) {
        bool run = false;
        if (!check_part(scene, given, part * RUN, &run)) {
            return false;
        }
        if (part < MOST_RUNS) {
            given->runs[part / 64] = (part % 64 > 0 ? given->runs[part / 64] : 0) | (uint64_t)run << part % 64;
        }
    }
    return true;
}

static trp_value position_at(const moves *given, size_t index) {
    trp_value value;
    trp_strided_read(&value.vector, sizeof value.vector, given->positions, given->stride, index);
    return value;
}

static trp_result explain(const trp_scene *scene, const moves *given) {
    TRP_TRY(trp_list_check(scene, given->list));
    size_t index = 0;
    while (check_each(&scene->store, given, index, 1)) {
        index++;
    }
    const trp_value value = position_at(given, index);
    return trp_fail_at_item(trp_property_check(trp_property_of(TRP_PROPERTY_POSITION), &value), index,
                            given->list.count);
}

static void store_each(trp_scene *scene, const moves *given, size_t first) {
    const size_t count = TRP_MIN(given->list.count - first, (size_t)RUN);
    uint32_t slots[RUN];
    // Finding all the slots first lets the cache misses of scattered actors overlap.
    for (size_t i = 0; i < count; i++) {
        slots[i] = trp_list_slot(scene, given->list, first + i);
        TRP_PREFETCH_TO_WRITE(&scene->store.positions[slots[i]]);
        TRP_PREFETCH(&scene->store.ranks[slots[i]]);
    }
    for (size_t i = 0; i < count; i++) {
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
    if (!check_all(scene, &given)) {
        return explain(scene, &given);
    }
    for (size_t part = 0; part * RUN < list.count; part++) {
        if (part < MOST_RUNS && (given.runs[part / 64] >> part % 64 & 1) != 0) {
            trp_edit_positions(scene, trp_list_slot(scene, list, part * RUN),
                               given.positions + part * RUN * sizeof *positions);
        } else {
            store_each(scene, &given, part * RUN);
        }
    }
    return TRP_OK;
}

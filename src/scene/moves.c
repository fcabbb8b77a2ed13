// Moving actors in bulk, which a large scene does every frame. Actors that were created together have consecutive
// slots, and such a run is checked with vector compares and stored with one copy.
#include "base/bits.h"
#include "scene/lists.h"
#include "scene/properties.h"

enum { RUN = 256 };

typedef struct moves {
    trp_actor_list list;
    const trp_vec2 *positions;
    size_t stride;
} moves;

// Whether RUN handles, from `first` on, are those of living actors in consecutive slots.
static bool is_living_run(const trp_handles *handles, trp_actor_list list, size_t first) {
    const uint32_t slot = trp_list_slot(list, first);
    if (list.count - first < RUN || (list.stride != 0 && list.stride != sizeof(trp_actor)) ||
        (size_t)slot + RUN > handles->slot_count || trp_list_slot(list, first + RUN - 1) != slot + RUN - 1) {
        return false;
    }
    const uint32_t *generations = handles->generations + slot;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < RUN; i++) {
        uint64_t id = 0;
        memcpy(&id, (const char *)list.actors + (first + i) * sizeof id, sizeof id);
        wrong |= ((uint32_t)id ^ (slot + i)) | ((uint32_t)(id >> 32) ^ generations[i]) | (~generations[i] & 1);
    }
    return wrong == 0;
}

static bool are_finite(const moves *given, size_t first, size_t count, size_t stride) {
    // Adding 1 to an exponent of all ones carries into the sign.
    const uint64_t exponents = 0x7f8000007f800000U;
    const uint64_t ones = 0x0080000000800000U;
    uint64_t carries = 0;
    for (size_t i = first; i < first + count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, (const char *)given->positions + i * stride, sizeof bits);
        carries |= (bits & exponents) + ones;
    }
    return (carries & 0x8000000080000000U) == 0;
}

static trp_value position_at(const moves *given, size_t index) {
    trp_value value;
    trp_strided_read(&value.vector, sizeof value.vector, given->positions, given->stride, index);
    return value;
}

// Counts how many of the actors, from the first on, come in runs.
static bool are_valid(const trp_store *store, const moves *given, size_t *in_runs) {
    const trp_handles *handles = &store->handles;
    bool valid = true;
    for (size_t first = 0; first < given->list.count && valid; first += RUN) {
        const size_t count = TRP_MIN(given->list.count - first, (size_t)RUN);
        const bool run = is_living_run(handles, given->list, first);
        *in_runs += run && *in_runs == first ? RUN : 0;
        for (size_t i = first; !run && i < first + count; i++) {
            // The cache misses of the check and of the store that follows then overlap.
            TRP_PREFETCH_TO_WRITE(&store->positions[TRP_MIN(trp_list_slot(given->list, i), handles->slot_count)]);
            valid &= trp_handles_is_valid(handles, trp_list_actor(given->list, i).id);
        }
        // With a constant stride the loop is vectorised.
        valid &= given->stride == sizeof(trp_vec2) ? are_finite(given, first, count, sizeof(trp_vec2))
                                                   : are_finite(given, first, count, given->stride);
    }
    return valid;
}

static trp_result explain(const trp_scene *scene, const moves *given) {
    TRP_TRY(trp_list_check(scene, given->list));
    size_t index = 0;
    while (are_finite(given, index, 1, given->stride)) {
        index++;
    }
    const trp_value value = position_at(given, index);
    return trp_fail_at_item(trp_property_check(trp_property_of(TRP_PROPERTY_POSITION), &value), index,
                            given->list.count);
}

static void store_run(trp_store *store, uint32_t slot, const void *positions) {
    const void *old = &store->positions[slot];
    if (memcmp(old, positions, RUN * sizeof(trp_vec2)) != 0) {
        memcpy(&store->positions[slot], positions, RUN * sizeof(trp_vec2));
        trp_store_mark_run(store, TRP_STREAM_POSITION, slot, RUN);
    }
}

static void store_all(trp_scene *scene, const moves *given, size_t in_runs) {
    const trp_property *position = trp_property_of(TRP_PROPERTY_POSITION);
    trp_store *store = &scene->store;
    for (size_t first = 0; first < given->list.count; first += RUN) {
        // Each actor's layer matters only until the order is known to have changed.
        const bool affects_order = scene->y_sorted_layers > 0 && !scene->order_changed;
        if (!affects_order && given->stride == sizeof(trp_vec2) &&
            (first < in_runs || is_living_run(&store->handles, given->list, first))) {
            store_run(store, trp_list_slot(given->list, first),
                      (const char *)given->positions + first * sizeof(trp_vec2));
            continue;
        }
        for (size_t i = first; i < TRP_MIN(first + RUN, given->list.count); i++) {
            const uint32_t slot = trp_list_slot(given->list, i);
            const trp_value value = position_at(given, i);
            if (affects_order) {
                position->store(scene, slot, &value);
            } else {
                trp_store_write(store, TRP_STREAM_POSITION, slot, &store->positions[slot], &value.vector);
            }
        }
    }
}

trp_result trp_actors_set_positions(trp_scene *scene, trp_actor_list list, const trp_vec2 *positions, size_t stride) {
    TRP_NEED(scene);
    if (list.count == 0) {
        return TRP_OK;
    }
    TRP_NEED(list.actors);
    TRP_NEED(positions);
    const moves given = {list, positions, stride != 0 ? stride : sizeof *positions};
    size_t in_runs = 0;
    if (scene->store.handles.slot_count == 0 || !are_valid(&scene->store, &given, &in_runs)) {
        return explain(scene, &given);
    }
    store_all(scene, &given, in_runs);
    return TRP_OK;
}

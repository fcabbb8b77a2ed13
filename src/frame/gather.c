#include "frame/gather.h"

enum { PLACES_AT_ONCE = 512, LARGEST_TEXEL = 16 };

// A gap is all zero, which shows the empty frame.
static inline void gather(uint8_t *to, const uint8_t *stream, size_t size, const uint32_t *slots, size_t count) {
    static const uint8_t gap[LARGEST_TEXEL] = {0};
    for (size_t i = 0; i < count; i++) {
        memcpy(to + i * size, slots[i] != TRP_GAP ? stream + slots[i] * size : gap, size);
    }
}

/// What the streams of plain actors would hold, for some places.
typedef struct posed_places {
    uint32_t slots[PLACES_AT_ONCE];
    trp_vec2 positions[PLACES_AT_ONCE];
    trp_gpu_look looks[PLACES_AT_ONCE];
    trp_gpu_basis bases[PLACES_AT_ONCE];
    trp_gpu_extra extras[PLACES_AT_ONCE];
} posed_places;

static void find_poses(const trp_scene *scene, const uint32_t *entries, size_t count, posed_places *found) {
    const trp_streams streams = trp_scene_streams(scene);
    for (size_t i = 0; i < count; i++) {
        trp_instance drawn = {.slot = TRP_GAP};
        if (entries[i] != TRP_GAP) {
            const trp_layer_state *layer = trp_scene_layer_of(scene, trp_entry_slot(&streams, entries[i]));
            drawn = trp_instance_of(&streams, layer->features, layer->time.lag, entries[i]);
        }
        found->slots[i] = drawn.slot;
        found->positions[i] = trp_sum_of(drawn.position, drawn.offset);
        found->looks[i] = drawn.look;
        found->bases[i] = drawn.basis;
        found->extras[i] = (trp_gpu_extra){0};
        if (streams.extras != NULL && entries[i] != TRP_GAP) {
            found->extras[i] = streams.extras[drawn.slot];
            found->extras[i].shape = trp_entry_piece(&streams, entries[i], drawn.slot);
        }
    }
}

static bool may_be_posed(const trp_scene *scene) {
    return scene->store.links != NULL || scene->store.extras != NULL;
}

// `posed` is null unless the scene may be.
static trp_result send_places(const trp_mirror *mirror, trp_scene *scene, trp_stream stream, const uint32_t *slots,
                              const posed_places *posed, size_t first, size_t count) {
    uint8_t texels[PLACES_AT_ONCE * LARGEST_TEXEL];
    if (posed != NULL && (stream <= TRP_STREAM_BASIS || stream == TRP_STREAM_EXTRA)) {
        const void *const streams[] = {posed->positions, posed->looks,
                                       posed->bases, [TRP_STREAM_EXTRA] = posed->extras};
        return trp_mirror_write(mirror, scene->cache, stream, streams[stream], first, first + count);
    }
    const uint8_t *actors = trp_store_stream(&scene->store, stream);
    // With a constant size, each copy is one instruction.
    if (stream == TRP_STREAM_POSITION) {
        gather(texels, actors, sizeof(trp_vec2), slots, count);
    } else {
        gather(texels, actors, LARGEST_TEXEL, posed != NULL ? posed->slots : slots, count);
    }
    return trp_mirror_write(mirror, scene->cache, stream, texels, first, first + count);
}

// `stale` has a bit for each stream to send.
static trp_result send_in_order(const trp_mirror *mirror, trp_scene *scene, uint32_t stale,
                                const trp_indices *entries) {
    posed_places room;
    const posed_places *posed = may_be_posed(scene) ? &room : NULL;
    for (size_t first = 0; stale != 0 && first < entries->count; first += PLACES_AT_ONCE) {
        const size_t count = TRP_MIN(entries->count - first, (size_t)PLACES_AT_ONCE);
        if (posed != NULL) {
            find_poses(scene, entries->items + first, count, &room);
        }
        for (uint32_t streams = stale; streams != 0; streams &= streams - 1) {
            TRP_TRY(send_places(mirror, scene, (trp_stream)trp_trailing_zeros(streams), entries->items + first, posed,
                                first, count));
        }
    }
    return TRP_OK;
}

static bool take_changes(trp_bitset *changed) {
    const bool any = trp_bitset_next(changed, 0) != TRP_NO_BIT;
    trp_bitset_clear(changed);
    return any;
}

// A pose depends on every stream, and on the time.
static void count_changes(trp_mirror *scenes, trp_scene *scene) {
    trp_bitset *const others[] = {&scene->store.changed_links, &scene->motions.changed, &scene->waves.changed,
                                  &scene->origins.changed};
    bool any =
        scene->motions.taken + scene->waves.taken > 0 && scenes->streams[TRP_STREAM_MOTION].version != scene->steps;
    scenes->streams[TRP_STREAM_MOTION].version = scene->steps;
    for (size_t i = 0; i < TRP_COUNT_OF(others); i++) {
        any |= take_changes(others[i]);
    }
    for (size_t stream = 0; stream < TRP_ACTOR_STREAMS; stream++) {
        const bool changed = take_changes(&scene->store.changed[stream]);
        scenes->streams[stream].version += changed;
        any |= changed;
    }
    scenes->streams[TRP_STREAM_EXTRA].version += take_changes(&scene->store.changed_extras);
    for (size_t stream = 0; scene->store.links != NULL && stream <= TRP_STREAM_BASIS; stream++) {
        scenes->streams[stream].version += any;
    }
}

trp_result trp_gather_actors(trp_mirror *mirror, trp_mirror *scenes, trp_scene *scene, trp_draw_list *list,
                             trp_features features) {
    const trp_indices *entries = &trp_draw_list_sequence(list)->slots;
    count_changes(scenes, scene);
    uint32_t stale = 0;
    for (trp_stream stream = 0; stream < TRP_STREAM_COUNT; stream++) {
        if (trp_stream_is_gathered(stream) && trp_stream_is_read(stream, features)) {
            TRP_TRY(
                trp_mirror_fit(mirror, scene->cache, stream, entries->count, trp_room_for_places(list), &(bool){0}));
            // Both only grow, and the list's is not 0, so the sum is new whenever either is, or the buffers are.
            stale |= (uint32_t)(mirror->streams[stream].version != scenes->streams[stream].version + list->version)
                     << stream;
        }
    }
    TRP_TRY(send_in_order(mirror, scene, stale, entries));
    for (; stale != 0; stale &= stale - 1) {
        const uint32_t stream = trp_trailing_zeros(stale);
        mirror->streams[stream].version = scenes->streams[stream].version + list->version;
    }
    return TRP_OK;
}

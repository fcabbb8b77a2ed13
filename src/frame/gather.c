#include "frame/gather.h"

enum { PLACES_AT_ONCE = 1024, LARGEST_TEXEL = 16 };

// A gap is all zero, which shows the empty frame.
static inline void gather(uint8_t *to, const uint8_t *stream, size_t size, const uint32_t *slots, size_t count) {
    static const uint8_t gap[LARGEST_TEXEL] = {0};
    for (size_t i = 0; i < count; i++) {
        memcpy(to + i * size, slots[i] != TRP_GAP ? stream + slots[i] * size : gap, size);
    }
}

static trp_result send_in_order(const trp_mirror *mirror, trp_scene *scene, trp_stream stream,
                                const trp_indices *slots) {
    const uint8_t *actors = trp_store_stream(&scene->store, stream);
    uint8_t texels[PLACES_AT_ONCE * LARGEST_TEXEL];
    for (size_t first = 0; first < slots->count; first += PLACES_AT_ONCE) {
        const size_t count = TRP_MIN(slots->count - first, (size_t)PLACES_AT_ONCE);
        // With a constant size, each copy is one instruction.
        if (stream == TRP_STREAM_POSITION) {
            gather(texels, actors, sizeof(trp_vec2), slots->items + first, count);
        } else {
            gather(texels, actors, LARGEST_TEXEL, slots->items + first, count);
        }
        TRP_TRY(trp_mirror_write(mirror, scene->cache, stream, texels, first, first + count));
    }
    return TRP_OK;
}

trp_result trp_gather_actors(trp_mirror *mirror, trp_mirror *scenes, trp_scene *scene, trp_draw_list *list,
                             trp_features features) {
    const trp_indices *slots = &trp_draw_list_sequence(list)->slots;
    for (trp_stream stream = 0; stream < (trp_stream)TRP_ACTOR_STREAMS; stream++) {
        trp_bitset *changed = &scene->store.changed[stream];
        scenes->streams[stream].version += trp_bitset_next(changed, 0) != TRP_NO_BIT;
        trp_bitset_clear(changed);
        if (!trp_stream_is_read(stream, features)) {
            continue;
        }
        bool made = false;
        TRP_TRY(trp_mirror_fit(mirror, scene->cache, stream, slots->count, trp_room_for_places(list), &made));
        // Both only grow, and the list's is not 0, so the sum is new whenever either is, or the buffers are.
        const uint64_t version = scenes->streams[stream].version + list->version;
        if (mirror->streams[stream].version != version) {
            TRP_TRY(send_in_order(mirror, scene, stream, slots));
            mirror->streams[stream].version = version;
        }
    }
    return TRP_OK;
}

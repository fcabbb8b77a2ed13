#include "scene/entries.h"

#include "base/error.h"

trp_result trp_list_particles(const trp_snapshot *scene, uint32_t slot, trp_indices *entries) {
    const trp_emitter *emitter = &scene->emitters[scene->kin[slot].emitter];
    for (size_t i = 0; i < emitter->waves.count; i++) {
        const trp_wave wave = emitter->waves.items[i];
        const trp_gpu_wave *record = (const void *)((const trp_gpu_lot *)scene->streams.waves + wave.texel);
        // Its lots follow one another, and so do their entries.
        const uint32_t first =
            (TRP_PARTICLE | (wave.texel + TRP_WAVE_TEXELS) << TRP_LOT_BITS) + record->places - wave.shown;
        TRP_TRY(TRP_RESERVE(scene->allocator, *entries, entries->count + wave.shown));
        uint32_t *items = entries->items;
        const size_t count = entries->count;
        for (uint32_t place = 0; place < wave.shown; place++) {
            items[count + place] = first + place;
        }
        entries->count += wave.shown;
    }
    return TRP_OK;
}

static trp_result list_pieces(const trp_snapshot *scene, trp_gpu_extra extra, trp_indices *entries) {
    TRP_TRY(TRP_RESERVE(scene->allocator, *entries, entries->count + extra.pieces));
    for (uint32_t piece = 0; piece < extra.pieces; piece++) {
        entries->items[entries->count++] = TRP_PIECE | (extra.shape + piece);
    }
    return TRP_OK;
}

static inline trp_result list_actor(const trp_snapshot *scene, uint32_t slot, bool as_drawn, trp_indices *entries) {
    const trp_rank rank = scene->ranks[slot];
    if (rank.emits) {
        return as_drawn && rank.shows ? trp_list_particles(scene, slot, entries) : TRP_OK;
    }
    if (rank.expands && rank.shows && as_drawn && scene->streams.extras != NULL &&
        scene->streams.extras[slot].pieces > 1) {
        return list_pieces(scene, scene->streams.extras[slot], entries);
    }
    TRP_TRY(TRP_RESERVE(scene->allocator, *entries, entries->count + 1));
    entries->items[entries->count] = slot;
    entries->count += rank.shows && !rank.bare;
    return TRP_OK;
}

static bool is_behind(const trp_snapshot *scene, uint32_t child) {
    return child != TRP_NONE && scene->ranks[child].depth < 0;
}

// A parent comes after the last of its children that is behind it.
trp_result trp_list_family(const trp_snapshot *scene, uint32_t root, bool as_drawn, trp_indices *entries) {
    const trp_kin *kin = scene->kin;
    for (uint32_t node = root; node != TRP_NONE;) {
        uint32_t next = scene->ranks[node].expands ? kin[node].first_child : TRP_NONE;
        TRP_TRY(is_behind(scene, next) ? TRP_OK : list_actor(scene, node, as_drawn, entries));
        while (next == TRP_NONE && node != root) {
            const uint32_t parent = kin[node].depth > 1 ? scene->streams.links[node].parent : root;
            next = kin[node].next;
            if (is_behind(scene, node) && !is_behind(scene, next)) {
                TRP_TRY(list_actor(scene, parent, as_drawn, entries));
            }
            node = parent;
        }
        node = next;
    }
    return TRP_OK;
}

// A scene's actors, in arrays by slot. The streams are the device's bytes, so uploading is a plain copy.
#ifndef TRP_STORE_H
#define TRP_STORE_H

#include "base/handles.h"
#include "device.h"
#include <string.h>
#include <troupe/playback.h>

typedef struct trp_track trp_track;

/// Why an actor holds a track.
typedef enum trp_role {
    TRP_ROLE_SHOWN,  ///< It is on screen.
    TRP_ROLE_WANTED, ///< It was asked for, and is pending or has failed.
    TRP_ROLE_CLIP,   ///< The cursor runs over it; or, with no clip, it stands for the actor's sheet.
    TRP_ROLE_COUNT,
} trp_role;

enum { TRP_ADVANCE_BITS = 22 };

/// What only the host needs of an actor.
typedef struct trp_player {
    trp_track *tracks[TRP_ROLE_COUNT];
    uint64_t user_data;
    trp_vec2 scale;
    float rotation, opacity, speed;
    uint32_t birth_place;  ///< In the store's births.
    uint32_t finish_place; ///< In the scene's finishes, plus 1; or 0.
    unsigned state : 2;    ///< trp_play_state
    unsigned once : 1;
    unsigned disabled : 1;
    unsigned sheet_given : 1; ///< Its clips come from a sheet it was given, not from its source's.
    unsigned overridden : 1;  ///< A source set by hand stands in for the clip's.
    unsigned submitted : 1;   ///< It stands for a sprite of the immediate list.
    unsigned wants_markers : 1;
    unsigned fresh : 1;                     ///< The markers where its clip started are still to be reported.
    unsigned watched : 1;                   ///< The slot is in the scene's watched list. Outlives the actor.
    unsigned started_at : TRP_ADVANCE_BITS; ///< The scene's count of advances when its clip started.
} trp_player;

/// What decides where an actor comes in the draw list.
typedef struct trp_rank {
    float depth;
    uint16_t layer;
    uint8_t blend; ///< trp_blend
    bool visible;
} trp_rank;

enum {
    TRP_BLOCK_SLOTS = 8,
    TRP_CHANGED_PLACE = 0x80, ///< Beside a block's stream bits: the spatial index has yet to see it.
};
static const uint32_t TRP_NO_SLOT = UINT32_MAX;

typedef struct trp_store {
    trp_handles handles;
    trp_vec2 *positions;
    trp_gpu_look *looks;
    trp_gpu_basis *bases;
    trp_gpu_phase *phases;
    trp_gpu_box *boxes;
    trp_player *players;
    trp_rank *ranks;

    uint8_t *changed_blocks; ///< For each block of slots, a bit per stream that the device lacks.
    uint8_t changed_streams; ///< All of those together.

    TRP_ARRAY(uint32_t) births; ///< Slots in order of creation, with TRP_NO_SLOT for the destroyed.
    bool has_reused;            ///< Until a slot is reused, order of creation is that of the slots.
} trp_store;

/// Makes room for `more` actors beyond those that live.
trp_result trp_store_reserve(trp_store *store, const trp_allocator *allocator, size_t more);
void trp_store_free(trp_store *store, const trp_allocator *allocator);

/// Takes a reserved slot, with a player that is all zero and streams that the caller fills in.
uint32_t trp_store_add(trp_store *store);
void trp_store_remove(trp_store *store, uint32_t slot);

/// Counts an actor as created last. `births` has room for one more.
void trp_store_renew(trp_store *store, uint32_t slot);

/// An actor that is to count as created with an older one.
typedef struct trp_follower {
    uint32_t slot, leader;
} trp_follower;

/// Moves each follower to just after its leader, which follows nobody. Those of one leader keep their order.
trp_result trp_store_regroup(trp_store *store, const trp_allocator *allocator, const trp_follower *followers,
                             size_t count);

/// The first block from `block` on that has one of those bits, or else the count of blocks.
size_t trp_store_next_change(const trp_store *store, uint8_t bits, size_t block);

/// Clears those bits in every block.
void trp_store_clear_changes(trp_store *store, uint8_t bits);

const void *trp_store_stream(const trp_store *store, trp_stream stream);

static inline size_t trp_block_count(size_t slots) {
    return (slots + TRP_BLOCK_SLOTS - 1) / TRP_BLOCK_SLOTS;
}

static inline void trp_store_mark_run(trp_store *store, trp_stream stream, uint32_t slot, uint32_t count) {
    const uint8_t bits = (uint8_t)(1U << stream | (stream != TRP_STREAM_PHASE ? TRP_CHANGED_PLACE : 0));
    uint8_t *blocks = store->changed_blocks;
    for (uint32_t block = slot / TRP_BLOCK_SLOTS; block <= (slot + count - 1) / TRP_BLOCK_SLOTS; block++) {
        blocks[block] |= bits;
    }
    store->changed_streams |= bits;
}

static inline void trp_store_mark(trp_store *store, trp_stream stream, uint32_t slot) {
    trp_store_mark_run(store, stream, slot, 1);
}

/// Writes a slot's element of `stream`, which is at `element`, and returns whether that changed it.
static inline bool trp_store_write(trp_store *store, trp_stream stream, uint32_t slot, void *element,
                                   const void *value) {
    if (memcmp(element, value, trp_stream_texel_bytes(stream)) == 0) {
        return false;
    }
    memcpy(element, value, trp_stream_texel_bytes(stream));
    trp_store_mark(store, stream, slot);
    return true;
}

static inline bool trp_store_write_look(trp_store *store, uint32_t slot, trp_gpu_look look) {
    return trp_store_write(store, TRP_STREAM_LOOK, slot, &store->looks[slot], &look);
}

#endif

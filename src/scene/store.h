// A scene's actors, in arrays by slot. The streams are the device's bytes, so uploading is a plain copy.
// A handle leads to its slot through a table, so that the store can move actors together when few are left.
#ifndef TRP_STORE_H
#define TRP_STORE_H

#include "base/bitset.h"
#include "base/handles.h"
#include "gpu_layout.h"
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

/// An actor's playback, and what only its getters need.
typedef struct trp_player {
    trp_track *tracks[TRP_ROLE_COUNT];
    trp_vec2 scale;
    float rotation, opacity, speed;
    uint32_t handle;       ///< Its place in the store's handles; TRP_NONE for a sprite of the immediate list.
    uint32_t finish_place; ///< In the scene's finishes, plus 1; or 0.
    unsigned state : 2;    ///< trp_play_state
    unsigned once : 1;
    unsigned disabled : 1;
    unsigned sheet_given : 1; ///< Its clips come from a sheet it was given, not from its source's.
    unsigned overridden : 1;  ///< A source set by hand stands in for the clip's.
    unsigned wants_markers : 1;
    unsigned fresh : 1;                     ///< The markers where its clip started are still to be reported.
    unsigned watched : 1;                   ///< The slot is in the scene's watched list. Outlives the actor.
    unsigned started_at : TRP_ADVANCE_BITS; ///< The scene's count of advances when its clip started.
} trp_player;

/// Which views draw a sprite. Each view draws a layer's tilemaps at one level of detail.
typedef enum trp_detail {
    TRP_DETAIL_ANY,    ///< An actor or a submitted sprite.
    TRP_DETAIL_TILES,  ///< A cell's tile.
    TRP_DETAIL_FINEST, ///< A patch of an overview. Each level after this one has texels twice as large.
    TRP_DETAIL_COARSEST = 30,
    TRP_DETAIL_MODEL, ///< None: it is what the cells that hold one tile are copied from.
} trp_detail;

/// A texel of the finest overview is 2 to this power in world units.
enum { TRP_FINEST_EXPONENT = -4 };

/// Where an actor comes in a draw list, but for its y and its birth.
typedef struct trp_rank {
    float depth;
    uint32_t member; ///< Its number in the layer; TRP_NONE for a child.
    unsigned layer : 16;
    unsigned blend : 2; ///< trp_blend
    unsigned visible : 1;
    unsigned shows : 1;      ///< It is visible, and so are the ancestors that it follows in that.
    unsigned posed : 1;      ///< See TRP_LOOK_POSED.
    unsigned has_motion : 1; ///< Its link has one.
    unsigned travels : 1;    ///< Its position is changing by itself.
    unsigned expands : 1; ///< It has had children, particles or pieces, or is bare, so it is not just one entry of the
                          ///< order.
    unsigned emits : 1;
    unsigned bare : 1;   ///< It is the root of a label or a panel, and is neither drawn nor counted.
    unsigned detail : 5; ///< trp_detail
} trp_rank;

/// An actor's place in its family.
typedef struct trp_kin {
    uint32_t first_child;
    uint32_t previous, next; ///< Its siblings, back to front. The first one's `previous` is the last.
    uint32_t root, depth;    ///< A root's depth is 0, and its `root` is not kept.
    float reach;             ///< Of its descendants and particles, before its own scale.
    uint32_t edited;         ///< Changes with each edit that moves it, while the scene has an emitter.
    uint32_t emitter;        ///< Its place among the scene's, if it emits.
    uint32_t composite;      ///< The slot of its label or panel, if it is bare.
} trp_kin;

/// An actor's place in its layer's timing wheel. Times are that layer's age.
typedef struct trp_timer {
    uint64_t due, death;
    uint32_t previous, next;
} trp_timer;

static const uint64_t TRP_NEVER = UINT64_MAX;

/// The arrays that a store has only once a scene needs them.
typedef enum trp_optional_column {
    TRP_COLUMN_LINKS,
    TRP_COLUMN_KIN,
    TRP_COLUMN_TIMERS,
    TRP_COLUMN_CELLS,
    TRP_COLUMN_EXTRAS,
} trp_optional_column;

enum {
    TRP_BLOCK_SLOTS = 8, ///< Changes are sent to the device in blocks of this many.
    TRP_RUN_SLOTS = 256,
};

/// No slot, member or handle.
static const uint32_t TRP_NONE = UINT32_MAX;

/// Where trp_store_compact() has put a slot, which may be TRP_NONE.
static inline uint32_t trp_moved(const uint32_t *moves, uint32_t slot) {
    return slot != TRP_NONE ? moves[slot] : TRP_NONE;
}

/// Slots, or members of a layer.
typedef TRP_ARRAY(uint32_t) trp_indices;

/// Slots from `first` up to `end`. All zero is empty.
typedef struct trp_slot_range {
    uint32_t first, end;
} trp_slot_range;

static inline trp_slot_range trp_slot_range_with(trp_slot_range range, trp_slot_range more) {
    return range.end == 0 || more.end == 0
               ? (trp_slot_range){range.first + more.first, range.end + more.end}
               : (trp_slot_range){TRP_MIN(range.first, more.first), TRP_MAX(range.end, more.end)};
}

/// A set of layers, in which those that are TRP_LAYER_BITS apart share a bit.
typedef uint64_t trp_layer_bits;

enum { TRP_LAYER_BITS = 64 };

static inline trp_layer_bits trp_layer_bit(uint16_t layer) {
    return (trp_layer_bits)1 << layer % TRP_LAYER_BITS;
}

/// TRP_RUN_SLOTS living actors that are not posed, and whose slots and ids are both consecutive. All zero is none.
typedef struct trp_known_run {
    uint64_t first_id;
    trp_layer_bits layers;
} trp_known_run;

typedef struct trp_store {
    trp_handles handles; ///< Each one's value is its actor's slot.

    uint32_t slot_count; ///< Slots that have been used.
    uint32_t living, capacity;
    trp_bitset vacant; ///< Those of them that are free.

    trp_vec2 *positions;
    trp_gpu_look *looks;
    trp_gpu_basis *bases;
    trp_gpu_phase *phases;
    trp_gpu_box *boxes;
    trp_rank *ranks;
    uint64_t *births; ///< Rise in order of creation. A label or a panel shares one with its parts.
    uint64_t *user_data;
    trp_player *players;
    trp_gpu_link *links; ///< These five are null until they are required.
    trp_kin *kin;
    trp_timer *timers;
    trp_actor *cells; ///< The handle that the host knows an actor by, if it was a cell's tile; else null.
    trp_gpu_extra *extras;

    trp_bitset changed[TRP_ACTOR_STREAMS]; ///< The blocks that the device lacks.
    trp_bitset changed_links, changed_extras;
    trp_bitset unsorted; ///< Parents whose children may be out of order.
    trp_bitset waiting;  ///< Slots that may hold a track that is not ready.

    trp_known_run *runs; ///< For each TRP_RUN_SLOTS slots, one that starts among them.
} trp_store;

/// Make room for `more` beyond those that live: slots alone, or slots with handles.
trp_result trp_store_reserve_slots(trp_store *store, const trp_allocator *allocator, size_t more);
trp_result trp_store_reserve(trp_store *store, const trp_allocator *allocator, size_t more);

/// Gives a store that has some capacity one of the optional arrays, unless it has it.
trp_result trp_store_require(trp_store *store, const trp_allocator *allocator, trp_optional_column which);

void trp_store_free(trp_store *store, const trp_allocator *allocator);

/// Takes the lowest free slot, with a blank player, link, kin, timer, cell and extra. The caller fills in the rest.
uint32_t trp_store_add(trp_store *store, bool has_handle);

/// The same for several, with the player, look, basis, phase, box and rank of an actor that is not posed.
void trp_store_add_copies(trp_store *store, uint32_t model, uint32_t *slots, size_t count);

void trp_store_remove(trp_store *store, uint32_t slot);

/// Moves the actors to the lowest slots, in the order they have, and gives back the memory of the rest.
/// No parent is unsorted. Fills `moves` with each used slot's new one, or TRP_NONE.
void trp_store_compact(trp_store *store, const trp_allocator *allocator, uint32_t *moves);

const void *trp_store_stream(const trp_store *store, trp_stream stream);

/// The slot of a valid handle.
static inline uint32_t trp_store_slot(const trp_store *store, trp_actor actor) {
    return store->handles.entries[trp_handle_slot(actor.id)].value;
}

/// The handle of the actor in a slot; null for a submitted sprite.
static inline trp_actor trp_store_handle(const trp_store *store, uint32_t slot) {
    if (store->cells != NULL && store->cells[slot].id != 0) {
        return store->cells[slot];
    }
    const uint32_t handle = store->players[slot].handle;
    return (trp_actor){handle != TRP_NONE ? trp_handles_id(&store->handles, handle) : 0};
}

/// Forgets the runs that a slot may be part of.
static inline void trp_store_break_runs(trp_store *store, uint32_t slot) {
    const uint32_t run = slot / TRP_RUN_SLOTS;
    store->runs[run] = store->runs[run - (run > 0)] = (trp_known_run){0};
}

#endif

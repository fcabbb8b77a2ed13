// A layer, which is the unit of a frame's work. It owns its members, the logs of what changed in them, the features
// that they use and their spatial index. So nothing that happens in one layer costs anything in another.
#ifndef TRP_LAYER_H
#define TRP_LAYER_H

#include "base/list.h"
#include "scene/edit_log.h"
#include "scene/grid.h"

/// A layer's grid, and what decides when it is worth bringing up to date. All zero is empty.
typedef struct trp_layer_index {
    trp_grid grid;
    uint64_t cursor;         ///< In the log of bounds, up to which the grid is right.
    uint64_t asked_at;       ///< That log's head at the latest query.
    uint64_t extent_version; ///< The frame table's, when the grid was laid out.
    size_t laid_for;         ///< The members that there were then.
    size_t wasted;           ///< Candidates since then that were out of bounds.
    uint32_t debt;           ///< Queries that it takes for the latest layout to have paid.
} trp_layer_index;

/// A layer's own time, in ticks, which starts with its first motion, lifetime or emitter. All zero has not started.
typedef struct trp_layer_time {
    uint32_t *wheel; ///< Of its actors' timers.
    uint64_t epoch;  ///< The scene's clock when it started, and so its own.
    uint64_t age;    ///< Since then. It does not wrap.
    uint64_t lag;    ///< The scene's clock less its own.
    double remainder;
    uint64_t next_age; ///< These two are for the end of the step that is being planned.
    double next_remainder;
} trp_layer_time;

/// The age in one layer that is as far ahead as an age in another, or TRP_NEVER.
static inline uint64_t trp_age_in(const trp_layer_time *to, const trp_layer_time *from, uint64_t age) {
    return age != TRP_NEVER ? age - from->age + to->age : TRP_NEVER;
}

/// Where many members travel, each is culled by where it can be during an interval of this many ticks. Members take
/// turns to begin their next, so that a frame logs about one in TRP_SWEEP_TURNS.
enum { TRP_SWEEP_TICKS = 1 << 20, TRP_SWEEP_TURNS = 64 };

/// A member's interval begins whenever this passes a multiple of TRP_SWEEP_TICKS.
static inline uint64_t trp_sweep_time(uint64_t age, size_t member) {
    return age + member / 64 % TRP_SWEEP_TURNS * (TRP_SWEEP_TICKS / TRP_SWEEP_TURNS);
}

/// A layer's tilemaps, and what a view chooses their detail by. The figures are those of the latest pass.
typedef struct trp_layer_tiles {
    trp_list tilemaps;
    size_t count;    ///< Cells that hold a tile.
    float cell_area; ///< The least, in world units.
    float texel;     ///< The smallest of any tile, in world units.
    bool unreadable; ///< Only the device has some tile's pixels.
} trp_layer_tiles;

typedef struct trp_layer_state {
    trp_layer_desc desc;
    uint64_t version; ///< Changes with `desc`, and is not 0.

    /// The slot of each member, which is an actor with no parent, in the order in which they joined; TRP_NONE for one
    /// that has left.
    trp_indices members;
    size_t living, hidden;
    uint64_t latest_birth;
    bool shuffled;       ///< Members have not all joined in order of birth.
    size_t shuffle_cost; ///< Keys that have been sorted only for that reason.

    trp_edit_log ranks;  ///< Members that joined or left, or whose visibility, blend mode, depth or family changed.
    trp_edit_log ys;     ///< Members whose y changed, while the layer is y-sorted.
    trp_edit_log bounds; ///< Members that joined or left, or whose position or reach changed.
    trp_layer_index index;

    trp_layer_tiles tiles;
    uint32_t clipper; ///< Or 0.

    trp_layer_time time;
    trp_bitset travellers; ///< The members whose positions change by themselves.
    size_t travelling;
    bool swept; ///< See TRP_SWEEP_TICKS.

    // What the layer or any member has ever used. A layer pays for nothing else.
    trp_features features;
    bool uses_depth;
    bool uses_equations; ///< A blend mode that needs a batch of its own.
    float margin;        ///< The widest of its effects', in frame pixels.

    size_t expected;      ///< Those that may join in one public call,
    uint64_t expected_in; ///< and which call that is.
} trp_layer_state;

/// Whether every camera puts a point of the one where it puts that point of the other.
static inline bool trp_layers_land_alike(const trp_layer_desc *a, const trp_layer_desc *b) {
    return a->screen_space == b->screen_space && a->parallax.x == b->parallax.x && a->parallax.y == b->parallax.y &&
           a->offset.x == b->offset.x && a->offset.y == b->offset.y;
}

/// The layer's clock, which wraps as the scene's does.
static inline uint64_t trp_layer_now(const trp_layer_state *layer) {
    return layer->time.epoch + layer->time.age;
}

/// Takes the layer to its next age, now that the scene's clock is at `clock`, and logs the members that this moves.
void trp_layer_advance(trp_layer_state *layer, uint64_t clock);

static inline void trp_layer_note_travel(trp_layer_state *layer, uint32_t member, bool travels) {
    travels ? trp_bitset_add(&layer->travellers, member) : trp_bitset_remove(&layer->travellers, member);
    layer->travelling += travels ? 1 : SIZE_MAX;
}

/// Sizes the logs for the members and the description. A log of any size is right, so a failure only costs time.
trp_result trp_layer_fit_logs(trp_layer_state *layer, const trp_allocator *allocator);

trp_result trp_layer_grow(trp_layer_state *layer, const trp_allocator *allocator, size_t more);

/// Makes room for `more` to join.
static inline trp_result trp_layer_reserve(trp_layer_state *layer, const trp_allocator *allocator, size_t more) {
    return layer->members.count + more <= layer->members.capacity ? TRP_OK : trp_layer_grow(layer, allocator, more);
}

void trp_layer_free(trp_layer_state *layer, const trp_allocator *allocator);

/// These keep the actor's member number in its rank. Joining needs its rank and birth set, and room.
void trp_layer_join(trp_layer_state *layer, trp_store *store, uint32_t slot);
void trp_layer_join_each(trp_layer_state *layer, trp_store *store, const uint32_t *slots, size_t count);
void trp_layer_leave(trp_layer_state *layer, trp_store *store, uint32_t slot);

/// Makes `slots`, which are those of its living members in any order, the members.
void trp_layer_renumber(trp_layer_state *layer, trp_store *store, const uint32_t *slots);

/// Follows trp_store_compact(), and gives back the memory that the layer can spare.
void trp_layer_compact(trp_layer_state *layer, trp_store *store, const trp_allocator *allocator, const uint32_t *moves);

#endif

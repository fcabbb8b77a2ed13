// A scene's state, and the few calls that its parts share.
#ifndef TRP_SCENE_STATE_H
#define TRP_SCENE_STATE_H

#include "scene/bindings.h"
#include "scene/events.h"
#include "scene/finishes.h"
#include "scene/snapshot.h"
#include "scene/table.h"
#include "scene/tessellation.h"

/// Whole microseconds, which wrap, and how far the true time is past them: between -0.5 and 0.5.
typedef struct trp_clock {
    uint64_t ticks;
    double remainder;
} trp_clock;

typedef enum trp_list_state {
    TRP_LIST_CLOSED, ///< The next submit begins another.
    TRP_LIST_OPEN,   ///< The next submit adds to it.
    TRP_LIST_DRAWN,  ///< Closed, and the next advance empties it.
} trp_list_state;

/// The immediate list. All zero is empty.
typedef struct trp_submitted {
    trp_indices slots;
    size_t count; ///< The first this many of them are the list. The rest are the frame before's.
    trp_list_state state;
} trp_submitted;

typedef TRP_ARRAY(uint64_t) trp_ages;

/// A shader's loop may be cut short, so the host finds the poses of a scene that has a deeper family than this.
enum { TRP_DEEPEST_ON_DEVICE = 512 };

/// A handle with this bit is a cell's. The store never has that many of its own.
static const uint64_t TRP_CELL_HANDLE = (uint64_t)1 << 31;

/// What a scene asks of its tilemaps.
typedef struct trp_tile_calls {
    /// The slot of the actor that a cell's handle has become; else that of the tile's model, which lies `corner` away
    /// from the cell's tile; else TRP_NONE.
    uint32_t (*find)(const trp_scene *scene, trp_actor cell, trp_vec2 *corner);
    /// Makes a valid handle an actor's, unless it is one.
    trp_result (*lift)(trp_scene *scene, trp_actor cell);
    /// Such an actor is being destroyed.
    void (*forget)(trp_scene *scene, trp_actor cell);
    void (*follow_layers)(trp_scene *scene);
    void (*compact)(trp_scene *scene, const uint32_t *moves);
    void (*free)(trp_scene *scene);
} trp_tile_calls;

/// What a scene and its frames ask of the labels that are rasterised for the scale at which they show.
typedef struct trp_label_calls {
    /// An actor and its descendants may from now on be scaled or turned otherwise, or be in another layer.
    void (*note_family)(trp_scene *scene, uint32_t slot);
    /// A view of the coming frame takes a layer to its pixels through `view`.
    trp_result (*see_layer)(trp_scene *scene, uint16_t layer, trp_gpu_basis view);
    /// Follows those calls, and leaves the scene synchronised. Only the first after them does anything.
    trp_result (*sharpen)(trp_scene *scene, bool into_target);
} trp_label_calls;

struct trp_scene {
    trp_cache *cache;
    const trp_allocator *allocator;
    trp_zone_log *zones; ///< The renderer's.
    uint64_t serial;     ///< Not 0, and unique within the renderer.
    trp_store store;
    trp_bindings bindings;
    trp_submitted submitted;
    trp_workspace work;
    TRP_ARRAY(trp_track *) resolved; ///< Scratch: the track of each source that one call was given.
    uint64_t cache_version;          ///< The cache's, when the bindings were last settled.
    uint64_t source_version;         ///< Changes when an actor is given other frames.
    uint64_t latest_birth, latest_actor_birth;
    uint32_t sparse_steps; ///< Advances and draws in a row at which most of the slots were vacant.
    uint64_t compactions;  ///< Each gives the actors other slots.

    trp_clock clock;
    double seconds;
    bool paused;
    uint32_t advances; ///< Of TRP_ADVANCE_BITS bits.
    trp_finishes finishes;
    bool may_be_waiting; ///< For a one-shot's image.
    trp_indices watched; ///< Slots that an advance must visit: for markers, or to undo a source set by hand.
    trp_event_log events;

    trp_table motions, waves, origins; ///< Those streams.
    trp_ages motion_ends;              ///< One for each motion; see trp_motion_end().
    /// A list for each kind, so that the records of actors that come and go together stay in their order.
    uint32_t free_motions[TRP_MOTION_KIND + 1];
    trp_indices timed_layers; ///< Those whose own time has started.
    trp_emitters emitters;
    size_t children, deep_actors; ///< The second are past TRP_DEEPEST_ON_DEVICE.
    size_t bare_actors;
    size_t unseen_actors;                      ///< Those that are bare, emit or are models.
    size_t particle_places;                    ///< The most particles that can be alive at once.
    uint64_t pose_edits, followed_edits;       ///< Those that may concern an emitter: so far, and at the latest sync.
    bool has_trails;                           ///< Some emitter moves by itself, or has left particles behind.
    uint64_t margin_version, measured_version; ///< See trp_reach_sync().
    uint64_t steps;                            ///< Advances so far.

    trp_table records;  ///< That stream.
    size_t more_pieces; ///< Of shapes, beyond the first of each.
    trp_tessellation tessellation;
    trp_clippers clippers;

    trp_rgba background;
    trp_camera camera;
    TRP_ARRAY(trp_layer_state) layers;
    TRP_ARRAY(uint16_t) back_to_front; ///< The layers' indices.
    uint64_t layers_version;
    uint64_t joinings; ///< Calls so far that make room in layers with trp_scene_expect().

    struct trp_tiles *tiles; ///< These two are null until the first tilemap is made.
    const trp_tile_calls *tile_calls;
    uint64_t model_edits; ///< To the frames and phases of tiles' models.

    struct trp_composites *composites; ///< Labels and panels; null until the first is made.
    trp_result (*sync_composites)(trp_scene *scene);
    void (*free_composites)(trp_scene *scene);
    void (*forget_composite)(trp_scene *scene, uint32_t slot); ///< Its root is being destroyed.
    const trp_label_calls *label_calls;                        ///< Null while it has no such label.
    struct trp_world *world; ///< The one that it was loaded as, if any, which ends with it.
    void (*free_world)(struct trp_world *world);
};

/// The scene must stay in place, and be destroyed even if this fails.
trp_result trp_scene_init(trp_scene *scene, trp_cache *cache, trp_zone_log *zones, uint64_t serial,
                          const trp_scene_desc *desc);
void trp_scene_free(trp_scene *scene);

static inline trp_streams trp_scene_streams(const trp_scene *scene) {
    const trp_store *store = &scene->store;
    const trp_frame_table *table = &scene->bindings.table;
    return (trp_streams){store->positions,
                         store->looks,
                         store->bases,
                         store->phases,
                         store->boxes,
                         table->frames.items,
                         table->extents.items,
                         scene->clock.ticks,
                         store->links,
                         scene->motions.texels.items,
                         scene->waves.texels.items,
                         scene->origins.texels.items,
                         store->extras,
                         (const trp_gpu_piece *)scene->records.texels.items};
}

trp_snapshot trp_scene_snapshot(trp_scene *scene);

static inline bool trp_is_cell(trp_actor actor) {
    return (actor.id & TRP_CELL_HANDLE) != 0;
}

/// trp_tile_calls.find, for any handle.
static inline uint32_t trp_scene_find_cell(const trp_scene *scene, trp_actor actor, trp_vec2 *corner) {
    return trp_is_cell(actor) && scene->tiles != NULL ? scene->tile_calls->find(scene, actor, corner) : TRP_NONE;
}

/// The slot to read an actor in, or TRP_ERROR_DISPOSED. Checks that `scene` is not null.
static inline trp_result trp_scene_find_actor(const trp_scene *scene, trp_actor actor, uint32_t *slot) {
    if (scene == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the scene is null");
    }
    if (trp_handles_is_valid(&scene->store.handles, actor.id)) {
        *slot = trp_store_slot(&scene->store, actor);
        return TRP_OK;
    }
    *slot = trp_scene_find_cell(scene, actor, &(trp_vec2){0});
    return *slot != TRP_NONE ? TRP_OK
                             : TRP_FAIL(TRP_ERROR_DISPOSED, "the actor is null, was destroyed, or is another scene's");
}

/// Makes the slot that trp_scene_find_actor() gave one that may be changed.
static inline trp_result trp_scene_lift(trp_scene *scene, trp_actor actor, uint32_t *slot) {
    if (!trp_is_cell(actor)) {
        return TRP_OK;
    }
    TRP_TRY(scene->tile_calls->lift(scene, actor));
    return trp_scene_find_actor(scene, actor, slot);
}

/// Moves a matrix that was read in such a slot to where the actor is.
static inline trp_matrix trp_scene_locate(const trp_scene *scene, trp_actor actor, trp_matrix matrix) {
    trp_vec2 corner = {0};
    if (trp_scene_find_cell(scene, actor, &corner) != TRP_NONE) {
        matrix.tx += corner.x;
        matrix.ty += corner.y;
    }
    return matrix;
}

/// Lists in the workspace's `found`, in order of birth, the slots of a range whose players pass a test. That of a
/// vacant slot holds no track and is stopped.
trp_result trp_scene_find_players(trp_scene *scene, trp_slot_range range, bool (*test)(const trp_player *player));

static inline trp_layer trp_scene_layer_handle(const trp_scene *scene, uint16_t index) {
    return (trp_layer){index > 0 ? (uint64_t)scene->store.handles.first_generation << 32 | index : 0};
}

/// A layer's index, or TRP_ERROR_DISPOSED.
static inline trp_result trp_scene_find_layer(const trp_scene *scene, trp_layer layer, uint16_t *index) {
    const uint16_t found = (uint16_t)layer.id;
    if (found >= scene->layers.count || trp_scene_layer_handle(scene, found).id != layer.id) {
        return TRP_FAIL(TRP_ERROR_DISPOSED, "the layer is another scene's");
    }
    *index = found;
    return TRP_OK;
}

static inline trp_layer_state *trp_scene_layer_of(const trp_scene *scene, uint32_t slot) {
    return &scene->layers.items[scene->store.ranks[slot].layer];
}

static inline trp_emitter *trp_scene_emitter(const trp_scene *scene, uint32_t slot) {
    return &scene->emitters.items[scene->store.kin[slot].emitter];
}

/// Returns TRP_ERROR_LIMIT unless `more` fit beside the scene's actors, particles and pieces, and that many submitted
/// sprites.
trp_result trp_scene_check_room(const trp_scene *scene, size_t submitted, size_t more);

/// The birth of an actor that is created now.
static inline uint64_t trp_scene_next_birth(trp_scene *scene) {
    scene->latest_actor_birth = ++scene->latest_birth;
    return scene->latest_birth;
}

/// Begins a call that may make any number of actors join any layers.
static inline void trp_scene_begin_joining(trp_scene *scene) {
    scene->joinings++;
}

/// Makes room in a layer for `more` to join, beyond those that this call has made room for already.
trp_result trp_scene_expect(trp_scene *scene, uint16_t layer, size_t more);

/// An event about the actor in `slot`, with its handle and user data filled in.
static inline trp_event trp_scene_event(const trp_scene *scene, trp_event_kind kind, uint32_t slot) {
    return (trp_event){
        .kind = kind,
        .actor = trp_store_handle(&scene->store, slot),
        .user_data = scene->store.user_data[slot],
        .count = 1,
    };
}

/// Refuses a camera that is not finite, or has no zoom.
trp_result trp_camera_check(const trp_camera *camera);

#endif

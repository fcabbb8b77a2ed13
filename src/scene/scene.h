// A scene's state, and the few calls that its parts share.
#ifndef TRP_SCENE_STATE_H
#define TRP_SCENE_STATE_H

#include "scene/bindings.h"
#include "scene/events.h"
#include "scene/finishes.h"
#include "scene/submitted.h"

/// Whole microseconds, which wrap, and how far the true time is past them: between -0.5 and 0.5.
typedef struct trp_clock {
    uint64_t ticks;
    double remainder;
} trp_clock;

struct trp_scene {
    trp_cache *cache;
    const trp_allocator *allocator;
    uint64_t serial; ///< Not 0, and unique within the renderer.
    trp_store store;
    trp_bindings bindings;
    trp_submitted submitted;
    uint64_t cache_version; ///< The cache's, when the bindings were last settled.

    trp_clock clock;
    double seconds;
    bool paused;
    uint32_t advances; ///< Of TRP_ADVANCE_BITS bits.
    trp_finishes finishes;
    bool may_be_waiting;         ///< For a one-shot's image.
    TRP_ARRAY(uint32_t) watched; ///< Slots that an advance must visit: for markers, or to undo a source set by hand.
    trp_event_log events;

    trp_rgba background;
    trp_camera camera;
    TRP_ARRAY(trp_layer_desc) layers;
    size_t y_sorted_layers;

    struct trp_composites *composites; ///< Labels and panels; null until the first is made.
    trp_result (*sync_composites)(trp_scene *scene);
    void (*free_composites)(trp_scene *scene);
    struct trp_world *world; ///< The one that it was loaded as, if any, which ends with it.
    void (*free_world)(struct trp_world *world);

    // What any actor has ever used. A scene pays for nothing else.
    trp_features features;
    bool uses_depth;
    bool uses_equations; ///< A blend mode that needs a batch of its own.
    bool uses_effects;
    float margin; ///< The widest of those effects', in frame pixels.

    bool order_changed;
    uint64_t layout_version; ///< Changes when the spatial index must see every actor again.
};

/// The scene must stay in place, and be destroyed even if this fails.
trp_result trp_scene_init(trp_scene *scene, trp_cache *cache, uint64_t serial, const trp_scene_desc *desc);
void trp_scene_free(trp_scene *scene);

/// Catches up with replaced sheets and with the cache. Fails only if memory runs out, and can then be called again.
trp_result trp_scene_sync(trp_scene *scene);

/// An actor's slot, or TRP_ERROR_DISPOSED. Checks that `scene` is not null.
trp_result trp_scene_find_actor(const trp_scene *scene, trp_actor actor, uint32_t *slot);

/// A layer's index, or TRP_ERROR_DISPOSED.
trp_result trp_scene_find_layer(const trp_scene *scene, trp_layer layer, uint16_t *index);
trp_layer trp_scene_layer_handle(const trp_scene *scene, uint16_t index);

/// The handle of the actor in a slot; null for a submitted sprite.
trp_actor trp_scene_actor_handle(const trp_scene *scene, uint32_t slot);

/// An event about the actor in `slot`, with its handle and user data filled in.
trp_event trp_scene_event(const trp_scene *scene, trp_event_kind kind, uint32_t slot);

/// Refuses a camera that is not finite, or has no zoom.
trp_result trp_camera_check(const trp_camera *camera);

static inline bool trp_layer_follows_camera(const trp_layer_desc *layer) {
    return !layer->screen_space && layer->parallax.x == 1 && layer->parallax.y == 1;
}

#endif

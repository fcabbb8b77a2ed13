// A scene, with what it takes to draw it.
#ifndef TRP_STAGE_H
#define TRP_STAGE_H

#include "frame/gather.h"
#include "frame/view_cache.h"
#include "scene/scene.h"

typedef struct trp_stage {
    trp_scene scene;
    trp_link link;
    trp_renderer *renderer;
    trp_mirror mirror;
    trp_view_caches views;
    uint64_t compactions; ///< The scene's, when the mirror and the views were last emptied.
    bool gathers;         ///< What trp_needs_gathering() said when the mirrors were filled.
    trp_features warmed;  ///< Those that trp_scene_warm_up() was told to expect.
} trp_stage;

static inline trp_stage *trp_stage_of(trp_scene *scene) {
    return TRP_OWNER(scene, trp_stage, scene);
}

/// Gives the scenes of a pass's views, which have been checked and synchronised, the sprites of the tiles in view. It
/// comes before any snapshot.
trp_result trp_stage_show_tiles(const trp_view *views, size_t count, const trp_screen *screen, trp_frame_stats *stats);

/// Finds the cache of a checked view, for pass number `pass`, and brings its draw list up to date with the snapshot of
/// its scene. The cache is valid until the next call.
trp_result trp_stage_update_view(const trp_view *view, const trp_snapshot *snapshot, const trp_screen *screen,
                                 uint64_t pass, trp_device_cost cost, trp_frame_stats *stats, trp_view_cache **cache);

/// Sends the device, which is open, what it lacks for drawing a view's list with `features`.
trp_result trp_stage_upload(trp_stage *stage, trp_view_cache *view, trp_features features);

/// Gives up all that the stage has on the device.
void trp_stage_drop_buffers(trp_stage *stage);

/// Gives that up, and all that it keeps of its views.
void trp_stage_empty(trp_stage *stage);

#endif

// The scene that `troupe render` draws.
#ifndef CLI_RENDER_SCENE_H
#define CLI_RENDER_SCENE_H

#include "common/crowd.h"
#include "common/gallery.h"
#include "render/settings.h"

typedef struct render_scene render_scene;

struct render_scene {
    const subject *subject;
    trp_scene *scene;
    extent area;        ///< Of what there is to see, in world units.
    bool fills_picture; ///< That area is the picture's size whatever the zoom.

    /// Shows the moment `seconds`, which is no earlier than the last. The picture does not depend on those before.
    /// Null if nothing moves.
    trp_result (*seek)(render_scene *made, double seconds);
    trp_actor actor;
    trp_frame_index first_frame; ///< Of its clip.
    crowd crowd;
    uint64_t microseconds; ///< How far a world has been advanced.
};

/// Makes a scene in the subject's renderer, or takes its world's, with its images loaded. Call close_render_scene()
/// whatever this returns.
trp_result open_render_scene(render_scene *made, const subject *opened, const render_settings *settings);
void close_render_scene(render_scene *made);

#endif

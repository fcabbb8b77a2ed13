// What `troupe render` puts in front of the camera.
#ifndef CLI_RENDER_SHOT_H
#define CLI_RENDER_SHOT_H

#include "common/crowd.h"
#include "render/settings.h"

typedef struct shot shot;

struct shot {
    const subject *subject;
    trp_scene *scene;
    trp_filter filter;
    double width, height; ///< Of what there is to see, in world units from the origin.
    bool fills_picture;   ///< That area is the picture's size whatever the zoom.

    /// Shows the moment `seconds`, whatever was shown before. Null if nothing moves.
    trp_result (*seek)(const shot *staged, double seconds);
    trp_actor actor;
    crowd crowd;
};

/// Makes a scene in the subject's renderer, with its images loaded. Call free_shot() whatever this returns.
trp_result stage_shot(shot *staged, const subject *opened, const render_settings *settings);
void free_shot(shot *staged);

#endif

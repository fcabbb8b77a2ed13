// The viewer's camera, and how the keys and the mouse move it.
#ifndef CLI_VIEW_STEERING_H
#define CLI_VIEW_STEERING_H

#include <troupe/view.h>
#include <troupe/window.h>

#define LEAST_VIEW_ZOOM 0.001
#define MOST_VIEW_ZOOM 256.0

typedef struct steering {
    trp_vec2 center; ///< The scene's point in the middle of the window.
    float zoom;
    bool holding, dragging; ///< The button is down, and has moved too far for a click.
    trp_vec2 held_at;       ///< Where the pointer was when the picture last followed it.
} steering;

/// Shows all of `box`, by a whole zoom if it is magnified.
void fit(steering *eye, trp_box box, trp_vec2 screen);

/// Pans and zooms by the latest input. Returns whether that ended a click.
bool steer(steering *eye, const trp_window *window);

/// Puts the scene's origin on a whole screen unit, so that pixel art stays even while it is panned.
trp_camera camera_of(const steering *eye, trp_vec2 screen);

#endif

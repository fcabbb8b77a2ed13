// Where the oracle's view puts things on screen, in pixels.
#ifndef CLI_CONFORMANCE_PLACEMENT_H
#define CLI_CONFORMANCE_PLACEMENT_H

#include "conformance/sprite.h"

#define DOUBT (1.0 / 32) // Pixels by which a hard edge may land off.

typedef struct oracle_view {
    trp_scene_desc scene;
    trp_camera camera;
    float content_scale;
    trp_size size;             ///< Of the picture.
    trp_box viewport, scissor; ///< As in trp_view.
} oracle_view;

static inline bool oracle_is_whole(double value) {
    return fabs(value - round(value)) < 1e-9;
}

trp_rect oracle_viewport(const oracle_view *view);

/// The pixels that the view may change.
trp_rect oracle_drawn_area(const oracle_view *view);

/// From world units before scale, measured from the sprite's position.
oracle_affine oracle_pivot_to_screen(const oracle_view *view, const oracle_sprite *sprite);

/// If the camera snaps and the box from the origin to `size` is upright, moves each of its edges to a whole pixel.
/// Returns whether one could have gone either way.
bool oracle_snap(const oracle_view *view, oracle_point size, oracle_affine *to_screen);

#endif

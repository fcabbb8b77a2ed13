// One draw, from its scenes' changes to the device's passes.
#ifndef TRP_DRAW_H
#define TRP_DRAW_H

#include "frame/hosting.h"
#include "frame/renderer.h"

/// Views that have been checked, and where they go.
typedef struct trp_drawing {
    const trp_view *views;
    size_t view_count;
    trp_screen screen; ///< Its tile is the whole picture.
    trp_destination destination;
    bool pixelated; ///< The views are drawn into the canvas, and that is enlarged.
    uint8_t *rgba;  ///< Where a capture goes.
    trp_host_pass host;
} trp_drawing;

/// Draws, recovers a lost device, and leaves the renderer's statistics as those of this draw.
trp_result trp_draw(trp_renderer *renderer, const trp_drawing *to);

#endif

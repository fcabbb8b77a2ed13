// Where the screen's units lie in a picture, with or without a logical size.
#ifndef TRP_LOGICAL_H
#define TRP_LOGICAL_H

#include "view/projection.h"

static inline bool trp_logical_is_on(const trp_logical_screen *logical) {
    return logical->size.width > 0;
}

/// A picture whose screen units are its pixels, such as a target.
trp_screen trp_renderer_plain_screen(const trp_renderer *renderer, trp_size size);

/// The renderer's screen, as it is shown in a picture of that size.
trp_screen trp_renderer_shown_screen(const trp_renderer *renderer, trp_size size);

/// What views of the renderer's screen are drawn on: the screen as it is shown, or the canvas of a pixelated one.
trp_screen trp_renderer_screen(const trp_renderer *renderer);

/// What a checked view is drawn on: the target that it names, or else the renderer's screen.
trp_result trp_view_screen(const trp_view *view, trp_screen *screen);

#endif

// What a pixelated screen is drawn into at its logical size, and the batch that enlarges that.
#ifndef TRP_CANVAS_H
#define TRP_CANVAS_H

#include "frame/mirror.h"

/// All zero is empty. Its targets are pages of the atlas, so they are counted, budgeted and recovered with the rest.
typedef struct trp_canvas {
    TRP_ARRAY(trp_region *) targets; ///< Of one size. There are several only for views that a host draws apart.
    trp_mirror mirror;               ///< A sprite for each filter, which shows a whole target.
} trp_canvas;

/// Makes what it lacks of `count` targets, and of their sprites. The size is the same until it is emptied, and the
/// device is open.
trp_result trp_canvas_fit(trp_canvas *canvas, trp_cache *cache, trp_size size, size_t count);

static inline const trp_page *trp_canvas_page(const trp_canvas *canvas, size_t index) {
    return canvas->targets.items[index]->page;
}

/// Draws a target over the screen's bounds, which overlap its tile. It belongs to the view of the same number.
trp_batch trp_canvas_batch(const trp_canvas *canvas, uint32_t index, const trp_screen *screen);

/// Compiles every variant that such a batch can need.
trp_result trp_canvas_compile(trp_gpu *gpu, const trp_screen *screen);

void trp_canvas_empty(trp_canvas *canvas, trp_cache *cache);

#endif

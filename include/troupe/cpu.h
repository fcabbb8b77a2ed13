// Drawing into a host's own pixels, with no graphics API. docs/embedding.md is the guide.
#ifndef TRP_CPU_H
#define TRP_CPU_H

#include "view.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The order of a pixel's four bytes in memory.
typedef enum trp_pixel_order {
    TRP_PIXEL_RGBA,
    TRP_PIXEL_BGRA, ///< What Cairo, SDL, X11 and Windows call ARGB32 or XRGB8888.
} trp_pixel_order;

/// Pixels of the host's, with premultiplied alpha. Where the fourth byte is unused, it may hold anything.
typedef struct trp_cpu_target {
    void *pixels; ///< The top left one.
    trp_size size;
    ptrdiff_t stride; ///< Bytes from a row to the one below; negative if the bottom is first. Default: 4 x the width.
    trp_pixel_order order;
    bool clears; ///< Start from the first view's background and any bars, and not from what is there.
} trp_cpu_target;

/// Draws the views over what the target holds, at the renderer's content scale or logical size, and returns when that
/// is done. Give the renderer the target's size, for picking to match. A target with no area is skipped. Fails as
/// trp_renderer_draw() does, with TRP_ERROR_UNSUPPORTED unless the renderer is on TRP_BACKEND_CPU, and with _LIMIT past
/// 16,384 a side.
TRP_API trp_result trp_cpu_draw(trp_renderer *renderer, const trp_cpu_target *target, const trp_view *views,
                                size_t count);

#ifdef __cplusplus
}
#endif
#endif

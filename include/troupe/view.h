// Views: a scene seen through a camera, on part of the screen. A frame is a list of them, drawn in order.
// trp_scene_draw() is a frame of one view with nothing set but its scene.
#ifndef TRP_VIEW_H
#define TRP_VIEW_H

#include "actor.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An axis-aligned box, in the units of its use.
typedef struct trp_box {
    float x, y, width, height;
} trp_box;

/// What to draw, and where. Only `scene` is needed. The calls here read what it points to, and keep none of it.
typedef struct trp_view {
    trp_scene *scene;
    const trp_camera *camera; ///< Default: the scene's.
    trp_box viewport;         ///< Screen units. The camera's anchor is a fraction of it. Default: the whole screen.
    trp_box scissor;          ///< Screen units; nothing is drawn outside it. Default: the viewport.
    const trp_layer *layers;  ///< Only these are drawn. Default: all.
    size_t layer_count;
    bool has_orders; ///< Only layers whose order is from `first_order` to `last_order`, inclusive, are drawn.
    int32_t first_order, last_order;
    /// The render target that it is drawn into, which picking, conversions and pixel counts then take for the screen.
    /// Drawing it anywhere else fails with TRP_ERROR_ARGUMENT. Default: it can be drawn anywhere, and those calls go by
    /// the renderer's screen.
    trp_image target;
} trp_view;

/// What counts as a hit.
typedef enum trp_pick_mode {
    TRP_PICK_PIXEL, ///< Where the frame is not transparent.
    TRP_PICK_BOX,   ///< Anywhere in the untrimmed frame, turned and scaled as it is drawn.
} trp_pick_mode;

/// An actor that was picked; all zero if there was none. A submitted sprite has a null actor, so give it `user_data`
/// that is not 0.
typedef struct trp_hit {
    trp_actor actor;
    uint64_t user_data;
} trp_hit;

/// A camera that shows all of a box of the world, centred and as large as fits, on a screen or viewport of that size in
/// screen units. Its anchor is the centre. Where no zoom fits, as for an empty box, the zoom is 1. Any thread.
TRP_API trp_camera trp_camera_fit(trp_box world, trp_vec2 screen);

/// Clears the screen to the first view's background, draws the views and, in a window, presents them.
/// Fails as trp_scene_draw() does.
TRP_API trp_result trp_renderer_draw(trp_renderer *renderer, const trp_view *views, size_t count);

/// trp_scene_capture(), for a list of views.
TRP_API trp_result trp_renderer_capture(trp_renderer *renderer, const trp_view *views, size_t count, trp_size size,
                                        trp_picture *picture);

/// From screen units, at the present size of the view's screen or target, to the coordinates of actors in `layer`.
TRP_API trp_result trp_view_to_world(const trp_view *view, trp_layer layer, trp_vec2 screen, trp_vec2 *world);

/// From the coordinates of actors in `layer` to screen units, at the present size of the view's screen or target.
TRP_API trp_result trp_view_to_screen(const trp_view *view, trp_layer layer, trp_vec2 world, trp_vec2 *screen);

/// The frontmost actor that the view shows in the pixel at `screen`. Hidden actors, and those of opacity 0, are
/// passed over. Nothing is hit in the bars of a logical screen.
TRP_API trp_result trp_view_pick(const trp_view *view, trp_vec2 screen, trp_pick_mode mode, trp_hit *hit);

/// Lists, front first, up to `capacity` of the actors whose untrimmed frames overlap a box on screen, and sets `count`
/// to how many there are in all.
TRP_API trp_result trp_view_pick_all(const trp_view *view, trp_box screen, trp_hit *hits, size_t capacity,
                                     size_t *count);

/// Counts on the CPU the pixels that drawing the view now would shade. `overdraw` may be null; otherwise it receives
/// the count for each pixel that the view is drawn on, top row first. That is the size of its `target` if it has one,
/// the logical size on a pixelated screen, and otherwise the renderer's size.
TRP_API trp_result trp_view_count_pixels(const trp_view *view, uint32_t *overdraw, uint64_t *total);

#ifdef __cplusplus
}
#endif
#endif

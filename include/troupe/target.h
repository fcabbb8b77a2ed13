// Render targets: images that scenes are drawn into, and reading them back without a stall.
#ifndef TRP_TARGET_H
#define TRP_TARGET_H

#include "view.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A copy of a target that is on its way from the device. Zero is null.
typedef struct trp_readback {
    uint64_t id;
} trp_readback;

/// How to make a render target.
typedef struct trp_target_desc {
    trp_size size;    ///< Pixels. Its screen units are pixels too, whatever the content scale or logical size.
    const char *url;  ///< What sheets and sources call it, with no decode option. Default: one is made up.
    bool accumulates; ///< Each draw goes over what it holds, and does not clear it first.
} trp_target_desc;

/// Makes a transparent image on the device, and leases it: show it as any image, and end with trp_image_release().
/// Its pixels live only there, so losing the device clears it, and picking takes every pixel as a hit.
/// Making one under the URL of another target, or of a host's texture, replaces that for all that use it: so resize.
/// Returns TRP_ERROR_LIMIT past trp_limits.image_side or the GPU budget, and _ARGUMENT if an ordinary image is in use
/// under that URL.
TRP_API trp_result trp_image_create_target(trp_renderer *renderer, const trp_target_desc *desc, trp_image *target);

/// Clears the target to the first view's background and draws the views into it, for every later draw to show.
/// Sprites that show this target are left out. Fails as trp_renderer_draw() does, and with TRP_ERROR_ARGUMENT if the
/// image is not a target. To pick in such a view, set its trp_view.target.
TRP_API trp_result trp_renderer_draw_into(trp_renderer *renderer, trp_image target, const trp_view *views,
                                          size_t count);

/// Starts copying what the target holds now, and returns at once. The target may then be drawn into or released.
/// Returns TRP_ERROR_ARGUMENT if the image is not a target.
TRP_API trp_result trp_readback_create(trp_renderer *renderer, trp_image target, trp_readback *readback);

/// Gives the pixels, with alpha as trp_scene_capture() does, in a picture that the caller destroys.
/// Returns TRP_ERROR_TIMEOUT if they have not arrived after `seconds`, which may be 0 or INFINITY, and _DEVICE_LOST if
/// they never will. On a host's Vulkan device it does not wait, and they arrive when their frame is known to be over.
TRP_API trp_result trp_readback_wait(trp_renderer *renderer, trp_readback readback, double seconds,
                                     trp_picture *picture);

/// Ends a readback, whether or not it has arrived. Returns TRP_ERROR_DISPOSED for one that has ended.
TRP_API trp_result trp_readback_destroy(trp_renderer *renderer, trp_readback readback);

#ifdef __cplusplus
}
#endif
#endif

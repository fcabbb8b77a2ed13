// A renderer on a host's device, for the calls of gl.h and vulkan.h. troupe never reopens such a device by itself.
#ifndef TRP_HOSTING_H
#define TRP_HOSTING_H

#include "device.h"
#include <troupe/view.h>

/// Makes a renderer over the device that `opener` opens. The opener is used once, and not kept. `desc` may be null.
trp_result trp_hosting_create(trp_backend backend, trp_device_opener opener, const trp_renderer_desc *desc,
                              trp_renderer **renderer);

/// The device of a renderer, which may be null. Returns TRP_ERROR_ARGUMENT unless it is a host's and of that backend,
/// and _DEVICE_LOST while there is none or it is lost.
trp_result trp_hosting_device(const trp_renderer *renderer, trp_backend backend, trp_device **device);

/// Gives the device up if `opener` is null, and otherwise restores everything on the one that it opens.
trp_result trp_hosting_move(trp_renderer *renderer, trp_backend backend, const trp_device_opener *opener);

typedef struct trp_host_pass {
    const void *target;   ///< As trp_pass.host.
    const trp_size *size; ///< Null for the renderer's.
    bool multisampled;    ///< Samples that are not at pixel centres rule occlusion out.
    bool clears;
    bool splits_views; ///< The host may draw them one at a time, with its own geometry between.
} trp_host_pass;

/// Draws one pass to TRP_TO_HOST, or none if that has no area.
trp_result trp_hosting_draw(trp_renderer *renderer, trp_host_pass host, const trp_view *views, size_t count);

/// Leases an image that shows a texture which the renderer's device has wrapped. It takes the texture over, and
/// destroys it also on failure. Such a texture is never written, and destroying it leaves the host's own alone.
trp_result trp_hosting_wrap(trp_renderer *renderer, trp_texture *texture, const trp_texture_desc *desc,
                            trp_image *image);

#endif

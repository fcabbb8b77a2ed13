// The image cache, used directly: preloading, images from memory, reloading and updating.
// Actors lease their images by themselves, so a program that only shows files needs none of this.
#ifndef TRP_IMAGE_H
#define TRP_IMAGE_H

#include "renderer.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A lease on a cache entry, with no actor. Zero is null.
typedef struct trp_image {
    uint64_t id;
} trp_image;

/// Borrowed RGBA8 rows, top first.
typedef struct trp_pixels {
    const uint8_t *rgba;
    int32_t width, height;
    size_t stride; ///< Bytes from one row to the next; 0 if tightly packed.
} trp_pixels;

/// How to cut frames out of a decoded image that cannot be drawn from as it is, such as one packed with polygons.
typedef struct trp_repack trp_repack;

/// An image that was fetched from the network with its sheet, and waits for its first use.
typedef struct trp_download trp_download;

/// An image and how to decode it. The resolved URL, with the three options below and `repack`, names one cache entry.
/// troupe decodes PNG, JPEG, WebP, GIF, BMP, TGA and Aseprite files. An animation gives its first frame; the image of
/// a sheet that was loaded from one has all of them, and is another entry.
typedef struct trp_image_desc {
    const char *url;
    bool premultiplied; ///< The pixels are premultiplied already.
    bool mipmaps;       ///< Smooth when far out, under the linear and pixel-art filters. Takes a third more memory.
    bool has_color_key; ///< Pixels of `color_key` become transparent.
    trp_rgb color_key;
    /// At most one of these two, used in place of reading `url`, which then only names the entry.
    /// Giving an existing entry other content than before reloads it with that.
    trp_bytes encoded;
    trp_pixels pixels;
    trp_decoder decoder; ///< Asked before the renderer's.
    /// Only a sheet's file sets these two. They are valid as long as that sheet's description; copy them with it.
    const trp_repack *repack;
    trp_download *download;
} trp_image_desc;

/// How to read a texture of the host's, for trp_gl_wrap_texture() and trp_vulkan_wrap_texture().
typedef struct trp_texture_desc {
    trp_size size;      ///< Of its first level, in pixels.
    const char *url;    ///< A name by which sheets and sources can ask for it. Default: one is made up.
    bool premultiplied; ///< Its colours are premultiplied, or it is opaque.
    bool bottom_first;  ///< Row 0 is its bottom, as in what OpenGL has drawn.
    bool linear;        ///< Sampling it gives linear light, as an sRGB format does.
} trp_texture_desc;

/// One entry of the cache.
typedef struct trp_image_info {
    const char *url; ///< Resolved. Valid while the entry lives.
    trp_status status;
    trp_size size; ///< Zero until ready.
    size_t bytes;  ///< On the device.
    size_t views, leases;
} trp_image_info;

/// How many of a set of images have arrived or failed.
typedef struct trp_progress {
    size_t total, ready, failed;
} trp_progress;

/// Leases an image, and starts loading it unless the cache has it. If the cache has it as failed, it is tried again.
/// A failure to read or decode comes later, from trp_image_wait().
TRP_API trp_result trp_image_acquire(trp_renderer *renderer, const trp_image_desc *desc, trp_image *image);

/// Gives the lease up. The final release of an entry destroys its views, then its pixels.
TRP_API trp_result trp_image_release(trp_renderer *renderer, trp_image image);

/// Blocks until the image's newest load or reload has ended, ignoring the upload budget, and returns that load's
/// result. Returns TRP_ERROR_TIMEOUT after `seconds`, which may be 0 or INFINITY.
TRP_API trp_result trp_image_wait(trp_renderer *renderer, trp_image image, double seconds);

/// Reads the image's URL again, off the frame. Whatever uses it shows the old pixels until the new are in, and for good
/// if that fails. Returns TRP_ERROR_UNSUPPORTED for a target, a host's texture, or an image that was given from memory.
TRP_API trp_result trp_image_reload(trp_renderer *renderer, trp_image image);

/// Overwrites part of a ready image for the next frame, applying the image's own decode options to `pixels`. Returns
/// TRP_ERROR_FRAME_BOUNDS if they do not fit at `corner`, _ARGUMENT if it is not ready, and _UNSUPPORTED for a target
/// or a host's texture.
TRP_API trp_result trp_image_update(trp_renderer *renderer, trp_image image, trp_point corner,
                                    const trp_pixels *pixels);

/// Describes the entry that an image leases.
TRP_API trp_result trp_image_get_info(const trp_renderer *renderer, trp_image image, trp_image_info *info);

/// Describes up to `capacity` cache entries, oldest first, and returns how many there are in all.
TRP_API size_t trp_renderer_list_images(const trp_renderer *renderer, trp_image_info *images, size_t capacity);

/// Progress over every image in the cache.
TRP_API trp_progress trp_renderer_progress(const trp_renderer *renderer);

#ifdef __cplusplus
}
#endif
#endif

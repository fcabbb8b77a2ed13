// Drawing in a host's OpenGL context. It includes no OpenGL header. docs/embedding.md is the guide.
//
// The context is current on the calling thread for every call on such a renderer, its scenes and its images. troupe
// restores the state that it changes, and leaves the host's error flags and debug callback alone.
#ifndef TRP_GL_H
#define TRP_GL_H

#include "view.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Any function of OpenGL.
typedef void (*trp_gl_function)(void);

/// The host's context, core or compatibility. It is copied.
typedef struct trp_gl_host {
    /// Finds a function of the context, which is OpenGL 3.3 or later. Called only while this struct is being taken in.
    trp_gl_function (*find)(void *context, const char *name);
    void *context;
    bool skip_restoring; ///< The host sets all the state that it needs, so troupe saves itself the queries.
} trp_gl_host;

/// The framebuffer that is bound for drawing. It has the renderer's size.
typedef struct trp_gl_target {
    bool top_first; ///< Put the picture's top in row 0. By default row 0 is its bottom, as a window needs.
} trp_gl_target;

/// A GL_TEXTURE_2D of the host's, with normalised or floating-point colour. Only its base level is read, and its filter
/// and wrap parameters are neither used nor changed.
typedef struct trp_gl_texture {
    uint32_t name;
    trp_texture_desc desc;
} trp_gl_texture;

/// Makes a renderer in the current context. `desc` may be null; its backend, device and validation are not used.
/// Returns TRP_ERROR_NO_DEVICE if no context is current or it is too old.
TRP_API trp_result trp_gl_create_renderer(const trp_gl_host *host, const trp_renderer_desc *desc,
                                          trp_renderer **renderer);

/// Draws the views over what the bound framebuffer holds. Call it as often in a frame as there are runs of layers to
/// put between the host's own drawing. `target` may be null. Fails as trp_renderer_draw() does and, unless the host
/// skips restoring, with TRP_ERROR_ARGUMENT if no context is current or the framebuffer is not complete.
TRP_API trp_result trp_gl_draw(trp_renderer *renderer, const trp_gl_target *target, const trp_view *views,
                               size_t count);

/// Leases an image that shows the host's texture, as it is at each draw. The texture must outlive every lease.
/// Fails as trp_image_create_target() does, and with TRP_ERROR_ARGUMENT if no 2D texture has that name and size.
TRP_API trp_result trp_gl_wrap_texture(trp_renderer *renderer, const trp_gl_texture *texture, trp_image *image);

/// Moves a renderer to another context, as when the host finds its own lost. Call it with a null `host` while the old
/// context is still current, and then with the new one. Every handle stays valid; wrapped textures fail, and targets
/// are cleared. In between, drawing returns TRP_ERROR_DEVICE_LOST.
TRP_API trp_result trp_gl_set_host(trp_renderer *renderer, const trp_gl_host *host);

#ifdef __cplusplus
}
#endif
#endif

// The OpenGL 3.3 backend, over a context that someone else makes.
#ifndef TRP_GL_BACKEND_H
#define TRP_GL_BACKEND_H

#include "device.h"
#include <troupe/gl.h>

/// A context of 3.3 or later. A host's has nothing but `host`, and is current whenever the device is called.
/// One of troupe's own is current only inside the device's calls, so that a renderer can move between threads.
typedef struct trp_gl_context {
    trp_gl_host host; ///< Its `context` is what the calls below are given.
    bool (*bind)(void *handle);
    void (*unbind)(void *handle);
    void (*present)(void *handle, bool vsync); ///< Null without a window.
    void (*destroy)(void *handle);             ///< May be null.
} trp_gl_context;

/// Takes the context over, and destroys it also on failure. Exported for the window library.
TRP_API trp_result trp_gl_open(const trp_gl_context *context, const trp_device_options *options, trp_device **device);

/// Returns TRP_ERROR_ARGUMENT if a host's device is seen to have no context current, so that writes would be dropped.
trp_result trp_gl_check_current(const trp_device *device);

/// Makes a texture that stands for the host's. Returns TRP_ERROR_ARGUMENT unless that is as described.
trp_result trp_gl_wrap(trp_device *device, const trp_gl_texture *given, trp_texture **texture);

#endif

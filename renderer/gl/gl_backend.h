// The OpenGL 3.3 backend, over a context that someone else makes.
#ifndef TRP_GL_BACKEND_H
#define TRP_GL_BACKEND_H

#include "device.h"
#include <troupe/gl.h>

/// A 3.3 core context. It is current only inside the device's calls, so a renderer can move between threads.
typedef struct trp_gl_context {
    void *handle;
    trp_gl_function (*find)(void *handle, const char *name);
    bool (*bind)(void *handle);
    void (*unbind)(void *handle);
    void (*present)(void *handle, bool vsync); ///< Null without a window.
    void (*destroy)(void *handle);
} trp_gl_context;

/// Takes the context over, and destroys it also on failure.
trp_result trp_gl_open(const trp_gl_context *context, const trp_device_options *options, trp_device **device);

#endif

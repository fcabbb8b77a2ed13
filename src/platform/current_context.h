// The OpenGL context that a thread has current, whoever made it, so that one of troupe's can take its turn.
#ifndef TRP_CURRENT_CONTEXT_H
#define TRP_CURRENT_CONTEXT_H

#include <troupe/base.h>

/// What one window system's API has current. All zero for nothing.
typedef struct trp_context_binding {
    void *context, *display, *draw, *read;
} trp_context_binding;

typedef struct trp_current_context {
    trp_context_binding native; ///< Of GLX, WGL or CGL.
    trp_context_binding egl;
    unsigned egl_api;
} trp_current_context;

/// Returns what is current, and releases it: GLX and EGL each refuse a thread that has a context of the other's.
/// Loads no library. Exported for the window library.
TRP_API trp_current_context trp_context_set_aside(void);

/// Makes that current again, and nothing else. Exported for the window library.
TRP_API void trp_context_restore(const trp_current_context *saved);

#endif

// An engine with an OpenGL context and a framebuffer of its own, which watches what troupe does there.
#ifndef EMBED_GL_HOST_H
#define EMBED_GL_HOST_H

#include "support/meter.h"
#include "support/props.h"
#include <troupe/gl.h>

#include <EGL/egl.h>
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

enum { HOST_SIDE = 64 };

/// All zero is a core context with an RGBA8 framebuffer.
typedef struct host_options {
    bool compatibility;
    bool bare; ///< troupe is shown no extension.
    bool skip_restoring;
    GLenum format;
    GLsizei samples;
} host_options;

/// What troupe has called on this thread.
typedef struct host_calls {
    size_t queries;   ///< Of the context's state.
    size_t forbidden; ///< Calls that read the error flags or the reset status, or touch debug output.
    size_t waits;
} host_calls;

typedef struct host {
    stage stage; ///< Its renderer is in this context, HOST_SIDE square, and loads inline.
    host_options options;
    trp_gl_host description;
    meter memory;
    EGLDisplay display;
    EGLContext context;
    GLuint framebuffer; ///< It has two colour attachments, depth and stencil.
    GLuint attachments[3];
    trp_size size;
    size_t errors;     ///< That the context has reported.
    struct host *self; ///< For the debug callback, whose context is const.
} host;

/// An entry for a cmocka test list, with the fields of host_options. `*state` is a host with a renderer and a scene.
/// The test fails on an OpenGL error, a forbidden call, or memory that troupe has kept.
#define ON_HOST(test, ...)                                                                                             \
    {                                                                                                                  \
#test ": " #__VA_ARGS__, test, host_set_up, host_tear_down, &(host_options) {                                  \
            __VA_ARGS__                                                                                                \
        }                                                                                                              \
    }
#define ON_PLAIN_HOST(test)                                                                                            \
    { #test, test, host_set_up, host_tear_down, NULL }

int host_set_up(void **state);
int host_tear_down(void **state);

/// Makes a context and its framebuffer, and makes both current. Neither asserts, so any thread may call them.
bool host_open(host *on, host_options options);
void host_close(host *on);

void host_make_current(const host *on);

/// The options of a host's renderer.
trp_renderer_desc host_renderer_desc(host *on);

/// Makes the renderer and its scene, or destroys them.
void host_start(host *on);
void host_stop(host *on);

host_calls *host_calls_so_far(void);

/// Resizes the framebuffer, and binds it.
void host_resize(host *on, trp_size size);

/// Fills both colour attachments. This and the calls below need the state that a context starts with.
void host_clear(const host *on, trp_rgba color);

/// Fills a rectangle, from the top left of a framebuffer whose row 0 is its bottom.
void host_fill(const host *on, trp_rect rect, trp_rgba color);

/// Reads a colour attachment, turned the right way up, into the stage's picture.
const trp_picture *host_read(host *on, GLuint attachment, bool top_first);

/// Clears to black, draws the scene and reads it back.
const trp_picture *host_frame(host *on);

/// How many objects of every kind the context has.
size_t host_count_objects(void);

#endif

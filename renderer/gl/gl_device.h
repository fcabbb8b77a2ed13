// The OpenGL backend's state, and what its files share.
#ifndef TRP_GL_DEVICE_H
#define TRP_GL_DEVICE_H

#include "base/error.h"
#include "base/memory.h"
#include "gl/gl_backend.h"
#include <glad/gl.h>

struct trp_texture {
    GLuint name;
};

struct trp_buffer {
    GLuint name, texture;
    size_t bytes;
};

typedef struct trp_gl_program {
    trp_features features;
    GLuint name;
    GLint constants;
} trp_gl_program;

enum { TRP_GL_TIMERS = 4, TRP_GL_FRAMES_IN_FLIGHT = 2 };

typedef struct trp_gl_device {
    trp_device device;
    trp_allocator allocator;
    trp_validation validation;
    trp_gl_context context;
    GladGLContext gl;
    uint32_t depth; ///< Of nested enters.
    bool bound;

    GLuint vertex_array, indices;
    TRP_ARRAY(trp_gl_program) programs;
    GLuint framebuffer, target;
    trp_size target_size;

    GLuint timestamps[TRP_GL_TIMERS][2]; ///< A ring of passes, each with its start and end.
    uint64_t timers_begun, timers_read;
    bool has_timers;

    GLsync fences[TRP_GL_FRAMES_IN_FLIGHT]; ///< A ring of off-screen passes.
    uint64_t fences_made;
} trp_gl_device;

/// Binds the context. Call trp_gl_leave() whatever it returns.
trp_result trp_gl_enter(trp_gl_device *gl);

/// Unbinds it, and returns `result`.
trp_result trp_gl_leave(trp_gl_device *gl, trp_result result);

/// Turns the context's error flags, or its loss, into a result. `action` completes "cannot ...".
trp_result trp_gl_check(trp_gl_device *gl, const char *action);

/// The program for a set of features, compiled on first use. Valid until the next call.
trp_result trp_gl_find_program(trp_gl_device *gl, trp_features features, const trp_gl_program **program);

// The device's operations, which bind the context themselves. The two calls above need it bound.
trp_result trp_gl_create_texture(trp_device *device, trp_size size, uint32_t levels, trp_texture **texture);
void trp_gl_destroy_texture(trp_device *device, trp_texture *texture);
trp_result trp_gl_write_texture(trp_device *device, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels);
trp_result trp_gl_create_buffer(trp_device *device, trp_stream stream, size_t bytes, trp_buffer **buffer);
void trp_gl_destroy_buffer(trp_device *device, trp_buffer *buffer);
trp_result trp_gl_write_buffer(trp_device *device, trp_buffer *buffer, size_t offset, trp_bytes bytes);
trp_result trp_gl_draw_pass(trp_device *device, const trp_pass *pass);
trp_result trp_gl_read(trp_device *device, uint8_t *rgba, size_t stride);
trp_result trp_gl_finish(trp_device *device);

/// Runs `call`, which gives a trp_result, with the context bound.
#define TRP_GL_BOUND(gl, call) trp_gl_leave(gl, trp_gl_enter(gl) == TRP_OK ? (call) : TRP_ERROR_DEVICE_LOST)

#endif

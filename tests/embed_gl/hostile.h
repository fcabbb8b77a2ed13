// Setting all of a context's state to something unusual, and noticing whether any of it changes.
#ifndef EMBED_GL_HOSTILE_H
#define EMBED_GL_HOSTILE_H

#include "host.h"

/// The objects that it binds.
typedef struct hostile {
    const host *on;
    GLuint program, vertex_array, sampler, framebuffer, pipeline;
    GLuint textures[2], buffers[9], timer;
} hostile;

enum { SNAPSHOT_ROOM = 1024 };

typedef struct snapshot {
    struct {
        GLenum name;
        GLuint index;
        GLdouble values[4];
    } items[SNAPSHOT_ROOM];
    size_t count;
} snapshot;

/// Makes its objects, which go with the context.
hostile hostile_create(const host *on);

/// Sets everything but the draw framebuffer, raises GL_INVALID_ENUM, and starts a timer query and, where troupe can
/// find out about it, transform feedback.
void hostile_strike(const hostile *enemy);

/// Asserts that the error is still pending, and puts the state back as the context began.
void hostile_relent(const hostile *enemy);

void snapshot_take(const host *on, snapshot *state);

/// Prints each difference from the context's state, and returns how many there are.
size_t snapshot_count_changes(const host *on, const snapshot *before);

#endif

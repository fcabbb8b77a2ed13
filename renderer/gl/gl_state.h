// Changing a context's state, and putting it back. The backend assumes nothing of the state and sets what it needs
// through here, so only what a call touches is ever asked for.
#ifndef TRP_GL_STATE_H
#define TRP_GL_STATE_H

#include <glad/gl.h>
#include <stdbool.h>

enum { TRP_GL_MOST_INDICES = 32 }; ///< Clip distances, or draw buffers. A driver that has more is taken to have this.

typedef union trp_gl_value {
    GLint integers[4];
    GLfloat numbers[4];
} trp_gl_value;

typedef struct trp_gl_setting {
    GLenum name;  ///< What glGet calls it, or its first part.
    GLuint index; ///< The texture unit or draw buffer.
    trp_gl_value value;
    bool changed; ///< Of a saved one: the context may no longer have that value.
} trp_gl_setting;

typedef struct trp_gl_state {
    const GladGLContext *api;
    bool restores;
    bool compatible; ///< The context has the fixed-function state that the core profile dropped.
    GLuint clip_distances, draw_buffers;
    /// The host's values, in order of first use. Enough for every name and index that the backend sets.
    trp_gl_setting saved[128 + 2 * TRP_GL_MOST_INDICES];
    GLuint saved_count;
    bool knows_feedback; ///< Any transform feedback has been paused.
} trp_gl_state;

void trp_gl_state_init(trp_gl_state *state, const GladGLContext *api, bool restores);

GLint trp_gl_integer(const GladGLContext *api, GLenum name);

void trp_gl_change(trp_gl_state *state, GLenum name, GLuint index, trp_gl_value value);

void trp_gl_switch(trp_gl_state *state, GLenum name, bool on);

/// For a binding, or anything else that is one integer.
void trp_gl_set(trp_gl_state *state, GLenum name, GLuint value);

/// Also makes the unit the active one. `name` is a GL_TEXTURE_BINDING_*.
void trp_gl_bind_texture(trp_gl_state *state, GLuint unit, GLenum name, GLuint texture);

void trp_gl_use_program(trp_gl_state *state, GLuint program);

/// These two make pixels go between memory, or `buffer`, and the device unaltered. A `row_length` of 0 is the width.
void trp_gl_prepare_upload(trp_gl_state *state, GLuint row_length);
void trp_gl_prepare_download(trp_gl_state *state, GLuint row_length, GLuint buffer);

/// Makes a clear or a fragment reach the first draw buffer as it is, but for blending and the scissor.
void trp_gl_prepare_output(trp_gl_state *state);

/// Makes triangles fill the pixels whose centres they cover, in a viewport of that size.
void trp_gl_prepare_drawing(trp_gl_state *state, GLint width, GLint height);

/// Puts back all that has changed since the last time.
void trp_gl_restore(trp_gl_state *state);

#endif

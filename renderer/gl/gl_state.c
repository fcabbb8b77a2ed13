// Reading, writing and restoring one piece of state. Where a context has several viewports or blend functions, the
// plain calls would overwrite them all, so only the first is addressed.
#include "gl/gl_state.h"

#include "base/memory.h"
#include <string.h>

enum { SWITCH = 0xffff }; ///< The index of a setting that glEnable sets.

GLint trp_gl_integer(const GladGLContext *api, GLenum name) {
    GLint value = 0;
    api->GetIntegerv(name, &value);
    return value;
}

void trp_gl_state_init(trp_gl_state *state, const GladGLContext *api, bool restores) {
    const GLint clip_distances = trp_gl_integer(api, GL_MAX_CLIP_DISTANCES);
    const GLint draw_buffers = trp_gl_integer(api, GL_MAX_DRAW_BUFFERS);
    *state = (trp_gl_state){
        .api = api,
        .restores = restores,
        .compatible = (trp_gl_integer(api, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0,
        .clip_distances = (GLuint)TRP_MIN(clip_distances, TRP_GL_MOST_INDICES),
        .draw_buffers = (GLuint)TRP_MIN(draw_buffers, TRP_GL_MOST_INDICES),
    };
}

static bool is_pixel_transfer(GLenum name) {
    return name >= GL_MAP_COLOR && name <= GL_ALPHA_BIAS;
}

// Asked with no index, NVIDIA's driver does not answer for the first alone.
static bool is_indexed_switch(const GladGLContext *api, GLenum name) {
    return name == GL_BLEND || (name == GL_SCISSOR_TEST && api->ARB_viewport_array);
}

static trp_gl_value read_setting(const GladGLContext *api, GLenum name, GLuint index) {
    trp_gl_value value = {0};
    GLint *parts = value.integers;
    if (index == SWITCH) {
        return (trp_gl_value){{is_indexed_switch(api, name) ? api->IsEnabledi(name, 0) : api->IsEnabled(name)}};
    }
    if (name == GL_VIEWPORT || is_pixel_transfer(name)) {
        api->GetFloatv(name, value.numbers);
        return value;
    }
    if (name == GL_COLOR_WRITEMASK) {
        GLboolean mask[4] = {0};
        api->GetBooleani_v(name, index, mask);
        return (trp_gl_value){{mask[0], mask[1], mask[2], mask[3]}};
    }
    api->GetIntegerv(name, parts);
    switch (name) {
    case GL_BLEND_SRC_RGB:
        parts[1] = trp_gl_integer(api, GL_BLEND_DST_RGB);
        parts[2] = trp_gl_integer(api, GL_BLEND_SRC_ALPHA);
        parts[3] = trp_gl_integer(api, GL_BLEND_DST_ALPHA);
        break;
    case GL_BLEND_EQUATION_RGB:
        parts[1] = trp_gl_integer(api, GL_BLEND_EQUATION_ALPHA);
        break;
    case GL_CLIP_ORIGIN:
        parts[1] = trp_gl_integer(api, GL_CLIP_DEPTH_MODE);
        break;
    case GL_POLYGON_MODE: // A core context may give one value for both faces.
        parts[1] = parts[1] != 0 ? parts[1] : parts[0];
        break;
    default:
        break;
    }
    return value;
}

static void write_switch(const GladGLContext *api, GLenum name, bool on) {
    if (is_indexed_switch(api, name)) {
        (on ? api->Enablei : api->Disablei)(name, 0);
    } else {
        (on ? api->Enable : api->Disable)(name);
    }
}

static void write_word(const GladGLContext *api, GLenum name, GLuint unit, GLuint word) {
    switch (name) {
    case GL_ACTIVE_TEXTURE:
        api->ActiveTexture(word);
        break;
    case GL_TEXTURE_BINDING_2D:
    case GL_TEXTURE_BINDING_BUFFER:
        api->BindTexture(name == GL_TEXTURE_BINDING_2D ? GL_TEXTURE_2D : GL_TEXTURE_BUFFER, word);
        break;
    case GL_SAMPLER_BINDING:
        api->BindSampler(unit, word);
        break;
    case GL_CURRENT_PROGRAM:
        api->UseProgram(word);
        break;
    case GL_VERTEX_ARRAY_BINDING:
        api->BindVertexArray(word);
        break;
    case GL_READ_FRAMEBUFFER_BINDING:
        api->BindFramebuffer(GL_READ_FRAMEBUFFER, word);
        break;
    case GL_COPY_READ_BUFFER:
    case GL_COPY_WRITE_BUFFER:
        api->BindBuffer(name, word);
        break;
    case GL_PIXEL_PACK_BUFFER_BINDING:
        api->BindBuffer(GL_PIXEL_PACK_BUFFER, word);
        break;
    case GL_PIXEL_UNPACK_BUFFER_BINDING:
        api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, word);
        break;
    case GL_QUERY_BUFFER_BINDING:
        api->BindBuffer(GL_QUERY_BUFFER, word);
        break;
    case GL_TRANSFORM_FEEDBACK_BUFFER_PAUSED:
        (word != GL_FALSE ? api->PauseTransformFeedback : api->ResumeTransformFeedback)();
        break;
    default:
        api->PixelStorei(name, (GLint)word);
    }
}

// The equations of KHR_blend_equation_advanced are refused by the calls that take two.
static void write_blend_equation(const GladGLContext *api, GLenum color, GLenum alpha) {
    if (api->ARB_draw_buffers_blend) {
        color == alpha ? api->BlendEquationiARB(0, color) : api->BlendEquationSeparateiARB(0, color, alpha);
    } else {
        color == alpha ? api->BlendEquation(color) : api->BlendEquationSeparate(color, alpha);
    }
}

static void write_setting(const GladGLContext *api, const trp_gl_setting *setting) {
    const GLint *whole = setting->value.integers;
    const GLfloat *real = setting->value.numbers;
    const GLenum word[4] = {(GLenum)whole[0], (GLenum)whole[1], (GLenum)whole[2], (GLenum)whole[3]};
    switch (setting->name) {
    case GL_VIEWPORT:
        api->ARB_viewport_array ? api->ViewportIndexedfv(0, real)
                                : api->Viewport((GLint)real[0], (GLint)real[1], (GLint)real[2], (GLint)real[3]);
        break;
    case GL_SCISSOR_BOX:
        api->ARB_viewport_array ? api->ScissorIndexedv(0, whole) : api->Scissor(whole[0], whole[1], whole[2], whole[3]);
        break;
    case GL_BLEND_SRC_RGB:
        api->ARB_draw_buffers_blend ? api->BlendFuncSeparateiARB(0, word[0], word[1], word[2], word[3])
                                    : api->BlendFuncSeparate(word[0], word[1], word[2], word[3]);
        break;
    case GL_BLEND_EQUATION_RGB:
        write_blend_equation(api, word[0], word[1]);
        break;
    case GL_COLOR_WRITEMASK:
        api->ColorMaski(setting->index, word[0] != 0, word[1] != 0, word[2] != 0, word[3] != 0);
        break;
    case GL_CLIP_ORIGIN:
        api->ClipControl(word[0], word[1]);
        break;
    case GL_POLYGON_MODE:
        api->PolygonMode(GL_FRONT_AND_BACK, word[0]);
        if (word[1] != word[0]) {
            api->PolygonMode(GL_BACK, word[1]);
        }
        break;
    default:
        if (setting->index == SWITCH) {
            write_switch(api, setting->name, word[0] != GL_FALSE);
        } else if (is_pixel_transfer(setting->name)) {
            api->PixelTransferf(setting->name, real[0]);
        } else {
            write_word(api, setting->name, setting->index, word[0]);
        }
    }
}

static trp_gl_setting *save(trp_gl_state *state, GLenum name, GLuint index) {
    for (GLuint i = 0; i < state->saved_count; i++) {
        if (state->saved[i].name == name && state->saved[i].index == index) {
            return &state->saved[i];
        }
    }
    state->saved[state->saved_count] = (trp_gl_setting){name, index, read_setting(state->api, name, index)};
    return &state->saved[state->saved_count++];
}

void trp_gl_change(trp_gl_state *state, GLenum name, GLuint index, trp_gl_value value) {
    if (state->restores) {
        trp_gl_setting *saved = save(state, name, index);
        saved->changed |= memcmp(saved->value.integers, value.integers, sizeof value.integers) != 0;
        if (!saved->changed) {
            return;
        }
    }
    write_setting(state->api, &(trp_gl_setting){name, index, value});
}

void trp_gl_switch(trp_gl_state *state, GLenum name, bool on) {
    trp_gl_change(state, name, SWITCH, (trp_gl_value){{on}});
}

void trp_gl_set(trp_gl_state *state, GLenum name, GLuint value) {
    trp_gl_change(state, name, 0, (trp_gl_value){{(GLint)value}});
}

void trp_gl_bind_texture(trp_gl_state *state, GLuint unit, GLenum name, GLuint texture) {
    trp_gl_set(state, GL_ACTIVE_TEXTURE, GL_TEXTURE0 + unit);
    trp_gl_change(state, name, unit, (trp_gl_value){{(GLint)texture}});
}

// Backwards, so that the active unit follows the textures, and transform feedback resumes under its own program.
void trp_gl_restore(trp_gl_state *state) {
    const GladGLContext *api = state->api;
    while (state->saved_count > 0) {
        trp_gl_setting *saved = &state->saved[--state->saved_count];
        if (!saved->changed) {
            continue;
        }
        if (saved->name == GL_TEXTURE_BINDING_2D || saved->name == GL_TEXTURE_BINDING_BUFFER) {
            api->ActiveTexture(GL_TEXTURE0 + saved->index);
        }
        // A program that was deleted while in use went when another took its place.
        if (saved->name == GL_CURRENT_PROGRAM && !api->IsProgram((GLuint)saved->value.integers[0])) {
            saved->value.integers[0] = 0;
        }
        write_setting(api, saved);
    }
    state->knows_feedback = false;
}

// The state that uploading, downloading and drawing each depend on. What is not here cannot change their result.
#include "gl/gl_state.h"

#include "base/memory.h"

static void leave_colors_alone(trp_gl_state *state) {
    static const GLenum channels[][2] = {{GL_RED_SCALE, GL_RED_BIAS},
                                         {GL_GREEN_SCALE, GL_GREEN_BIAS},
                                         {GL_BLUE_SCALE, GL_BLUE_BIAS},
                                         {GL_ALPHA_SCALE, GL_ALPHA_BIAS}};
    if (!state->compatible) {
        return;
    }
    trp_gl_change(state, GL_MAP_COLOR, 0, (trp_gl_value){.numbers = {0}});
    for (size_t i = 0; i < TRP_COUNT_OF(channels); i++) {
        trp_gl_change(state, channels[i][0], 0, (trp_gl_value){.numbers = {1}});
        trp_gl_change(state, channels[i][1], 0, (trp_gl_value){.numbers = {0}});
    }
}

// Byte order does not apply to bytes, nor an image's height to two dimensions.
void trp_gl_prepare_upload(trp_gl_state *state, GLuint row_length) {
    trp_gl_set(state, GL_PIXEL_UNPACK_BUFFER_BINDING, 0);
    trp_gl_set(state, GL_UNPACK_ROW_LENGTH, row_length);
    trp_gl_set(state, GL_UNPACK_SKIP_ROWS, 0);
    trp_gl_set(state, GL_UNPACK_SKIP_PIXELS, 0);
    trp_gl_set(state, GL_UNPACK_ALIGNMENT, 4);
    leave_colors_alone(state);
}

void trp_gl_prepare_download(trp_gl_state *state, GLuint row_length, GLuint buffer) {
    trp_gl_set(state, GL_PIXEL_PACK_BUFFER_BINDING, buffer);
    trp_gl_set(state, GL_PACK_ROW_LENGTH, row_length);
    trp_gl_set(state, GL_PACK_SKIP_ROWS, 0);
    trp_gl_set(state, GL_PACK_SKIP_PIXELS, 0);
    trp_gl_set(state, GL_PACK_ALIGNMENT, 4);
    leave_colors_alone(state);
}

// With no conversion, an sRGB framebuffer stores and blends the same numbers as any other.
void trp_gl_prepare_output(trp_gl_state *state) {
    trp_gl_switch(state, GL_RASTERIZER_DISCARD, false);
    trp_gl_switch(state, GL_DITHER, false);
    trp_gl_switch(state, GL_FRAMEBUFFER_SRGB, false);
    trp_gl_change(state, GL_COLOR_WRITEMASK, 0, (trp_gl_value){{GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE}});
}

// Corners have z = 0 and there is no depth test, so nothing else about depth matters.
void trp_gl_prepare_drawing(trp_gl_state *state, GLint width, GLint height) {
    static const GLenum unwanted[] = {
        GL_CULL_FACE,       GL_DEPTH_TEST,          GL_STENCIL_TEST, GL_PRIMITIVE_RESTART,
        GL_COLOR_LOGIC_OP,  GL_POLYGON_SMOOTH,      GL_MULTISAMPLE,  GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_MASK,
    };
    for (size_t i = 0; i < TRP_COUNT_OF(unwanted); i++) {
        trp_gl_switch(state, unwanted[i], false);
    }
    for (GLuint i = 0; i < state->clip_distances; i++) {
        trp_gl_switch(state, GL_CLIP_DISTANCE0 + i, false);
    }
    if (state->compatible) {
        trp_gl_switch(state, GL_ALPHA_TEST, false);
        trp_gl_switch(state, GL_POLYGON_STIPPLE, false);
    }
    if (state->api->ARB_clip_control) {
        trp_gl_change(state, GL_CLIP_ORIGIN, 0, (trp_gl_value){{GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE}});
    }
    trp_gl_change(state, GL_POLYGON_MODE, 0, (trp_gl_value){{GL_FILL, GL_FILL}});
    trp_gl_change(state, GL_VIEWPORT, 0, (trp_gl_value){.numbers = {0, 0, (GLfloat)width, (GLfloat)height}});
    trp_gl_change(state, GL_BLEND_EQUATION_RGB, 0, (trp_gl_value){{GL_FUNC_ADD, GL_FUNC_ADD}});
    trp_gl_switch(state, GL_BLEND, true);
    trp_gl_switch(state, GL_SCISSOR_TEST, true);
}

// A program cannot be changed while transform feedback is recording.
void trp_gl_use_program(trp_gl_state *state, GLuint program) {
    if (state->restores && state->api->ARB_transform_feedback2 && !state->knows_feedback) {
        state->knows_feedback = true;
        if (trp_gl_integer(state->api, GL_TRANSFORM_FEEDBACK_BUFFER_ACTIVE) != GL_FALSE) {
            trp_gl_set(state, GL_TRANSFORM_FEEDBACK_BUFFER_PAUSED, GL_TRUE);
        }
    }
    trp_gl_set(state, GL_CURRENT_PROGRAM, program);
}

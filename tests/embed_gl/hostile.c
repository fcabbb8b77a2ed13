#include "hostile.h"

enum { UNITS = 48, DRAW_BUFFERS = 8, VIEWPORTS = 2 };

// These are off in a new context.
static const GLenum switches[] = {
    GL_CULL_FACE,           GL_DEPTH_TEST,         GL_STENCIL_TEST,   GL_PRIMITIVE_RESTART,
    GL_FRAMEBUFFER_SRGB,    GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE,    GL_SAMPLE_MASK,    GL_POLYGON_SMOOTH,
    GL_POLYGON_OFFSET_FILL, GL_DEPTH_CLAMP,        GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE7,
    GL_SAMPLE_SHADING,      GL_SCISSOR_TEST,
};
static const GLenum old_switches[] = {GL_ALPHA_TEST, GL_POLYGON_STIPPLE, GL_FOG, GL_LIGHTING};

static const struct {
    GLenum name;
    GLint usual, unusual;
} stores[] = {
    {GL_UNPACK_ALIGNMENT, 4, 8},   {GL_UNPACK_ROW_LENGTH, 0, 7},   {GL_UNPACK_SKIP_ROWS, 0, 2},
    {GL_UNPACK_SKIP_PIXELS, 0, 3}, {GL_UNPACK_IMAGE_HEIGHT, 0, 5}, {GL_UNPACK_SKIP_IMAGES, 0, 1},
    {GL_UNPACK_SWAP_BYTES, 0, 1},  {GL_UNPACK_LSB_FIRST, 0, 1},    {GL_PACK_ALIGNMENT, 4, 8},
    {GL_PACK_ROW_LENGTH, 0, 9},    {GL_PACK_SKIP_ROWS, 0, 1},      {GL_PACK_SKIP_PIXELS, 0, 4},
    {GL_PACK_IMAGE_HEIGHT, 0, 3},  {GL_PACK_SKIP_IMAGES, 0, 2},    {GL_PACK_SWAP_BYTES, 0, 1},
    {GL_PACK_LSB_FIRST, 0, 1},
};
static const GLenum scales[] = {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE};
static const GLenum biases[] = {GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS};

// Where each is bound, and what glGet calls that.
static const GLenum buffer_bindings[][2] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
    {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING},
};

static GLuint recording_program(void) {
    const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &(const char *){"#version 330\nvoid main() { gl_Position = vec4(1); }"}, NULL);
    glCompileShader(shader);
    const GLuint program = glCreateProgram();
    glAttachShader(program, shader);
    glTransformFeedbackVaryings(program, 1, &(const char *){"gl_Position"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    return program;
}

hostile hostile_create(const host *on) {
    // It would set the state of extensions that troupe is not shown.
    if (!on->options.bare) {
        need_usual_limits();
    }
    hostile made = {on, recording_program()};
    glGenVertexArrays(1, &made.vertex_array);
    glGenFramebuffers(1, &made.framebuffer);
    glGenProgramPipelines(1, &made.pipeline);
    glGenTextures(COUNT_OF(made.textures), made.textures);
    glGenQueries(1, &made.timer);
    glGenBuffers(COUNT_OF(made.buffers), made.buffers);
    for (size_t i = 0; i < COUNT_OF(made.buffers); i++) {
        glBindBuffer(GL_ARRAY_BUFFER, made.buffers[i]);
        glBufferData(GL_ARRAY_BUFFER, 64, NULL, GL_DYNAMIC_DRAW);
    }
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    if (on->options.compatibility) {
        glPolygonStipple((const GLubyte[128]){0x55});
    }
    glGenSamplers(1, &made.sampler);
    glSamplerParameteri(made.sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glSamplerParameteri(made.sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(made.sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return made;
}

static void bind_objects(const hostile *enemy) {
    glUseProgram(enemy->program);
    glBindProgramPipeline(enemy->pipeline);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, enemy->framebuffer);
    // A core context has an element buffer only in a vertex array, so that goes last when all are unbound.
    if (enemy->vertex_array != 0) {
        glBindVertexArray(enemy->vertex_array);
    }
    for (size_t i = 0; i < COUNT_OF(buffer_bindings) - enemy->on->options.bare; i++) {
        glBindBuffer(buffer_bindings[i][0], enemy->buffers[i]);
    }
    glBindVertexArray(enemy->vertex_array);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, enemy->textures[0]);
        glBindTexture(GL_TEXTURE_BUFFER, enemy->textures[1]);
        glBindSampler(unit, enemy->sampler);
    }
}

static void set_switches_and_stores(const host *on, bool unusual) {
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        (unusual ? glEnable : glDisable)(switches[i]);
    }
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        glPixelStorei(stores[i].name, unusual ? stores[i].unusual : stores[i].usual);
    }
    for (size_t i = 0; i < 4 && on->options.compatibility; i++) {
        (unusual ? glEnable : glDisable)(old_switches[i]);
        glPixelTransferf(scales[i], unusual ? 0.5F : 1);
        glPixelTransferf(biases[i], unusual ? 0.25F : 0);
        glPixelTransferi(GL_MAP_COLOR, unusual);
    }
}

static void strike_with_extensions(const hostile *enemy) {
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glMinSampleShading(1);
    glViewportIndexedf(0, 1.5F, 2.25F, 5, 7);
    glViewportIndexedf(1, 9, 8, 7, 6);
    glScissorIndexed(1, 4, 3, 2, 1);
    glDisablei(GL_SCISSOR_TEST, 1);
    glBlendFuncSeparatei(1, GL_ONE, GL_ONE, GL_DST_COLOR, GL_ZERO);
    glBlendEquationi(1, GL_MAX);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, enemy->buffers[COUNT_OF(buffer_bindings)]);
    glBeginTransformFeedback(GL_POINTS);
}

void hostile_strike(const hostile *enemy) {
    bind_objects(enemy);
    set_switches_and_stores(enemy->on, true);
    glActiveTexture(GL_TEXTURE0 + 5);
    glViewport(1, 2, 5, 7);
    glScissor(3, 1, 2, 2);
    glDisablei(GL_BLEND, 0);
    glEnablei(GL_BLEND, 1);
    glBlendFuncSeparate(GL_ZERO, GL_CONSTANT_COLOR, GL_DST_ALPHA, GL_SRC_COLOR);
    glBlendEquationSeparate(GL_FUNC_REVERSE_SUBTRACT, GL_MIN);
    glColorMaski(0, GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glColorMaski(1, GL_TRUE, GL_TRUE, GL_FALSE, GL_TRUE);
    glClearColor(0.25F, 0.5F, 0.75F, 0.125F);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPolygonOffset(1e6F, 1e6F);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glDepthFunc(GL_NEVER);
    glDepthRange(1, 0.5);
    glStencilFunc(GL_NEVER, 1, 1);
    glLogicOp(GL_INVERT);
    glPrimitiveRestartIndex(1);
    glSampleCoverage(0.25F, GL_FALSE);
    glSampleMaski(0, 1);
    if (enemy->on->options.compatibility) {
        glPolygonMode(GL_BACK, GL_POINT);
        glAlphaFunc(GL_NEVER, 0);
    }
    if (!enemy->on->options.bare) {
        strike_with_extensions(enemy);
    }
    glBeginQuery(GL_TIME_ELAPSED, enemy->timer);
    glDisable(GL_DEBUG_OUTPUT);
    glEnable(GL_TEXTURE_WIDTH);
    glEnable(GL_DEBUG_OUTPUT);
}

void hostile_relent(const hostile *enemy) {
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
    glEndQuery(GL_TIME_ELAPSED);
    if (!enemy->on->options.bare) {
        glEndTransformFeedback();
    }
    bind_objects(&(hostile){enemy->on, .framebuffer = enemy->on->framebuffer});
    set_switches_and_stores(enemy->on, false);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static GLdouble *add(snapshot *state, GLenum name, GLuint index) {
    assert_true(state->count < SNAPSHOT_ROOM);
    state->items[state->count].name = name;
    state->items[state->count].index = index;
    return state->items[state->count++].values;
}

static void add_all(snapshot *state, const GLenum *names, size_t count, GLuint unit) {
    for (size_t i = 0; i < count; i++) {
        glGetDoublev(names[i], add(state, names[i], unit));
    }
}

static void add_indexed(snapshot *state, const GLenum *names, size_t count, GLuint indices) {
    for (GLuint index = 0; index < indices; index++) {
        for (size_t i = 0; i < count; i++) {
            glGetDoublei_v(names[i], index, add(state, names[i], index));
        }
    }
}

void snapshot_take(const host *on, snapshot *state) {
    static const GLenum plain[] = {
        GL_CURRENT_PROGRAM,
        GL_PROGRAM_PIPELINE_BINDING,
        GL_VERTEX_ARRAY_BINDING,
        GL_DRAW_FRAMEBUFFER_BINDING,
        GL_READ_FRAMEBUFFER_BINDING,
        GL_RENDERBUFFER_BINDING,
        GL_ACTIVE_TEXTURE,
        GL_POLYGON_MODE,
        GL_DITHER,
        GL_MULTISAMPLE,
        GL_COLOR_CLEAR_VALUE,
        GL_CLIP_ORIGIN,
        GL_CLIP_DEPTH_MODE,
        GL_DRAW_BUFFER0,
        GL_DRAW_BUFFER1,
        GL_TRANSFORM_FEEDBACK_ACTIVE,
        GL_TRANSFORM_FEEDBACK_PAUSED,
        GL_DEBUG_OUTPUT_SYNCHRONOUS,
    };
    static const GLenum per_unit[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_BUFFER, GL_SAMPLER_BINDING};
    static const GLenum per_buffer[] = {
        GL_BLEND,           GL_COLOR_WRITEMASK, GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
        GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    static const GLenum per_viewport[] = {GL_VIEWPORT, GL_SCISSOR_BOX};
    *state = (snapshot){0};
    add_all(state, plain, COUNT_OF(plain), 0);
    add_all(state, switches, COUNT_OF(switches), 0);
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        add_all(state, &stores[i].name, 1, 0);
    }
    for (size_t i = 0; i < COUNT_OF(buffer_bindings); i++) {
        add_all(state, &buffer_bindings[i][1], 1, 0);
    }
    if (on->options.compatibility) {
        add_all(state, old_switches, COUNT_OF(old_switches), 0);
        add_all(state, scales, COUNT_OF(scales), 0);
        add_all(state, biases, COUNT_OF(biases), 0);
        add_all(state, &(GLenum){GL_MAP_COLOR}, 1, 0);
    }
    add_indexed(state, per_buffer, COUNT_OF(per_buffer), DRAW_BUFFERS);
    add_indexed(state, per_viewport, COUNT_OF(per_viewport), VIEWPORTS);
    *add(state, GL_SCISSOR_TEST, 1) = glIsEnabledi(GL_SCISSOR_TEST, 1);
    GLint timer = 0;
    glGetQueryiv(GL_TIME_ELAPSED, GL_CURRENT_QUERY, &timer);
    *add(state, GL_CURRENT_QUERY, 0) = timer;
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        add_all(state, per_unit, COUNT_OF(per_unit), unit);
    }
    glActiveTexture((GLenum)active);
}

size_t snapshot_count_changes(const host *on, const snapshot *before) {
    static snapshot now;
    snapshot_take(on, &now);
    size_t changes = 0;
    for (size_t i = 0; i < now.count * 4; i++) {
        const GLdouble was = before->items[i / 4].values[i % 4];
        const GLdouble is = now.items[i / 4].values[i % 4];
        if (was != is) {
            print_error("0x%04x of %u was %g and is %g\n", now.items[i / 4].name, now.items[i / 4].index, was, is);
            changes++;
        }
    }
    return changes;
}

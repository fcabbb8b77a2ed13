// The sprite shaders, compiled for each set of features. Streams take the first texture units, and pages the next.
#include "gl/gl_device.h"

#include <fragment_source.h>
#include <stdio.h>
#include <vertex_source.h>

static void attach(const GladGLContext *api, GLuint program, GLenum stage, const char *prelude, const void *body) {
    const GLuint shader = api->CreateShader(stage);
    api->ShaderSource(shader, 2, (const char *const[]){prelude, body}, NULL);
    api->CompileShader(shader);
    GLint compiled = GL_FALSE;
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[TRP_MESSAGE_SIZE] = "";
        api->GetShaderInfoLog(shader, sizeof log, NULL, log);
        trp_error_set(TRP_ERROR_DEVICE, "%s%s", trp_error_message(), log);
    }
    api->AttachShader(program, shader);
    api->DeleteShader(shader);
}

static void assign_units(const GladGLContext *api, GLuint program) {
    static const char *const streams[TRP_STREAM_COUNT] = {"positions", "looks",  "bases",  "phases", "boxes",
                                                          "order",     "frames", "lenses", "trims"};
    api->UseProgram(program);
    for (GLint stream = 0; stream < TRP_STREAM_COUNT; stream++) {
        api->Uniform1i(api->GetUniformLocation(program, streams[stream]), stream);
    }
    GLint units[TRP_PAGE_SLOTS];
    for (GLint slot = 0; slot < TRP_PAGE_SLOTS; slot++) {
        units[slot] = TRP_STREAM_COUNT + slot;
    }
    api->Uniform1iv(api->GetUniformLocation(program, "trp_pages"), TRP_PAGE_SLOTS, units);
}

static trp_result build(trp_gl_device *gl, trp_gl_program *program) {
    const GladGLContext *api = &gl->gl;
    char prelude[256];
    snprintf(prelude, sizeof prelude, "#version 330 core\n%s%s#define FEATURES %uU\n",
             (program->features & TRP_FEATURE_INDEXED) != 0
                 ? "#extension GL_ARB_gpu_shader5 : require\n#define INDEXED\n"
                 : "",
             (program->features & TRP_FEATURES_RICH) != 0 ? "#define RICH\n" : "", program->features);
    trp_error_set(TRP_ERROR_DEVICE, "the driver refused the sprite shaders: ");
    program->name = api->CreateProgram();
    attach(api, program->name, GL_VERTEX_SHADER, prelude, vertex_source);
    attach(api, program->name, GL_FRAGMENT_SHADER, prelude, fragment_source);
    api->LinkProgram(program->name);
    GLint linked = GL_FALSE;
    api->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[TRP_MESSAGE_SIZE] = "";
        api->GetProgramInfoLog(program->name, sizeof log, NULL, log);
        api->DeleteProgram(program->name);
        TRP_TRY(trp_gl_check(gl, "build the shaders"));
        return TRP_FAIL(TRP_ERROR_DEVICE, "%s%s", trp_error_message(), log);
    }
    assign_units(api, program->name);
    program->constants = api->GetUniformLocation(program->name, "constants");
    return TRP_OK;
}

trp_result trp_gl_find_program(trp_gl_device *gl, trp_features features, const trp_gl_program **program) {
    size_t index = 0;
    while (index < gl->programs.count && gl->programs.items[index].features != features) {
        index++;
    }
    if (index == gl->programs.count) {
        TRP_TRY(TRP_RESERVE(&gl->allocator, gl->programs, index + 1));
        gl->programs.items[index] = (trp_gl_program){.features = features};
        TRP_TRY(build(gl, &gl->programs.items[index]));
        gl->programs.count++;
    }
    *program = &gl->programs.items[index];
    return TRP_OK;
}

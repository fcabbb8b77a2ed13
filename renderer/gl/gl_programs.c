// The sprite shaders, compiled for each effect and set of features.
#include "gl/gl_device.h"

#include <fragment_source.h>
#include <stdio.h>
#include <string.h>
#include <vertex_source.h>

// Says in `log` why a stage does not compile.
static bool attach(const GladGLContext *api, GLuint program, GLenum stage, const char *const texts[3],
                   char log[TRP_MESSAGE_SIZE]) {
    const GLuint shader = api->CreateShader(stage);
    api->ShaderSource(shader, texts[2] != NULL ? 3 : 2, texts, NULL);
    api->CompileShader(shader);
    GLint compiled = GL_FALSE;
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        api->AttachShader(program, shader);
    } else {
        api->GetShaderInfoLog(shader, TRP_MESSAGE_SIZE, NULL, log);
    }
    api->DeleteShader(shader);
    return compiled;
}

static bool compile_and_link(const GladGLContext *api, const trp_gl_program *program, const char *effect,
                             char log[TRP_MESSAGE_SIZE]) {
    char prelude[256];
    snprintf(prelude, sizeof prelude, "#version 330 core\n%s%s%s#define FEATURES %uU\n",
             (program->features & TRP_FEATURE_INDEXED) != 0
                 ? "#extension GL_ARB_gpu_shader5 : require\n#define INDEXED\n"
                 : "",
             (program->features & TRP_FEATURES_RICH) != 0 ? "#define RICH\n" : "",
             effect != NULL ? "#define EFFECT\n" : "", program->features);
    const char *const vertex[] = {prelude, (const char *)vertex_source, NULL};
    const char *const fragment[] = {prelude, (const char *)fragment_source, effect};
    if (!attach(api, program->name, GL_VERTEX_SHADER, vertex, log) ||
        !attach(api, program->name, GL_FRAGMENT_SHADER, fragment, log)) {
        return false;
    }
    api->LinkProgram(program->name);
    GLint linked = GL_FALSE;
    api->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        api->GetProgramInfoLog(program->name, TRP_MESSAGE_SIZE, NULL, log);
    }
    return linked;
}

static void assign_units(trp_gl_device *gl, GLuint program) {
    static const char *const streams[TRP_STREAM_COUNT] = {"positions", "looks",  "bases",  "phases", "boxes",
                                                          "order",     "frames", "layers", "trims"};
    const GladGLContext *api = &gl->gl;
    trp_gl_use_program(&gl->state, program);
    for (GLint stream = 0; stream < TRP_STREAM_COUNT; stream++) {
        api->Uniform1i(api->GetUniformLocation(program, streams[stream]), TRP_GL_STREAM_UNIT + stream);
    }
    GLint units[TRP_PAGE_SLOTS];
    for (GLint slot = 0; slot < TRP_PAGE_SLOTS; slot++) {
        units[slot] = slot;
    }
    api->Uniform1iv(api->GetUniformLocation(program, "trp_pages"), TRP_PAGE_SLOTS, units);
}

static trp_result build(trp_gl_device *gl, const char *effect, trp_gl_program *program) {
    const GladGLContext *api = &gl->gl;
    char log[TRP_MESSAGE_SIZE] = "";
    program->name = api->CreateProgram();
    // The caller hears of a mistake in an effect, which is no news for validation.
    gl->compiling_effect = effect != NULL;
    const bool built = compile_and_link(api, program, effect, log);
    gl->compiling_effect = false;
    if (!built) {
        api->DeleteProgram(program->name);
        TRP_TRY(trp_gl_check(gl, "build the shaders"));
        for (size_t length = strlen(log); length > 0 && log[length - 1] == '\n'; length--) {
            log[length - 1] = '\0';
        }
        return effect != NULL ? TRP_FAIL(TRP_ERROR_FORMAT, "%s", log)
                              : TRP_FAIL(TRP_ERROR_DEVICE, "the driver refused the sprite shaders: %s", log);
    }
    assign_units(gl, program->name);
    program->constants = api->GetUniformLocation(program->name, "constants");
    program->parameters = api->GetUniformLocation(program->name, "trp_parameters");
    return TRP_OK;
}

trp_result trp_gl_find_program(trp_gl_device *gl, trp_shader *shader, trp_features features,
                               const trp_gl_program **program) {
    size_t index = 0;
    while (index < shader->programs.count && shader->programs.items[index].features != features) {
        index++;
    }
    if (index == shader->programs.count) {
        TRP_TRY(TRP_RESERVE(&gl->allocator, shader->programs, index + 1));
        shader->programs.items[index] = (trp_gl_program){.features = features};
        TRP_TRY(build(gl, shader->effect, &shader->programs.items[index]));
        shader->programs.count++;
    }
    *program = &shader->programs.items[index];
    return TRP_OK;
}

void trp_gl_empty_shader(trp_gl_device *gl, trp_shader *shader) {
    if (trp_gl_enter(gl) == TRP_OK && shader->programs.count > 0) {
        // A program that is in use would outlive its deletion.
        trp_gl_use_program(&gl->state, 0);
        for (size_t i = 0; i < shader->programs.count; i++) {
            gl->gl.DeleteProgram(shader->programs.items[i].name);
        }
    }
    trp_gl_leave(gl, TRP_OK);
    trp_free(&gl->allocator, shader->programs.items);
    trp_free(&gl->allocator, shader->effect);
}

trp_result trp_gl_create_shader(trp_device *device, const trp_effect_desc *desc, trp_shader **shader) {
    trp_gl_device *gl = (trp_gl_device *)device;
    if (desc->glsl == NULL) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "OpenGL needs an effect's GLSL, and cannot use its SPIR-V");
    }
    trp_shader *made = TRP_NEW(&gl->allocator, trp_shader);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->effect = trp_duplicate_text(&gl->allocator, desc->glsl);
    const trp_gl_program *program = NULL;
    const trp_result result = made->effect != NULL
                                  ? TRP_GL_BOUND(gl, trp_gl_find_program(gl, made, TRP_FEATURE_EFFECT, &program))
                                  : TRP_ERROR_OUT_OF_MEMORY;
    if (result != TRP_OK) {
        trp_gl_destroy_shader(device, made);
        return result;
    }
    *shader = made;
    return TRP_OK;
}

void trp_gl_destroy_shader(trp_device *device, trp_shader *shader) {
    trp_gl_device *gl = (trp_gl_device *)device;
    trp_gl_empty_shader(gl, shader);
    trp_free(&gl->allocator, shader);
}

// Building one variant of the sprite shaders. Nothing is asked of the driver until it is finished, so that a driver
// with threads can work on it meanwhile.
#include "gl/gl_device.h"

#include "base/map.h"
#include <fragment_source.h>
#include <stdio.h>
#include <string.h>
#include <vertex_source.h>

#define VERSION "#version 330 core\n"
#define WITH_SHADER5(use) VERSION "#extension GL_ARB_gpu_shader5 : require\n#define " use "\n"

enum { STAGES = 2 };

uint64_t trp_gl_hash_sources(void) {
    return trp_hash(trp_hash(0, trp_text_bytes((const char *)vertex_source)),
                    trp_text_bytes((const char *)fragment_source));
}

static void attach(const GladGLContext *api, GLuint program, GLenum stage, const char *const texts[4]) {
    const GLuint shader = api->CreateShader(stage);
    api->ShaderSource(shader, texts[3] != NULL ? 4 : 3, texts, NULL);
    api->CompileShader(shader);
    api->AttachShader(program, shader);
    api->DeleteShader(shader);
}

void trp_gl_begin_program(trp_gl_device *gl, trp_gl_program *program) {
    const GladGLContext *api = &gl->gl;
    program->name = api->CreateProgram();
    program->progress = trp_gl_load_binary(gl, program) ? TRP_GL_LOADED : TRP_GL_LINKING;
    if (program->progress == TRP_GL_LOADED) {
        return;
    }
    const char *effect = program->effect != NULL ? program->effect->glsl : NULL;
    char common[128];
    snprintf(common, sizeof common, "%s%s%s%s#define FEATURES %uU\n",
             trp_variant_is_cut(program->features) ? "#define TRP_CUT\n" : "",
             trp_variant_is_posed(program->features) ? "#define POSED\n" : "",
             (program->features & TRP_FEATURES_RICH) != 0 ? "#define RICH\n" : "",
             effect != NULL ? "#define EFFECT\n" : "", program->features);
    const char *const vertex[] = {api->ARB_gpu_shader5 ? WITH_SHADER5("PRECISE") : VERSION, common,
                                  (const char *)vertex_source, NULL};
    const char *const fragment[] = {(program->features & TRP_FEATURE_INDEXED) != 0 ? WITH_SHADER5("INDEXED") : VERSION,
                                    common, (const char *)fragment_source, effect};
    // The caller hears of a mistake in an effect, which is no news for validation.
    gl->compiling_effect = effect != NULL;
    attach(api, program->name, GL_VERTEX_SHADER, vertex);
    attach(api, program->name, GL_FRAGMENT_SHADER, fragment);
    if (api->ARB_get_program_binary) {
        api->ProgramParameteri(program->name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    }
    api->LinkProgram(program->name);
    gl->compiling_effect = false;
}

// The log of a stage that did not compile, or else the linker's.
static void read_log(const GladGLContext *api, GLuint program, char log[TRP_MESSAGE_SIZE]) {
    api->GetProgramInfoLog(program, TRP_MESSAGE_SIZE, NULL, log);
    GLuint shaders[STAGES];
    GLsizei count = 0;
    api->GetAttachedShaders(program, STAGES, &count, shaders);
    for (GLsizei i = 0; i < count; i++) {
        GLint compiled = GL_FALSE;
        api->GetShaderiv(shaders[i], GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            api->GetShaderInfoLog(shaders[i], TRP_MESSAGE_SIZE, NULL, log);
        }
    }
    for (size_t length = strlen(log); length > 0 && log[length - 1] == '\n'; length--) {
        log[length - 1] = '\0';
    }
}

static void assign_units(trp_gl_device *gl, GLuint program) {
    static const char *const streams[TRP_STREAM_COUNT] = {
        "positions", "looks", "bases",   "phases", "boxes",   "order",  "frames",  "layers",
        "trims",     "links", "motions", "waves",  "origins", "extras", "records", "clippings"};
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

trp_result trp_gl_finish_program(trp_gl_device *gl, trp_gl_program *program) {
    const GladGLContext *api = &gl->gl;
    GLint linked = GL_FALSE;
    gl->compiling_effect = program->effect != NULL;
    api->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    gl->compiling_effect = false;
    program->progress = linked ? TRP_GL_READY : TRP_GL_FAILED;
    if (!linked) {
        char log[TRP_MESSAGE_SIZE] = "";
        read_log(api, program->name, log);
        api->DeleteProgram(program->name);
        program->name = 0;
        TRP_TRY(trp_gl_check(gl, "build the shaders"));
        return program->effect != NULL ? TRP_FAIL(TRP_ERROR_FORMAT, "%s", log)
                                       : TRP_FAIL(TRP_ERROR_DEVICE, "the driver refused the sprite shaders: %s", log);
    }
    assign_units(gl, program->name);
    program->constants = api->GetUniformLocation(program->name, "constants");
    program->parameters = api->GetUniformLocation(program->name, "trp_parameters");
    return TRP_OK;
}

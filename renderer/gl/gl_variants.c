// Which program draws a batch, and when each is built.
#include "gl/gl_device.h"

static trp_features features_here(const trp_gl_device *gl, trp_features features) {
    return (gl->indexes_pages ? trp_indexing_features(features) : features) | gl->device.rounding;
}

// Null if there is none. Valid until a program is added.
static trp_gl_program *find(const trp_gl_device *gl, trp_features features, const trp_shader *effect) {
    for (size_t i = 0; i < gl->programs.count; i++) {
        trp_gl_program *each = &gl->programs.items[i];
        if (each->features == features_here(gl, features) && each->effect == effect) {
            return each;
        }
    }
    return NULL;
}

static trp_result begin(trp_gl_device *gl, trp_features features, const trp_shader *effect, trp_gl_program **begun) {
    TRP_TRY(TRP_RESERVE(&gl->allocator, gl->programs, gl->programs.count + 1));
    *begun = &gl->programs.items[gl->programs.count++];
    **begun = (trp_gl_program){.features = features_here(gl, features), .effect = effect};
    trp_gl_begin_program(gl, *begun);
    return TRP_OK;
}

static trp_result find_built(trp_gl_device *gl, trp_features features, const trp_shader *effect,
                             const trp_gl_program **built) {
    trp_gl_program *program = find(gl, features, effect);
    if (program == NULL) {
        TRP_TRY(begin(gl, features, effect, &program));
    } else if (program->progress == TRP_GL_FAILED) {
        trp_gl_begin_program(gl, program);
    }
    *built = program;
    gl->device.compiles += program->progress == TRP_GL_LINKING;
    return program->progress != TRP_GL_READY ? trp_gl_finish_program(gl, program) : TRP_OK;
}

// The posed one is begun in the background, or else waits for a warm-up or a batch that needs it.
trp_result trp_gl_build_general(trp_gl_device *gl, const trp_shader *effect) {
    if (gl->device.variants == TRP_VARIANTS_INLINE) {
        return TRP_OK;
    }
    const trp_features still = trp_general_features(effect != NULL ? TRP_FEATURE_EFFECT : 0);
    const trp_features posed = still | TRP_FEATURES_POSED;
    TRP_TRY(find_built(gl, still, effect, &(const trp_gl_program *){NULL}));
    const bool begins = gl->device.variants == TRP_VARIANTS_BACKGROUND && find(gl, posed, effect) == NULL;
    return begins ? begin(gl, posed, effect, &(trp_gl_program *){NULL}) : TRP_OK;
}

// If it fails to link, the general program goes on drawing.
static bool is_ready(trp_gl_device *gl, trp_gl_program *special) {
    GLint complete = special->progress == TRP_GL_LOADED;
    if (special->progress == TRP_GL_LINKING) {
        gl->gl.GetProgramiv(special->name, GL_COMPLETION_STATUS_KHR, &complete);
    }
    return complete ? trp_gl_finish_program(gl, special) == TRP_OK : special->progress == TRP_GL_READY;
}

trp_result trp_gl_find_program(trp_gl_device *gl, const trp_batch *batch, const trp_gl_program **program) {
    trp_gl_program *special = find(gl, batch->features, batch->effect);
    const bool general = gl->device.variants != TRP_VARIANTS_INLINE && (special == NULL || !is_ready(gl, special));
    if (special == NULL && gl->device.variants == TRP_VARIANTS_BACKGROUND) {
        TRP_TRY(begin(gl, batch->features, batch->effect, &special));
    }
    gl->device.general_calls += general;
    const trp_features features = general ? trp_general_features(batch->features) : batch->features;
    trp_gl_program *stand_in = general ? find(gl, features, batch->effect) : NULL;
    if (stand_in != NULL && is_ready(gl, stand_in)) {
        *program = stand_in;
        return TRP_OK;
    }
    return find_built(gl, features, batch->effect, program);
}

static trp_result compile(trp_gl_device *gl, trp_features features, const trp_shader *effect) {
    TRP_TRY(trp_gl_build_general(gl, NULL));
    if (gl->device.variants != TRP_VARIANTS_INLINE) {
        TRP_TRY(find_built(gl, trp_general_features(features), effect, &(const trp_gl_program *){NULL}));
    }
    return find_built(gl, features, effect, &(const trp_gl_program *){NULL});
}

trp_result trp_gl_compile(trp_device *device, trp_features features, trp_shader *effect) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, compile(gl, features, effect));
}

void trp_gl_forget_programs(trp_gl_device *gl, const trp_shader *effect) {
    for (size_t i = gl->programs.count; i-- > 0;) {
        if (gl->programs.items[i].effect != effect) {
            continue;
        }
        if (gl->bound) {
            // A program that is in use would outlive its deletion.
            trp_gl_use_program(&gl->state, 0);
            gl->gl.DeleteProgram(gl->programs.items[i].name);
        }
        gl->programs.items[i] = gl->programs.items[--gl->programs.count];
    }
}

static trp_result try_effect(trp_gl_device *gl, const trp_shader *effect) {
    return gl->device.variants == TRP_VARIANTS_INLINE
               ? find_built(gl, TRP_FEATURE_EFFECT, effect, &(const trp_gl_program *){NULL})
               : trp_gl_build_general(gl, effect);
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
    made->glsl = trp_duplicate_text(&gl->allocator, desc->glsl);
    const trp_result result = made->glsl != NULL ? TRP_GL_BOUND(gl, try_effect(gl, made)) : TRP_ERROR_OUT_OF_MEMORY;
    if (result != TRP_OK) {
        trp_gl_destroy_shader(device, made);
        return result;
    }
    *shader = made;
    return TRP_OK;
}

void trp_gl_destroy_shader(trp_device *device, trp_shader *shader) {
    trp_gl_device *gl = (trp_gl_device *)device;
    (void)trp_gl_enter(gl);
    trp_gl_forget_programs(gl, shader);
    trp_gl_leave(gl, TRP_OK);
    trp_free(&gl->allocator, shader->glsl);
    trp_free(&gl->allocator, shader);
}

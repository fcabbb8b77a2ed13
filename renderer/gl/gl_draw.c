// Passes in OpenGL.
#include "gl/gl_device.h"

#include <string.h>

/// What is bound so far in a pass.
typedef struct bindings {
    const trp_buffer *streams[TRP_STREAM_COUNT];
    const trp_texture *pages[TRP_PAGE_SLOTS];
} bindings;

static GLuint slots_read(trp_features features) {
    if ((features & (TRP_FEATURE_INDEXED | TRP_FEATURE_PAGES_16)) != 0) {
        return TRP_PAGE_SLOTS;
    }
    if ((features & TRP_FEATURE_PAGES_8) != 0) {
        return 8;
    }
    if ((features & TRP_FEATURE_PAGES_4) != 0) {
        return 4;
    }
    return (features & TRP_FEATURE_PAGES_2) != 0 ? 2 : 1;
}

// A spare slot must not keep what it had, which may be the texture being drawn into.
static void bind_inputs(trp_gl_device *gl, const trp_batch *batch, trp_features variant, bindings *bound) {
    static const trp_texture none = {0};
    // Such a variant may have samplers for streams that the scene lacks, and a driver may object to one that is empty.
    const trp_buffer *spare =
        trp_variant_is_posed(variant) || trp_variant_is_cut(variant) ? batch->streams[TRP_STREAM_LOOK] : NULL;
    for (GLuint stream = 0; stream < TRP_STREAM_COUNT; stream++) {
        const trp_buffer *buffer = batch->streams[stream] != NULL ? batch->streams[stream] : spare;
        if (buffer != NULL && buffer != bound->streams[stream]) {
            bound->streams[stream] = buffer;
            trp_gl_bind_texture(&gl->state, TRP_GL_STREAM_UNIT + stream, GL_TEXTURE_BINDING_BUFFER, buffer->texture);
        }
    }
    for (GLuint slot = 0; slot < slots_read(variant); slot++) {
        const trp_texture *page = batch->pages[0] != NULL ? trp_batch_page(batch, slot) : &none;
        if (page != bound->pages[slot]) {
            bound->pages[slot] = page;
            trp_gl_bind_texture(&gl->state, slot, GL_TEXTURE_BINDING_2D, page->name);
            const GLuint sampler = page->wrapped ? gl->sampler : 0;
            trp_gl_change(&gl->state, GL_SAMPLER_BINDING, slot, (trp_gl_value){{(GLint)sampler}});
        }
    }
}

static trp_result draw_batch(trp_gl_device *gl, const trp_batch *batch, bindings *bound, trp_size target,
                             bool bottom_first) {
    static const trp_gl_value factors[TRP_EQUATION_COUNT] = {
        [TRP_EQUATION_OVER] = {{GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA}},
        [TRP_EQUATION_MULTIPLY] = {{GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_SRC_ALPHA}},
        [TRP_EQUATION_SCREEN] = {{GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA}},
    };
    const GladGLContext *api = &gl->gl;
    const trp_gl_program *program = NULL;
    TRP_TRY(trp_gl_find_program(gl, batch, &program));
    // In a host's context a marker would reach its debug callback.
    if (batch->label != NULL && api->KHR_debug && !gl->hosted) {
        api->DebugMessageInsert(GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_TYPE_MARKER, 0, GL_DEBUG_SEVERITY_NOTIFICATION,
                                -1, batch->label);
    }
    trp_gl_use_program(&gl->state, program->name);
    trp_gl_change(&gl->state, GL_BLEND_SRC_RGB, 0, factors[batch->equation]);
    bind_inputs(gl, batch, program->features, bound);
    trp_gpu_constants constants = batch->constants;
    constants.clip_scale = (trp_vec2){2 / (float)target.width, 2 / (float)target.height};
    constants.clip_offset = (trp_vec2){-1, -1};
    trp_rect scissor = batch->scissor;
    if (bottom_first) {
        scissor.y = target.height - scissor.y - scissor.height;
        constants.clip_scale.y *= -1;
        constants.clip_offset.y *= -1;
    }
    trp_gl_change(&gl->state, GL_SCISSOR_BOX, 0, (trp_gl_value){{scissor.x, scissor.y, scissor.width, scissor.height}});
    GLuint words[sizeof constants / sizeof(GLuint)];
    memcpy(words, &constants, sizeof words);
    api->Uniform4uiv(program->constants, TRP_COUNT_OF(words) / 4, words);
    if (batch->effect != NULL) {
        api->Uniform4fv(program->parameters, TRP_EFFECT_PARAMETERS / 4, batch->parameters);
    }
    api->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)(constants.instance_quads * TRP_QUAD_INDICES), GL_UNSIGNED_SHORT,
                               NULL, (GLsizei)batch->instances);
    return TRP_OK;
}

static void clear_pass(trp_gl_device *gl, const trp_pass *pass, bool bottom_first) {
    trp_gl_clear(gl, pass->clear);
    const trp_rect inset = pass->inset;
    if (inset.width > 0) {
        const int32_t y = bottom_first ? pass->size.height - inset.y - inset.height : inset.y;
        trp_gl_switch(&gl->state, GL_SCISSOR_TEST, true);
        trp_gl_change(&gl->state, GL_SCISSOR_BOX, 0, (trp_gl_value){{inset.x, y, inset.width, inset.height}});
        gl->gl.ClearBufferfv(GL_COLOR, 0, pass->inset_clear);
    }
}

static trp_result draw_batches(trp_gl_device *gl, const trp_pass *pass, bool bottom_first, bool timed) {
    bindings bound = {0};
    uint32_t view = 0;
    for (size_t i = 0; i < pass->batch_count; i++) {
        const trp_batch *batch = &pass->batches[i];
        if (timed && trp_timed_view(&pass->ticket, batch->view) != view) {
            view = trp_timed_view(&pass->ticket, batch->view);
            trp_gl_stamp(gl, &pass->ticket, view);
        }
        TRP_TRY(draw_batch(gl, batch, &bound, pass->size, bottom_first));
    }
    return TRP_OK;
}

static trp_result draw_to_bound(trp_gl_device *gl, const trp_pass *pass, bool bottom_first) {
    const bool timed = trp_gl_can_time(gl, pass);
    if (timed) {
        trp_gl_stamp(gl, &pass->ticket, 0);
    }
    if (!pass->keeps) {
        clear_pass(gl, pass, bottom_first);
    }
    if (pass->batch_count > 0) {
        trp_gl_prepare_output(&gl->state);
        trp_gl_prepare_drawing(&gl->state, pass->size.width, pass->size.height);
        trp_gl_set(&gl->state, GL_VERTEX_ARRAY_BINDING, gl->vertex_array);
        // A host that opts out of restoring may have bound its own indices while this array was still bound.
        gl->gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->indices);
    }
    const trp_result result = draw_batches(gl, pass, bottom_first, timed);
    if (timed) {
        trp_gl_stamp(gl, &pass->ticket, TRP_SPAN_NONE);
    }
    return result == TRP_OK ? trp_gl_check(gl, "draw") : result;
}

static trp_result draw_to_host(trp_gl_device *gl, const trp_pass *pass) {
    if (gl->state.restores && gl->gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the framebuffer that is bound for drawing is not complete");
    }
    // The shaders have one output, which would leave any further attachment undefined.
    for (GLuint i = 1; i < gl->state.draw_buffers && pass->batch_count > 0; i++) {
        trp_gl_change(&gl->state, GL_COLOR_WRITEMASK, i, (trp_gl_value){{GL_FALSE}});
    }
    const trp_gl_target *target = pass->host;
    return draw_to_bound(gl, pass, !target->top_first);
}

static trp_result draw_off_screen(trp_gl_device *gl, const trp_pass *pass) {
    const bool to_target = pass->destination == TRP_TO_TARGET;
    if (!to_target) {
        TRP_TRY(trp_gl_size_capture(gl, pass->size));
    }
    const GLuint before = trp_gl_swap_framebuffer(gl, (to_target ? pass->target : gl->capture)->framebuffer);
    const trp_result result = draw_to_bound(gl, pass, false);
    gl->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, before);
    // Presenting holds a window back. Off screen only this does, or the driver would queue passes without bound.
    if (result == TRP_OK && !gl->hosted) {
        to_target ? trp_gl_pace(gl, &gl->targets, TRP_GL_TARGETS_IN_FLIGHT)
                  : trp_gl_pace(gl, &gl->frames, TRP_GL_FRAMES_IN_FLIGHT);
    }
    return result;
}

static trp_result draw_pass(trp_gl_device *gl, const trp_pass *pass) {
    trp_gl_flush_writes(gl);
    trp_gl_age_spares(gl, 1);
    TRP_TRY(trp_gl_build_general(gl, NULL));
    if (pass->destination == TRP_TO_HOST) {
        return draw_to_host(gl, pass);
    }
    if (pass->destination != TRP_TO_SCREEN || gl->context.present == NULL) {
        return draw_off_screen(gl, pass);
    }
    gl->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    TRP_TRY(draw_to_bound(gl, pass, true));
    gl->context.present(gl->context.host.context, pass->vsync);
    return TRP_OK;
}

trp_result trp_gl_draw_pass(trp_device *device, const trp_pass *pass) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, draw_pass(gl, pass));
}

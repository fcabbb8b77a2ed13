// Passes in OpenGL: targets, batches, timing and reading back.
#include "gl/gl_device.h"

#include <string.h>

static trp_result bind_target(trp_gl_device *gl, trp_size size) {
    const GladGLContext *api = &gl->gl;
    api->BindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    if (size.width == gl->target_size.width && size.height == gl->target_size.height) {
        return TRP_OK;
    }
    gl->target_size = (trp_size){0};
    api->BindRenderbuffer(GL_RENDERBUFFER, gl->target);
    api->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
    api->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, gl->target);
    TRP_TRY(trp_gl_check(gl, "create the target"));
    if (api->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return TRP_FAIL(TRP_ERROR_DEVICE, "the driver cannot draw to a target of %d x %d", size.width, size.height);
    }
    gl->target_size = size;
    return TRP_OK;
}

static void read_timers(trp_gl_device *gl) {
    for (; gl->timers_read < gl->timers_begun; gl->timers_read++) {
        const GLuint *pair = gl->timestamps[gl->timers_read % TRP_GL_TIMERS];
        GLint available = GL_FALSE;
        gl->gl.GetQueryObjectiv(pair[1], GL_QUERY_RESULT_AVAILABLE, &available);
        if (!available) {
            return;
        }
        GLuint64 start = 0;
        GLuint64 end = 0;
        gl->gl.GetQueryObjectui64v(pair[0], GL_QUERY_RESULT, &start);
        gl->gl.GetQueryObjectui64v(pair[1], GL_QUERY_RESULT, &end);
        gl->device.gpu_seconds = end >= start ? (double)(end - start) * 1e-9 : gl->device.gpu_seconds;
    }
}

// Presenting holds a window back. Off screen only this does, or the driver would queue frames without bound.
static void pace(trp_gl_device *gl) {
    GLsync *fence = &gl->fences[gl->fences_made++ % TRP_GL_FRAMES_IN_FLIGHT];
    if (*fence != NULL) {
        gl->gl.ClientWaitSync(*fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
        gl->gl.DeleteSync(*fence);
    }
    *fence = gl->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

// Some drivers compile a shader again whenever an empty unit is filled, so spare slots repeat the first page.
static const trp_texture *page_in(const trp_batch *batch, GLenum slot) {
    const bool several = (batch->features & (TRP_FEATURE_PAGES_2 | TRP_FEATURE_INDEXED)) != 0;
    return batch->pages[slot] == NULL && several ? batch->pages[0] : batch->pages[slot];
}

// Binds what differs from the batch before, which may be null.
static void bind_inputs(const GladGLContext *api, const trp_batch *batch, const trp_batch *before) {
    for (GLenum stream = 0; stream < TRP_STREAM_COUNT; stream++) {
        if (batch->streams[stream] != NULL && (before == NULL || before->streams[stream] != batch->streams[stream])) {
            api->ActiveTexture(GL_TEXTURE0 + stream);
            api->BindTexture(GL_TEXTURE_BUFFER, batch->streams[stream]->texture);
        }
    }
    for (GLenum slot = 0; slot < TRP_PAGE_SLOTS; slot++) {
        const trp_texture *page = page_in(batch, slot);
        if (page != NULL && (before == NULL || page_in(before, slot) != page)) {
            api->ActiveTexture(GL_TEXTURE0 + TRP_STREAM_COUNT + slot);
            api->BindTexture(GL_TEXTURE_2D, page->name);
        }
    }
}

static trp_result draw_batch(trp_gl_device *gl, const trp_batch *batch, const trp_batch *before, trp_size target,
                             bool bottom_up) {
    static const GLenum factors[TRP_EQUATION_COUNT][2] = {
        [TRP_EQUATION_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [TRP_EQUATION_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
        [TRP_EQUATION_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR},
    };
    const GladGLContext *api = &gl->gl;
    const trp_gl_program *program = NULL;
    TRP_TRY(trp_gl_find_program(gl, batch->features, &program));
    if (batch->label != NULL && api->KHR_debug) {
        api->DebugMessageInsert(GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_TYPE_MARKER, 0, GL_DEBUG_SEVERITY_NOTIFICATION,
                                -1, batch->label);
    }
    api->UseProgram(program->name);
    api->BlendFunc(factors[batch->equation][0], factors[batch->equation][1]);
    bind_inputs(api, batch, before);
    trp_gpu_constants constants = batch->constants;
    trp_rect scissor = batch->scissor;
    if (bottom_up) {
        scissor.y = target.height - scissor.y - scissor.height;
        constants.clip_scale.y *= -1;
        constants.clip_offset.y *= -1;
    }
    api->Scissor(scissor.x, scissor.y, scissor.width, scissor.height);
    GLuint words[sizeof constants / sizeof(GLuint)];
    memcpy(words, &constants, sizeof words);
    api->Uniform4uiv(program->constants, TRP_COUNT_OF(words) / 4, words);
    api->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)(constants.instance_quads * TRP_QUAD_INDICES), GL_UNSIGNED_SHORT,
                               NULL, (GLsizei)batch->instances);
    return TRP_OK;
}

// Off screen the top row is stored first, as on Vulkan, so that both round alike. A window shows its first row lowest.
static trp_result draw_pass(trp_gl_device *gl, const trp_pass *pass) {
    const GladGLContext *api = &gl->gl;
    const bool to_window = pass->destination == TRP_TO_SCREEN && gl->context.present != NULL;
    if (to_window) {
        api->BindFramebuffer(GL_FRAMEBUFFER, 0);
    } else {
        TRP_TRY(bind_target(gl, pass->size));
    }
    read_timers(gl);
    const bool timed = gl->has_timers && gl->timers_begun - gl->timers_read < TRP_GL_TIMERS;
    const GLuint *pair = gl->timestamps[gl->timers_begun % TRP_GL_TIMERS];
    if (timed) {
        api->QueryCounter(pair[0], GL_TIMESTAMP);
        // A tiling software device would stamp the start as it reaches its last tile.
        if (gl->device.info.software) {
            api->Flush();
        }
    }
    api->Viewport(0, 0, pass->size.width, pass->size.height);
    api->ClearColor(pass->clear[0], pass->clear[1], pass->clear[2], pass->clear[3]);
    api->Disable(GL_SCISSOR_TEST);
    api->Clear(GL_COLOR_BUFFER_BIT);
    api->Enable(GL_SCISSOR_TEST);
    for (size_t i = 0; i < pass->batch_count; i++) {
        TRP_TRY(draw_batch(gl, &pass->batches[i], i > 0 ? &pass->batches[i - 1] : NULL, pass->size, to_window));
    }
    if (timed) {
        api->QueryCounter(pair[1], GL_TIMESTAMP);
        gl->timers_begun++;
    }
    TRP_TRY(trp_gl_check(gl, "draw"));
    if (to_window) {
        gl->context.present(gl->context.handle, pass->vsync);
    } else {
        pace(gl);
    }
    return TRP_OK;
}

trp_result trp_gl_draw_pass(trp_device *device, const trp_pass *pass) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, draw_pass(gl, pass));
}

static trp_result read_target(trp_gl_device *gl, uint8_t *rgba, size_t stride) {
    gl->gl.PixelStorei(GL_PACK_ROW_LENGTH, (GLint)(stride / 4));
    gl->gl.ReadPixels(0, 0, gl->target_size.width, gl->target_size.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    read_timers(gl);
    return trp_gl_check(gl, "read pixels");
}

trp_result trp_gl_read(trp_device *device, uint8_t *rgba, size_t stride) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, read_target(gl, rgba, stride));
}

static trp_result finish(trp_gl_device *gl) {
    gl->gl.Finish();
    read_timers(gl);
    return trp_gl_check(gl, "finish");
}

trp_result trp_gl_finish(trp_device *device) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, finish(gl));
}

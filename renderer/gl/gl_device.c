// Opening and closing the OpenGL device, and binding its context.
#include "gl/gl_device.h"

#include <stdio.h>
#include <string.h>

enum { CONTEXT_LOST = 0x0507, MOST_ERROR_FLAGS = 8 };

trp_result trp_gl_enter(trp_gl_device *gl) {
    if (gl->depth++ == 0) {
        gl->bound = gl->context.bind(gl->context.handle);
    }
    return gl->bound ? TRP_OK : TRP_FAIL(TRP_ERROR_DEVICE_LOST, "cannot make the OpenGL context current");
}

trp_result trp_gl_leave(trp_gl_device *gl, trp_result result) {
    if (--gl->depth == 0 && gl->bound) {
        gl->context.unbind(gl->context.handle);
    }
    return result;
}

trp_result trp_gl_check(trp_gl_device *gl, const char *action) {
    const GLenum error = gl->gl.GetError();
    for (int i = 0; error != GL_NO_ERROR && i < MOST_ERROR_FLAGS && gl->gl.GetError() != GL_NO_ERROR; i++) {
    }
    if (error == CONTEXT_LOST || (gl->gl.ARB_robustness && gl->gl.GetGraphicsResetStatusARB() != GL_NO_ERROR)) {
        return TRP_FAIL(TRP_ERROR_DEVICE_LOST, "cannot %s: the OpenGL context was lost", action);
    }
    if (error == GL_OUT_OF_MEMORY) {
        return TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "cannot %s: the device is out of memory", action);
    }
    return error == GL_NO_ERROR ? TRP_OK : TRP_FAIL(TRP_ERROR_DEVICE, "cannot %s: OpenGL error 0x%04x", action, error);
}

static void enter(trp_device *device) {
    trp_gl_enter((trp_gl_device *)device);
}

static void leave(trp_device *device) {
    trp_gl_leave((trp_gl_device *)device, TRP_OK);
}

// The context is the device's alone, and takes every object with it.
static void destroy(trp_device *device) {
    trp_gl_device *gl = (trp_gl_device *)device;
    const trp_allocator allocator = gl->allocator;
    gl->context.destroy(gl->context.handle);
    trp_free(&allocator, gl->programs.items);
    trp_free(&allocator, gl);
}

static void GLAD_API_PTR report(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                const GLchar *message, const void *context) {
    (void)source;
    (void)id;
    (void)length;
    const trp_validation *validation = context;
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && type != GL_DEBUG_TYPE_PERFORMANCE) {
        validation->report(validation->context, message);
    }
}

static bool is_software(const char *name) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    bool found = false;
    for (size_t i = 0; i < TRP_COUNT_OF(names); i++) {
        found |= strstr(name, names[i]) != NULL;
    }
    return found;
}

static GLint integer(const trp_gl_device *gl, GLenum name) {
    GLint value = 0;
    gl->gl.GetIntegerv(name, &value);
    return value;
}

static void describe(trp_gl_device *gl) {
    trp_device *device = &gl->device;
    const char *name = (const char *)gl->gl.GetString(GL_RENDERER);
    snprintf(device->info.name, sizeof device->info.name, "%s", name != NULL ? name : "unknown");
    device->info.software = is_software(device->info.name);
    device->info.max_image_side = integer(gl, GL_MAX_TEXTURE_SIZE);
    device->indexes_pages = gl->gl.ARB_gpu_shader5 && strstr(device->info.name, "llvmpipe") != NULL;
    GLint viewport[2] = {0};
    gl->gl.GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    const GLint renderbuffer_side = integer(gl, GL_MAX_RENDERBUFFER_SIZE);
    device->max_target_side = TRP_MIN(TRP_MIN(viewport[0], viewport[1]), renderbuffer_side);
    device->max_buffer_texels = (uint32_t)integer(gl, GL_MAX_TEXTURE_BUFFER_SIZE);
    GLint timestamp_bits = 0;
    gl->gl.GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &timestamp_bits);
    gl->has_timers = timestamp_bits > 0;
}

static trp_result make_quad_indices(trp_gl_device *gl) {
    const size_t count = (size_t)TRP_INSTANCE_QUADS * TRP_QUAD_INDICES;
    uint16_t *indices = trp_allocate(&gl->allocator, count, sizeof *indices);
    if (indices == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_fill_quad_indices(indices);
    gl->gl.GenVertexArrays(1, &gl->vertex_array);
    gl->gl.BindVertexArray(gl->vertex_array);
    gl->gl.GenBuffers(1, &gl->indices);
    gl->gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->indices);
    gl->gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices, GL_STATIC_DRAW);
    trp_free(&gl->allocator, indices);
    return TRP_OK;
}

static trp_result set_up(trp_gl_device *gl) {
    GladGLContext *api = &gl->gl;
    if (gladLoadGLContextUserPtr(api, gl->context.find, gl->context.handle) < GLAD_MAKE_VERSION(3, 3)) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "the driver does not offer OpenGL 3.3");
    }
    if (gl->validation.report != NULL && api->KHR_debug) {
        api->Enable(GL_DEBUG_OUTPUT);
        api->Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        api->DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
        api->DebugMessageCallback(report, &gl->validation);
    }
    describe(gl);
    TRP_TRY(make_quad_indices(gl));
    api->GenQueries(TRP_GL_TIMERS * 2, &gl->timestamps[0][0]);
    api->GenFramebuffers(1, &gl->framebuffer);
    api->GenRenderbuffers(1, &gl->target);
    api->Disable(GL_DITHER);
    api->Enable(GL_BLEND);
    return trp_gl_check(gl, "set up");
}

trp_result trp_gl_open(const trp_gl_context *context, const trp_device_options *options, trp_device **device) {
    static const trp_device_ops ops = {
        .destroy = destroy,
        .enter = enter,
        .leave = leave,
        .create_texture = trp_gl_create_texture,
        .destroy_texture = trp_gl_destroy_texture,
        .write_texture = trp_gl_write_texture,
        .create_buffer = trp_gl_create_buffer,
        .destroy_buffer = trp_gl_destroy_buffer,
        .write_buffer = trp_gl_write_buffer,
        .draw = trp_gl_draw_pass,
        .read = trp_gl_read,
        .finish = trp_gl_finish,
    };
    trp_gl_device *gl = TRP_NEW(&options->allocator, trp_gl_device);
    if (gl == NULL) {
        context->destroy(context->handle);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    gl->device = (trp_device){
        .ops = &ops,
        .info = {.backend = TRP_BACKEND_GL, .index = options->has_index ? options->index : 0},
        .write_cost_bytes = 4096,
        .gpu_seconds = -1,
    };
    gl->allocator = options->allocator;
    gl->validation = options->validation;
    gl->context = *context;
    const trp_result result = TRP_GL_BOUND(gl, set_up(gl));
    if (result != TRP_OK) {
        destroy(&gl->device);
        return result == TRP_ERROR_DEVICE_LOST ? TRP_ERROR_NO_DEVICE : result;
    }
    *device = &gl->device;
    return TRP_OK;
}

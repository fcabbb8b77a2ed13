// Opening and closing the OpenGL device, and binding its context.
#include "gl/gl_device.h"

#include <stdio.h>
#include <string.h>

enum { CONTEXT_LOST = 0x0507, MOST_ERROR_FLAGS = 8 };

trp_result trp_gl_enter(trp_gl_device *gl) {
    if (gl->depth++ == 0) {
        gl->bound = gl->hosted || gl->context.bind(gl->context.host.context);
    }
    return gl->bound ? TRP_OK : TRP_FAIL(TRP_ERROR_DEVICE_LOST, "cannot make the OpenGL context current");
}

trp_result trp_gl_leave(trp_gl_device *gl, trp_result result) {
    if (--gl->depth == 0 && gl->bound) {
        trp_gl_flush_writes(gl);
        trp_gl_restore(&gl->state);
        if (!gl->hosted) {
            gl->context.unbind(gl->context.host.context);
        }
    }
    return result;
}

trp_result trp_gl_check(trp_gl_device *gl, const char *action) {
    if (gl->staging.corrupted) {
        return TRP_FAIL(TRP_ERROR_DEVICE_LOST, "cannot %s: the driver has lost a buffer's contents", action);
    }
    if (gl->hosted) {
        return TRP_OK;
    }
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

trp_result trp_gl_check_current(const trp_device *device) {
    const trp_gl_device *gl = (const trp_gl_device *)device;
    return !gl->state.restores || gl->gl.GetString(GL_VERSION) != NULL
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_ARGUMENT, "no context is current on this thread");
}

static void enter(trp_device *device) {
    trp_gl_enter((trp_gl_device *)device);
}

static void leave(trp_device *device) {
    trp_gl_leave((trp_gl_device *)device, TRP_OK);
}

static void delete_objects(trp_gl_device *gl) {
    const GladGLContext *api = &gl->gl;
    for (size_t i = 0; i < TRP_GL_TARGETS_IN_FLIGHT; i++) {
        api->DeleteSync(gl->frames.fences[i]);
        api->DeleteSync(gl->targets.fences[i]);
    }
    trp_gl_age_spares(gl, TRP_SPARE_FRAMES);
    api->DeleteQueries(TRP_GL_STAMPS, gl->timestamps);
    api->DeleteSamplers(1, &gl->sampler);
    api->DeleteVertexArrays(1, &gl->vertex_array);
    api->DeleteBuffers(1, &gl->indices);
    // A window's context outlives its device.
    if (gl->validation.report != NULL) {
        api->DebugMessageCallback(NULL, NULL);
    }
}

static void end_context(const trp_gl_context *context) {
    if (context->destroy != NULL) {
        context->destroy(context->host.context);
    }
}

static void destroy(trp_device *device) {
    trp_gl_device *gl = (trp_gl_device *)device;
    if (trp_gl_enter(gl) == TRP_OK && gl->state.api != NULL) {
        delete_objects(gl);
    }
    if (gl->capture != NULL) {
        trp_gl_destroy_texture(device, gl->capture);
    }
    trp_gl_forget_programs(gl, NULL);
    trp_gl_leave(gl, TRP_OK);
    end_context(&gl->context);
    const trp_allocator allocator = gl->allocator;
    trp_free(&allocator, gl->programs.items);
    trp_free(&allocator, gl->binaries.items);
    trp_free(&allocator, gl);
}

static void GLAD_API_PTR report(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                const GLchar *message, const void *context) {
    (void)source;
    (void)id;
    (void)length;
    const trp_gl_device *gl = context;
    // NVIDIA's driver remarks on samplers that are empty when a program is chosen, though none is by the time it draws.
    const bool advice = severity == GL_DEBUG_SEVERITY_NOTIFICATION || type == GL_DEBUG_TYPE_PERFORMANCE ||
                        (severity == GL_DEBUG_SEVERITY_LOW && type == GL_DEBUG_TYPE_OTHER);
    if (!advice && !gl->compiling_effect) {
        gl->validation.report(gl->validation.context, message);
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

static void describe(trp_gl_device *gl) {
    trp_device *device = &gl->device;
    const char *name = (const char *)gl->gl.GetString(GL_RENDERER);
    snprintf(device->info.name, sizeof device->info.name, "%s", name != NULL ? name : "unknown");
    device->info.software = is_software(device->info.name);
    device->info.max_image_side = trp_gl_integer(&gl->gl, GL_MAX_TEXTURE_SIZE);
    // llvmpipe runs every arm of a branch, so choosing among 16 pages would cost it 16 fetches; and it shades one
    // triangle at a time, so an index is uniform in practice, as it must be.
    gl->indexes_pages = gl->gl.ARB_gpu_shader5 && trp_is_llvmpipe(&device->info);
    GLint viewport[2] = {0};
    gl->gl.GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    device->max_target_side = TRP_MIN(TRP_MIN(viewport[0], viewport[1]), device->info.max_image_side);
    device->max_buffer_texels = (uint32_t)trp_gl_integer(&gl->gl, GL_MAX_TEXTURE_BUFFER_SIZE);
    device->write_cost_bytes = device->info.software ? 4096 : TRP_HARDWARE_WRITE_COST_BYTES;
    device->subpixel_bits = (uint32_t)trp_gl_integer(&gl->gl, GL_SUBPIXEL_BITS);
    device->rounding = trp_rounding_features(&device->info);
    GLint timestamp_bits = 0;
    gl->gl.GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &timestamp_bits);
    gl->timestamp_mask = timestamp_bits < 64 ? ((uint64_t)1 << timestamp_bits) - 1 : UINT64_MAX;
}

static trp_result make_quad_indices(trp_gl_device *gl) {
    const size_t count = (size_t)TRP_INSTANCE_QUADS * TRP_QUAD_INDICES;
    uint16_t *indices = trp_allocate(&gl->allocator, count, sizeof *indices);
    if (indices == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_fill_quad_indices(indices);
    gl->gl.GenVertexArrays(1, &gl->vertex_array);
    trp_gl_set(&gl->state, GL_VERTEX_ARRAY_BINDING, gl->vertex_array);
    gl->gl.GenBuffers(1, &gl->indices);
    gl->gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->indices);
    const trp_result result =
        trp_gl_store(gl, GL_ELEMENT_ARRAY_BUFFER, (trp_bytes){indices, count * sizeof *indices}, GL_STATIC_DRAW);
    trp_free(&gl->allocator, indices);
    return result;
}

// It reads only the first level, so the texture need not have others.
static void make_sampler(trp_gl_device *gl) {
    const GladGLContext *api = &gl->gl;
    api->GenSamplers(1, &gl->sampler);
    api->SamplerParameteri(gl->sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    api->SamplerParameteri(gl->sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    api->SamplerParameteri(gl->sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

// Returns whether programs are now linked on other threads. NVIDIA's driver starts none until it is told how many, so a
// host's own number is said again.
static bool start_compiler_threads(const trp_gl_device *gl) {
    const GladGLContext *api = &gl->gl;
    if (!api->KHR_parallel_shader_compile && !api->ARB_parallel_shader_compile) {
        return false;
    }
    const GLuint count = gl->hosted ? (GLuint)trp_gl_integer(api, GL_MAX_SHADER_COMPILER_THREADS_KHR) : UINT32_MAX;
    (api->KHR_parallel_shader_compile ? api->MaxShaderCompilerThreadsKHR : api->MaxShaderCompilerThreadsARB)(count);
    return count > 0;
}

static trp_variants choose_variants(const trp_gl_device *gl, trp_variants asked) {
    const trp_variants variants = trp_settle_variants(asked, gl->device.info.software, TRP_VARIANTS_BACKGROUND);
    return variants == TRP_VARIANTS_BACKGROUND && !start_compiler_threads(gl) ? TRP_VARIANTS_GENERAL : variants;
}

static trp_result set_up(trp_gl_device *gl, const trp_device_options *options) {
    const trp_validation validation = options->validation;
    GladGLContext *api = &gl->gl;
    const trp_gl_host *host = &gl->context.host;
    const int version = gladLoadGLContextUserPtr(api, host->find, host->context);
    if (version == 0) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "no OpenGL context is current, or its functions cannot be found");
    }
    if (version < GLAD_MAKE_VERSION(3, 3)) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "troupe needs OpenGL 3.3, but the context is %s",
                        (const char *)api->GetString(GL_VERSION));
    }
    trp_gl_state_init(&gl->state, api, gl->hosted && !host->skip_restoring);
    if (validation.report != NULL && api->KHR_debug && !gl->hosted) {
        gl->validation = validation;
        api->Enable(GL_DEBUG_OUTPUT);
        api->Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        api->DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
        api->DebugMessageCallback(report, gl);
    }
    describe(gl);
    gl->device.variants = choose_variants(gl, options->variants);
    TRP_TRY(make_quad_indices(gl));
    make_sampler(gl);
    api->GenQueries(TRP_GL_STAMPS, gl->timestamps);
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
        .create_target = trp_gl_create_target,
        .create_download = trp_gl_create_download,
        .destroy_download = trp_gl_destroy_download,
        .read_download = trp_gl_read_download,
        .create_shader = trp_gl_create_shader,
        .destroy_shader = trp_gl_destroy_shader,
        .compile = trp_gl_compile,
        .save_cache = trp_gl_save_cache,
        .load_cache = trp_gl_load_cache,
    };
    trp_gl_device *gl = TRP_NEW(&options->allocator, trp_gl_device);
    if (gl == NULL) {
        end_context(context);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    gl->device = (trp_device){
        .ops = &ops,
        .info = {.backend = TRP_BACKEND_GL, .index = options->has_index ? options->index : 0},
        .page_slots = TRP_PAGE_SLOTS,
        .most_writes = TRP_GL_MOST_COPIES,
    };
    gl->allocator = options->allocator;
    gl->context = *context;
    gl->hosted = context->bind == NULL;
    const trp_result result = TRP_GL_BOUND(gl, set_up(gl, options));
    if (result != TRP_OK) {
        destroy(&gl->device);
        return result == TRP_ERROR_DEVICE_LOST ? TRP_ERROR_NO_DEVICE : result;
    }
    *device = &gl->device;
    return TRP_OK;
}

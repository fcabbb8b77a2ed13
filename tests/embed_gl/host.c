#include "host.h"

#include "image/bitmap.h"
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local host_calls calls;

host_calls *host_calls_so_far(void) {
    return &calls;
}

static void get_integer(GLenum name, GLint *values) {
    calls.queries++;
    glGetIntegerv(name, values);
}

static void get_float(GLenum name, GLfloat *values) {
    calls.queries++;
    glGetFloatv(name, values);
}

static void get_booleans(GLenum name, GLuint index, GLboolean *values) {
    calls.queries++;
    glGetBooleani_v(name, index, values);
}

static GLboolean is_enabled(GLenum name) {
    calls.queries++;
    return glIsEnabled(name);
}

static GLenum framebuffer_status(GLenum binding) {
    calls.queries++;
    return glCheckFramebufferStatus(binding);
}

static void finish(void) {
    calls.waits++;
    glFinish();
}

static GLenum wait_for(GLsync fence, GLbitfield flags, GLuint64 nanoseconds) {
    calls.waits += nanoseconds > 0;
    return glClientWaitSync(fence, flags, nanoseconds);
}

static GLenum forbidden(void) {
    calls.forbidden++;
    return GL_NO_ERROR;
}

static const GLubyte *no_extension(GLenum name, GLuint index) {
    (void)name;
    (void)index;
    return (const GLubyte *)"GL_hidden";
}

static trp_gl_function find(void *context, const char *name) {
    static const struct {
        const char *start;
        trp_gl_function function;
    } watched[] = {
        {"glGetIntegerv", (trp_gl_function)get_integer},
        {"glGetFloatv", (trp_gl_function)get_float},
        {"glGetBooleani_v", (trp_gl_function)get_booleans},
        {"glCheckFramebufferStatus", (trp_gl_function)framebuffer_status},
        {"glFinish", finish},
        {"glClientWaitSync", (trp_gl_function)wait_for},
        {"glGetError", (trp_gl_function)forbidden},
        {"glGetGraphicsResetStatus", (trp_gl_function)forbidden},
        {"glDebugMessage", (trp_gl_function)forbidden},
    };
    for (size_t i = 0; i < COUNT_OF(watched); i++) {
        if (strncmp(name, watched[i].start, strlen(watched[i].start)) == 0) {
            return watched[i].function;
        }
    }
    if (strcmp(name, "glIsEnabled") == 0) {
        return (trp_gl_function)is_enabled;
    }
    const host *on = context;
    return on->options.bare && strcmp(name, "glGetStringi") == 0 ? (trp_gl_function)no_extension
                                                                 : eglGetProcAddress(name);
}

static void report(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const GLchar *message,
                   const void *context) {
    (void)id;
    (void)severity;
    (void)length;
    if (source == GL_DEBUG_SOURCE_API && type == GL_DEBUG_TYPE_ERROR) {
        print_error("OpenGL: %s\n", message);
        (*(host *const *)context)->errors++;
    }
}

void host_make_current(const host *on) {
    eglMakeCurrent(on->display, EGL_NO_SURFACE, EGL_NO_SURFACE, on->context);
}

void host_resize(host *on, trp_size size) {
    static const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_STENCIL_ATTACHMENT};
    const GLenum formats[] = {on->options.format != 0 ? on->options.format : GL_RGBA8, GL_RGBA8, GL_DEPTH24_STENCIL8};
    on->size = size;
    glBindFramebuffer(GL_FRAMEBUFFER, on->framebuffer);
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, on->attachments[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, on->options.samples, formats[i], size.width, size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, points[i], GL_RENDERBUFFER, on->attachments[i]);
    }
    glDrawBuffers(2, points);
}

bool host_open(host *on, host_options options) {
    on->options = options;
    on->description = (trp_gl_host){find, on, options.skip_restoring};
    on->self = on;
    on->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    const EGLint profile =
        options.compatibility ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
    const EGLint attributes[][2] = {{EGL_CONTEXT_MAJOR_VERSION, 3},
                                    {EGL_CONTEXT_MINOR_VERSION, 3},
                                    {EGL_CONTEXT_OPENGL_PROFILE_MASK, profile},
                                    {EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE},
                                    {EGL_NONE, 0}};
    if (!eglInitialize(on->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    on->context = eglCreateContext(on->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes[0]);
    if (on->context == EGL_NO_CONTEXT) {
        return false;
    }
    host_make_current(on);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(report, &on->self);
    glGenFramebuffers(1, &on->framebuffer);
    glGenRenderbuffers(COUNT_OF(on->attachments), on->attachments);
    host_resize(on, (trp_size){HOST_SIDE, HOST_SIDE});
    return true;
}

void host_close(host *on) {
    trp_picture_destroy(&on->stage.picture);
    eglMakeCurrent(on->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(on->display, on->context);
}

trp_renderer_desc host_renderer_desc(host *on) {
    trp_renderer_desc desc = stage_renderer_desc(TRP_BACKEND_AUTO);
    desc.size = (trp_size){HOST_SIDE, HOST_SIDE};
    desc.cache.page_side = 256;
    desc.allocator = meter_allocator(&on->memory);
    return desc;
}

void host_start(host *on) {
    const trp_renderer_desc desc = host_renderer_desc(on);
    on->stage.backend = TRP_BACKEND_GL;
    assert_ok(trp_gl_create_renderer(&on->description, &desc, &on->stage.renderer));
    assert_ok(trp_scene_create(on->stage.renderer, NULL, &on->stage.scene));
}

void host_stop(host *on) {
    trp_picture_destroy(&on->stage.picture);
    trp_renderer_destroy(on->stage.renderer);
    on->stage = (stage){0};
}

int host_set_up(void **state) {
    static host current;
    const host_options *options = *state;
    current = (host){0};
    calls = (host_calls){0};
    assert_true(host_open(&current, options != NULL ? *options : (host_options){0}));
    host_start(&current);
    *state = &current;
    return 0;
}

int host_tear_down(void **state) {
    host *on = *state;
    host_stop(on);
    host_close(on);
    assert_int_equal(on->errors, 0);
    assert_int_equal(calls.forbidden, 0);
    assert_int_equal(on->memory.blocks, 0);
    return 0;
}

void host_fill(const host *on, trp_rect rect, trp_rgba color) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(rect.x, on->size.height - rect.y - rect.height, rect.width, rect.height);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

void host_clear(const host *on, trp_rgba color) {
    host_fill(on, (trp_rect){0, 0, on->size.width, on->size.height}, color);
}

const trp_picture *host_read(host *on, GLuint attachment, bool top_first) {
    const trp_size size = on->size;
    GLuint framebuffer = 0;
    GLuint resolved = 0;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &resolved);
    glBindRenderbuffer(GL_RENDERBUFFER, resolved);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, resolved);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, on->framebuffer);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + attachment);
    glDisable(GL_SCISSOR_TEST);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);

    trp_picture *picture = &on->stage.picture;
    trp_picture_destroy(picture);
    const size_t stride = (size_t)size.width * 4;
    *picture = (trp_picture){size.width, size.height, calloc((size_t)size.height, stride)};
    for (int32_t y = 0; y < size.height; y++) {
        glReadPixels(0, top_first ? y : size.height - 1 - y, size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     picture->rgba + (size_t)y * stride);
    }
    trp_unpremultiply(picture->rgba, (size_t)size.width * (size_t)size.height);
    glBindFramebuffer(GL_FRAMEBUFFER, on->framebuffer);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &resolved);
    return picture;
}

const trp_picture *host_frame(host *on) {
    host_clear(on, BLACK);
    assert_ok(trp_gl_draw(on->stage.renderer, NULL, &(trp_view){.scene = on->stage.scene}, 1));
    return host_read(on, 0, false);
}

size_t host_count_objects(void) {
    GLboolean (*const kinds[])(GLuint) = {glIsTexture, glIsBuffer, glIsFramebuffer, glIsRenderbuffer, glIsSampler,
                                          glIsProgram, glIsShader, glIsQuery,       glIsVertexArray};
    size_t count = 0;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        for (GLuint name = 1; name < 1000; name++) {
            count += kinds[kind](name);
        }
    }
    return count;
}

// With TROUPE_TEST_LEAST_LIMITS set, every OpenGL device that a test opens offers only what 3.3 guarantees, and going
// past that ends the program. The linker puts this file in front of trp_gl_open().
#include "gl/gl_backend.h"
#include "support/check.h"

#include <GL/glcorearb.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 1024, BUFFER_TEXELS = 65536, UNITS = 48, TIMESTAMP_BITS = 30 };

typedef enum hook {
    GET_INTEGER,
    GET_STRING,
    GET_QUERY,
    GET_TIME,
    TEX_IMAGE,
    TEX_BUFFER,
    VIEWPORT,
    ACTIVE_TEXTURE,
    GET_BUFFER,
    HOOKS,
} hook;

static _Atomic(trp_gl_function) real[HOOKS];
static _Thread_local trp_gl_function (*real_find)(void *context, const char *name);

static void require(bool within, const char *limit) {
    if (!within) {
        print_error("past the least %s\n", limit);
        abort();
    }
}

static void get_integer(GLenum name, GLint *values) {
    ((PFNGLGETINTEGERVPROC)real[GET_INTEGER])(name, values);
    if (name == GL_MAX_TEXTURE_SIZE || name == GL_MAX_RENDERBUFFER_SIZE) {
        values[0] = SIDE;
    } else if (name == GL_MAX_VIEWPORT_DIMS) {
        values[0] = values[1] = SIDE;
    } else if (name == GL_MAX_TEXTURE_BUFFER_SIZE) {
        values[0] = BUFFER_TEXELS;
    } else if (name == GL_SUBPIXEL_BITS) {
        values[0] = 4;
    }
}

// Debug output stays, since the tests validate with it.
static const GLubyte *get_string(GLenum name, GLuint index) {
    const GLubyte *text = ((PFNGLGETSTRINGIPROC)real[GET_STRING])(name, index);
    return strcmp((const char *)text, "GL_KHR_debug") == 0 ? text : (const GLubyte *)"GL_hidden";
}

static void get_query(GLenum target, GLenum name, GLint *value) {
    ((PFNGLGETQUERYIVPROC)real[GET_QUERY])(target, name, value);
    *value = name == GL_QUERY_COUNTER_BITS ? TIMESTAMP_BITS : *value;
}

static void get_time(GLuint query, GLenum name, GLuint64 *value) {
    ((PFNGLGETQUERYOBJECTUI64VPROC)real[GET_TIME])(query, name, value);
    *value %= (GLuint64)1 << TIMESTAMP_BITS;
}

static void tex_image(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height, GLint border,
                      GLenum format, GLenum type, const void *pixels) {
    require(width <= SIDE >> level && height <= SIDE >> level, "GL_MAX_TEXTURE_SIZE");
    ((PFNGLTEXIMAGE2DPROC)real[TEX_IMAGE])(target, level, internal, width, height, border, format, type, pixels);
}

static void tex_buffer(GLenum target, GLenum format, GLuint buffer) {
    GLint bound = 0;
    get_integer(GL_COPY_WRITE_BUFFER, &bound);
    require((GLuint)bound == buffer, "that this file can measure: the buffer is not bound for writing");
    GLint64 bytes = 0;
    ((PFNGLGETBUFFERPARAMETERI64VPROC)real[GET_BUFFER])(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &bytes);
    const GLint64 texel = format == GL_R32UI ? 4 : format == GL_RG32UI ? 8 : 16;
    require(bytes / texel <= BUFFER_TEXELS, "GL_MAX_TEXTURE_BUFFER_SIZE");
    ((PFNGLTEXBUFFERPROC)real[TEX_BUFFER])(target, format, buffer);
}

static void viewport(GLint x, GLint y, GLsizei width, GLsizei height) {
    require(width <= SIDE && height <= SIDE, "GL_MAX_VIEWPORT_DIMS");
    ((PFNGLVIEWPORTPROC)real[VIEWPORT])(x, y, width, height);
}

static void active_texture(GLenum unit) {
    require(unit - GL_TEXTURE0 < UNITS, "GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS");
    ((PFNGLACTIVETEXTUREPROC)real[ACTIVE_TEXTURE])(unit);
}

static trp_gl_function find(void *context, const char *name) {
    static const struct {
        const char *name;
        trp_gl_function in_front;
    } hooks[HOOKS] = {
        [GET_INTEGER] = {"glGetIntegerv", (trp_gl_function)get_integer},
        [GET_STRING] = {"glGetStringi", (trp_gl_function)get_string},
        [GET_QUERY] = {"glGetQueryiv", (trp_gl_function)get_query},
        [GET_TIME] = {"glGetQueryObjectui64v", (trp_gl_function)get_time},
        [TEX_IMAGE] = {"glTexImage2D", (trp_gl_function)tex_image},
        [TEX_BUFFER] = {"glTexBuffer", (trp_gl_function)tex_buffer},
        [VIEWPORT] = {"glViewport", (trp_gl_function)viewport},
        [ACTIVE_TEXTURE] = {"glActiveTexture", (trp_gl_function)active_texture},
        [GET_BUFFER] = {"glGetBufferParameteri64v", NULL},
    };
    const trp_gl_function found = real_find(context, name);
    for (size_t i = 0; i < HOOKS && found != NULL; i++) {
        if (strcmp(name, hooks[i].name) == 0) {
            real[i] = found;
            return hooks[i].in_front != NULL ? hooks[i].in_front : found;
        }
    }
    return found;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
trp_result __real_trp_gl_open(const trp_gl_context *context, const trp_device_options *options, trp_device **device);
trp_result __wrap_trp_gl_open(const trp_gl_context *context, const trp_device_options *options, trp_device **device);

trp_result __wrap_trp_gl_open(const trp_gl_context *context, const trp_device_options *options, trp_device **device) {
    trp_gl_context used = *context;
    if (getenv("TROUPE_TEST_LEAST_LIMITS") != NULL) {
        real_find = context->host.find;
        used.host.find = find;
    }
    return __real_trp_gl_open(&used, options, device);
}
// NOLINTEND(bugprone-reserved-identifier)

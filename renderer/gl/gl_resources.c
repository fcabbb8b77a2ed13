// Pages and streams in OpenGL. The driver keeps writes in order with draws, and defers deleting what is in use.
#include "gl/gl_device.h"

#include "base/rect.h"
static void bind_page(trp_gl_device *gl, GLuint name) {
    trp_gl_bind_texture(&gl->state, 0, GL_TEXTURE_BINDING_2D, name);
}

static trp_size size_of_bound(const GladGLContext *api, GLint level) {
    trp_size size = {0};
    api->GetTexLevelParameteriv(GL_TEXTURE_2D, level, GL_TEXTURE_WIDTH, &size.width);
    api->GetTexLevelParameteriv(GL_TEXTURE_2D, level, GL_TEXTURE_HEIGHT, &size.height);
    return size;
}

static trp_result make_texture(trp_gl_device *gl, trp_size size, uint32_t levels, trp_texture *texture) {
    const GladGLContext *api = &gl->gl;
    api->GenTextures(1, &texture->name);
    bind_page(gl, texture->name);
    trp_gl_prepare_upload(&gl->state, 0);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, (GLint)levels - 1);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    for (GLint level = 0; level < (GLint)levels; level++) {
        api->TexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, size.width >> level, size.height >> level, 0, GL_RGBA,
                        GL_UNSIGNED_BYTE, NULL);
    }
    TRP_TRY(trp_gl_check(gl, "create a page"));
    // A host's error flags are not ours to read, but storage that was refused has no size.
    return size_of_bound(api, 0).width == size.width
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "cannot create a page: the device is out of memory");
}

trp_result trp_gl_create_texture(trp_device *device, trp_size size, uint32_t levels, trp_texture **texture) {
    trp_gl_device *gl = (trp_gl_device *)device;
    trp_texture *made = TRP_NEW(&gl->allocator, trp_texture);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_result result = TRP_GL_BOUND(gl, make_texture(gl, size, levels, made));
    if (result != TRP_OK) {
        trp_gl_destroy_texture(device, made);
        return result;
    }
    *texture = made;
    return TRP_OK;
}

static trp_result check_wrapped(trp_gl_device *gl, const trp_gl_texture *given) {
    const GladGLContext *api = &gl->gl;
    const bool exists = api->IsTexture(given->name);
    if (exists) {
        bind_page(gl, given->name);
    }
    if (!exists || (GLuint)trp_gl_integer(api, GL_TEXTURE_BINDING_2D) != given->name) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the context has no GL_TEXTURE_2D named %u", given->name);
    }
    GLint first_level = 0;
    api->GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, &first_level);
    const trp_size size = size_of_bound(api, first_level);
    if (!trp_same_size(size, given->desc.size)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "texture %u is %d x %d, not %d x %d", given->name, size.width, size.height,
                        given->desc.size.width, given->desc.size.height);
    }
    return TRP_OK;
}

trp_result trp_gl_wrap(trp_device *device, const trp_gl_texture *given, trp_texture **texture) {
    trp_gl_device *gl = (trp_gl_device *)device;
    TRP_TRY(TRP_GL_BOUND(gl, check_wrapped(gl, given)));
    *texture = TRP_NEW(&gl->allocator, trp_texture);
    if (*texture == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    **texture = (trp_texture){.name = given->name, .wrapped = true};
    return TRP_OK;
}

void trp_gl_destroy_texture(trp_device *device, trp_texture *texture) {
    trp_gl_device *gl = (trp_gl_device *)device;
    if (trp_gl_enter(gl) == TRP_OK && !texture->wrapped) {
        gl->gl.DeleteFramebuffers(1, &texture->framebuffer);
        gl->gl.DeleteTextures(1, &texture->name);
    }
    trp_gl_leave(gl, TRP_OK);
    trp_free(&gl->allocator, texture);
}

static trp_result put_pixels(trp_gl_device *gl, GLuint name, GLint level, trp_point corner, const trp_pixels *pixels) {
    bind_page(gl, name);
    trp_gl_prepare_upload(&gl->state, (GLuint)(pixels->stride / 4));
    gl->gl.TexSubImage2D(GL_TEXTURE_2D, level, corner.x, corner.y, pixels->width, pixels->height, GL_RGBA,
                         GL_UNSIGNED_BYTE, pixels->rgba);
    return trp_gl_check(gl, "upload pixels");
}

trp_result trp_gl_write_texture(trp_device *device, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, put_pixels(gl, texture->name, (GLint)level, corner, pixels));
}

trp_result trp_gl_store(trp_gl_device *gl, GLenum binding, trp_bytes bytes, GLenum usage) {
    gl->gl.BufferData(binding, (GLsizeiptr)bytes.size, bytes.data, usage);
    TRP_TRY(trp_gl_check(gl, "create a buffer"));
    GLint64 size = 0;
    gl->gl.GetBufferParameteri64v(binding, GL_BUFFER_SIZE, &size);
    return (size_t)size == bytes.size
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "cannot create a buffer: the device is out of memory");
}

static trp_result make_buffer(trp_gl_device *gl, trp_stream stream, size_t bytes, trp_buffer *buffer) {
    static const GLenum formats[] = {[1] = GL_R32UI, [2] = GL_RG32UI, [4] = GL_RGBA32UI};
    const GladGLContext *api = &gl->gl;
    api->GenBuffers(1, &buffer->name);
    trp_gl_set(&gl->state, GL_COPY_WRITE_BUFFER, buffer->name);
    TRP_TRY(trp_gl_store(gl, GL_COPY_WRITE_BUFFER, (trp_bytes){NULL, bytes}, GL_DYNAMIC_COPY));
    api->GenTextures(1, &buffer->texture);
    trp_gl_bind_texture(&gl->state, TRP_GL_STREAM_UNIT + stream, GL_TEXTURE_BINDING_BUFFER, buffer->texture);
    api->TexBuffer(GL_TEXTURE_BUFFER, formats[trp_stream_texel_bytes(stream) / 4], buffer->name);
    return trp_gl_check(gl, "create a buffer");
}

trp_result trp_gl_create_buffer(trp_device *device, trp_stream stream, size_t bytes, trp_buffer **buffer) {
    trp_gl_device *gl = (trp_gl_device *)device;
    trp_buffer *made = TRP_NEW(&gl->allocator, trp_buffer);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    gl->buffer_count++;
    const trp_result result = TRP_GL_BOUND(gl, make_buffer(gl, stream, bytes, made));
    if (result != TRP_OK) {
        trp_gl_destroy_buffer(device, made);
        return result;
    }
    *buffer = made;
    return TRP_OK;
}

void trp_gl_destroy_buffer(trp_device *device, trp_buffer *buffer) {
    trp_gl_device *gl = (trp_gl_device *)device;
    if (trp_gl_enter(gl) == TRP_OK) {
        trp_gl_flush_writes(gl);
        gl->gl.DeleteTextures(1, &buffer->texture);
        gl->gl.DeleteBuffers(1, &buffer->name);
    }
    if (--gl->buffer_count == 0 && gl->bound) {
        trp_gl_drop_staging(gl);
    }
    trp_gl_leave(gl, TRP_OK);
    trp_free(&gl->allocator, buffer);
}

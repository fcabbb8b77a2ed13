// Pages and streams in OpenGL. The driver keeps writes in order with draws, and defers deleting what is in use.
#include "gl/gl_device.h"

static trp_result make_texture(trp_gl_device *gl, trp_size size, uint32_t levels, trp_texture *texture) {
    const GladGLContext *api = &gl->gl;
    api->GenTextures(1, &texture->name);
    api->BindTexture(GL_TEXTURE_2D, texture->name);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, (GLint)levels - 1);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    for (GLint level = 0; level < (GLint)levels; level++) {
        api->TexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, size.width >> level, size.height >> level, 0, GL_RGBA,
                        GL_UNSIGNED_BYTE, NULL);
    }
    return trp_gl_check(gl, "create a page");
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

void trp_gl_destroy_texture(trp_device *device, trp_texture *texture) {
    trp_gl_device *gl = (trp_gl_device *)device;
    if (trp_gl_enter(gl) == TRP_OK) {
        gl->gl.DeleteTextures(1, &texture->name);
    }
    trp_gl_leave(gl, TRP_OK);
    trp_free(&gl->allocator, texture);
}

static trp_result put_pixels(trp_gl_device *gl, GLuint name, GLint level, trp_point corner, const trp_pixels *pixels) {
    gl->gl.BindTexture(GL_TEXTURE_2D, name);
    gl->gl.PixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)(pixels->stride / 4));
    gl->gl.TexSubImage2D(GL_TEXTURE_2D, level, corner.x, corner.y, pixels->width, pixels->height, GL_RGBA,
                         GL_UNSIGNED_BYTE, pixels->rgba);
    return trp_gl_check(gl, "upload pixels");
}

trp_result trp_gl_write_texture(trp_device *device, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, put_pixels(gl, texture->name, (GLint)level, corner, pixels));
}

static trp_result make_buffer(trp_gl_device *gl, trp_stream stream, trp_buffer *buffer) {
    static const GLenum formats[] = {[1] = GL_R32UI, [2] = GL_RG32UI, [4] = GL_RGBA32UI};
    const GladGLContext *api = &gl->gl;
    api->GenBuffers(1, &buffer->name);
    api->BindBuffer(GL_TEXTURE_BUFFER, buffer->name);
    api->BufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)buffer->bytes, NULL, GL_DYNAMIC_DRAW);
    api->GenTextures(1, &buffer->texture);
    api->BindTexture(GL_TEXTURE_BUFFER, buffer->texture);
    api->TexBuffer(GL_TEXTURE_BUFFER, formats[trp_stream_texel_bytes(stream) / 4], buffer->name);
    return trp_gl_check(gl, "create a buffer");
}

trp_result trp_gl_create_buffer(trp_device *device, trp_stream stream, size_t bytes, trp_buffer **buffer) {
    trp_gl_device *gl = (trp_gl_device *)device;
    trp_buffer *made = TRP_NEW(&gl->allocator, trp_buffer);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->bytes = bytes;
    const trp_result result = TRP_GL_BOUND(gl, make_buffer(gl, stream, made));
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
        gl->gl.DeleteTextures(1, &buffer->texture);
        gl->gl.DeleteBuffers(1, &buffer->name);
    }
    trp_gl_leave(gl, TRP_OK);
    trp_free(&gl->allocator, buffer);
}

// Errors are left for the draw to find: asking after each of many small writes would stall a threaded driver.
static trp_result put_bytes(const trp_gl_device *gl, const trp_buffer *buffer, size_t offset, trp_bytes bytes) {
    gl->gl.BindBuffer(GL_TEXTURE_BUFFER, buffer->name);
    gl->gl.BufferSubData(GL_TEXTURE_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes.size, bytes.data);
    return TRP_OK;
}

trp_result trp_gl_write_buffer(trp_device *device, trp_buffer *buffer, size_t offset, trp_bytes bytes) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, put_bytes(gl, buffer, offset, bytes));
}

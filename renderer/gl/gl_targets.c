// Textures that are drawn into, and reading them back. Their top row is stored first, as on Vulkan, so that both
// round alike.
#include "gl/gl_device.h"

#include "base/rect.h"
#include <string.h>

struct trp_download {
    GLuint buffer;
    GLsync fence;
    size_t bytes; ///< 0 until the buffer has its storage.
};

GLuint trp_gl_swap_framebuffer(trp_gl_device *gl, GLuint framebuffer) {
    const GLint before = gl->hosted ? trp_gl_integer(&gl->gl, GL_DRAW_FRAMEBUFFER_BINDING) : 0;
    gl->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    return (GLuint)before;
}

void trp_gl_clear(trp_gl_device *gl, const float color[4]) {
    trp_gl_prepare_output(&gl->state);
    trp_gl_switch(&gl->state, GL_SCISSOR_TEST, false);
    gl->gl.ClearBufferfv(GL_COLOR, 0, color);
}

static trp_result make_framebuffer(trp_gl_device *gl, trp_texture *texture, trp_size size) {
    const GladGLContext *api = &gl->gl;
    api->GenFramebuffers(1, &texture->framebuffer);
    const GLuint before = trp_gl_swap_framebuffer(gl, texture->framebuffer);
    api->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name, 0);
    const bool complete = api->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (complete) {
        trp_gl_clear(gl, (const float[4]){0});
    }
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, before);
    TRP_TRY(trp_gl_check(gl, "create a target"));
    return complete
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_DEVICE, "the driver cannot draw to a target of %d x %d", size.width, size.height);
}

trp_result trp_gl_create_target(trp_device *device, trp_size size, trp_texture **texture) {
    trp_gl_device *gl = (trp_gl_device *)device;
    trp_texture *made = NULL;
    TRP_TRY(trp_gl_create_texture(device, size, 1, &made));
    const trp_result result = TRP_GL_BOUND(gl, make_framebuffer(gl, made, size));
    if (result != TRP_OK) {
        trp_gl_destroy_texture(device, made);
        return result;
    }
    *texture = made;
    return TRP_OK;
}

trp_result trp_gl_size_capture(trp_gl_device *gl, trp_size size) {
    if (gl->capture != NULL) {
        if (trp_same_size(size, gl->capture_size)) {
            return TRP_OK;
        }
        trp_gl_destroy_texture(&gl->device, gl->capture);
        gl->capture = NULL;
    }
    gl->capture_size = size;
    return trp_gl_create_target(&gl->device, size, &gl->capture);
}

// Where the pixels go has been prepared.
static void read_pixels(trp_gl_device *gl, const trp_texture *target, trp_size size, uint8_t *rgba) {
    trp_gl_set(&gl->state, GL_READ_FRAMEBUFFER_BINDING, target->framebuffer);
    // llvmpipe 22 may not wait for a pass into a texture that has also been sampled, unless it is bound for drawing.
    const GLuint before = trp_gl_swap_framebuffer(gl, target->framebuffer);
    gl->gl.ReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    gl->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, before);
}

static trp_result read_capture(trp_gl_device *gl, uint8_t *rgba, size_t stride) {
    trp_gl_prepare_download(&gl->state, (GLuint)(stride / 4), 0);
    read_pixels(gl, gl->capture, gl->capture_size, rgba);
    trp_gl_read_timers(gl);
    return trp_gl_check(gl, "read pixels");
}

trp_result trp_gl_read(trp_device *device, uint8_t *rgba, size_t stride) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, read_capture(gl, rgba, stride));
}

void trp_gl_age_spares(trp_gl_device *gl, uint32_t passes) {
    for (trp_gl_spare *spare = gl->spares; spare < gl->spares + TRP_SPARE_DOWNLOADS; spare++) {
        spare->idle_passes += passes;
        if (spare->name != 0 && spare->idle_passes >= TRP_SPARE_FRAMES) {
            gl->gl.DeleteBuffers(1, &spare->name);
            *spare = (trp_gl_spare){0};
        }
    }
}

// It takes an empty place, or else that of the spare that has been idle longest.
static void keep_spare(trp_gl_device *gl, const trp_download *download) {
    trp_gl_spare *place = gl->spares;
    for (trp_gl_spare *spare = gl->spares; spare < gl->spares + TRP_SPARE_DOWNLOADS && place->name != 0; spare++) {
        place = spare->name == 0 || spare->idle_passes > place->idle_passes ? spare : place;
    }
    gl->gl.DeleteBuffers(1, &place->name);
    *place = (trp_gl_spare){download->buffer, download->bytes};
}

// Leaves the buffer bound for the pixels.
static trp_result find_buffer(trp_gl_device *gl, size_t bytes, trp_download *download) {
    for (trp_gl_spare *spare = gl->spares; spare < gl->spares + TRP_SPARE_DOWNLOADS; spare++) {
        if (spare->bytes == bytes) {
            *download = (trp_download){.buffer = spare->name, .bytes = bytes};
            *spare = (trp_gl_spare){0};
            trp_gl_prepare_download(&gl->state, 0, download->buffer);
            return TRP_OK;
        }
    }
    gl->gl.GenBuffers(1, &download->buffer);
    trp_gl_prepare_download(&gl->state, 0, download->buffer);
    TRP_TRY(trp_gl_store(gl, GL_PIXEL_PACK_BUFFER, (trp_bytes){NULL, bytes}, GL_STREAM_READ));
    download->bytes = bytes;
    return TRP_OK;
}

static trp_result start_download(trp_gl_device *gl, const trp_texture *target, trp_size size, trp_download *download) {
    const GladGLContext *api = &gl->gl;
    TRP_TRY(find_buffer(gl, (size_t)size.width * (size_t)size.height * 4, download));
    read_pixels(gl, target, size, NULL);
    // Left bound, it would take the pixels of a host that has opted out of restoring.
    trp_gl_set(&gl->state, GL_PIXEL_PACK_BUFFER_BINDING, 0);
    download->fence = api->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    return trp_gl_check(gl, "read pixels");
}

trp_result trp_gl_create_download(trp_device *device, trp_texture *target, trp_size size, trp_download **download) {
    trp_gl_device *gl = (trp_gl_device *)device;
    trp_download *made = TRP_NEW(&gl->allocator, trp_download);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_result result = TRP_GL_BOUND(gl, start_download(gl, target, size, made));
    if (result != TRP_OK) {
        trp_gl_destroy_download(device, made);
        return result;
    }
    *download = made;
    return TRP_OK;
}

void trp_gl_destroy_download(trp_device *device, trp_download *download) {
    trp_gl_device *gl = (trp_gl_device *)device;
    if (trp_gl_enter(gl) == TRP_OK) {
        gl->gl.DeleteSync(download->fence);
        download->bytes > 0 ? keep_spare(gl, download) : gl->gl.DeleteBuffers(1, &download->buffer);
    }
    trp_gl_leave(gl, TRP_OK);
    trp_free(&gl->allocator, download);
}

static trp_result finish_download(trp_gl_device *gl, const trp_download *download, double seconds, uint8_t *rgba) {
    const GladGLContext *api = &gl->gl;
    // Some drivers add the timeout to a signed clock, so the longest wait is some thirty years.
    const GLuint64 nanoseconds = seconds > 0 ? (GLuint64)(TRP_MIN(seconds, 1e9) * 1e9) : 0;
    if (api->ClientWaitSync(download->fence, GL_SYNC_FLUSH_COMMANDS_BIT, nanoseconds) == GL_TIMEOUT_EXPIRED) {
        return TRP_FAIL(TRP_ERROR_TIMEOUT, "the pixels have not arrived");
    }
    trp_gl_set(&gl->state, GL_COPY_WRITE_BUFFER, download->buffer);
    const void *mapped = api->MapBufferRange(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)download->bytes, GL_MAP_READ_BIT);
    if (mapped != NULL) {
        memcpy(rgba, mapped, download->bytes);
    }
    const bool intact = mapped != NULL && api->UnmapBuffer(GL_COPY_WRITE_BUFFER);
    TRP_TRY(trp_gl_check(gl, "read pixels"));
    return intact ? TRP_OK : TRP_FAIL(TRP_ERROR_DEVICE, "cannot read pixels: the driver has lost them");
}

trp_result trp_gl_read_download(trp_device *device, trp_download *download, double seconds, uint8_t *rgba) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, finish_download(gl, download, seconds, rgba));
}

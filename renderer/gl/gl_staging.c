// Writes to streams. One into a buffer that a pass still reads makes a driver wait, or copy the buffer. So the bytes go
// to a ring of chunks that no pass reads, and the device copies them on in its own time.
#include "gl/gl_device.h"

#include <string.h>

enum { CHUNK_BYTES = 1 << 20 };

static void bind_last_chunk(trp_gl_device *gl) {
    trp_gl_set(&gl->state, GL_COPY_READ_BUFFER, gl->staging.chunks[gl->staging.chunk_count - 1].name);
}

void trp_gl_flush_writes(trp_gl_device *gl) {
    trp_gl_staging *staging = &gl->staging;
    if (staging->copy_count == 0) {
        return;
    }
    bind_last_chunk(gl);
    gl->gl.FlushMappedBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)(staging->used - staging->copies[0].from));
    staging->corrupted |= !gl->gl.UnmapBuffer(GL_COPY_READ_BUFFER);
    for (size_t i = 0; i < staging->copy_count; i++) {
        const trp_gl_copy *copy = &staging->copies[i];
        if (i == 0 || copy->target != copy[-1].target) {
            trp_gl_set(&gl->state, GL_COPY_WRITE_BUFFER, copy->target);
        }
        gl->gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)copy->from, (GLintptr)copy->to,
                                 (GLsizeiptr)copy->bytes);
    }
    staging->copy_count = 0;
}

// Makes the oldest chunk the last, if the device is done with it, or will be and the ring cannot grow.
static bool reuse_chunk(trp_gl_device *gl) {
    trp_gl_staging *staging = &gl->staging;
    const trp_gl_chunk oldest = staging->chunks[0];
    const GLuint64 patience = staging->chunk_count == TRP_GL_MOST_CHUNKS ? GL_TIMEOUT_IGNORED : 0;
    if (staging->chunk_count == 0 ||
        (gl->gl.ClientWaitSync(oldest.fence, GL_SYNC_FLUSH_COMMANDS_BIT, patience) == GL_TIMEOUT_EXPIRED &&
         patience == 0)) {
        return false;
    }
    gl->gl.DeleteSync(oldest.fence);
    memmove(staging->chunks, staging->chunks + 1, (staging->chunk_count - 1) * sizeof oldest);
    staging->chunks[staging->chunk_count - 1] = (trp_gl_chunk){oldest.name};
    return true;
}

static trp_result add_chunk(trp_gl_device *gl) {
    trp_gl_chunk made = {0};
    gl->gl.GenBuffers(1, &made.name);
    trp_gl_set(&gl->state, GL_COPY_READ_BUFFER, made.name);
    const trp_result result = trp_gl_store(gl, GL_COPY_READ_BUFFER, (trp_bytes){NULL, CHUNK_BYTES}, GL_STREAM_DRAW);
    if (result != TRP_OK) {
        gl->gl.DeleteBuffers(1, &made.name);
        return result;
    }
    gl->staging.chunks[gl->staging.chunk_count++] = made;
    return TRP_OK;
}

static trp_result next_chunk(trp_gl_device *gl) {
    trp_gl_staging *staging = &gl->staging;
    if (staging->chunk_count > 0 && staging->chunks[staging->chunk_count - 1].fence == NULL) {
        staging->chunks[staging->chunk_count - 1].fence = gl->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    }
    TRP_TRY(reuse_chunk(gl) ? TRP_OK : add_chunk(gl));
    staging->used = 0;
    return TRP_OK;
}

// Makes room for one more copy, of at least a byte.
static trp_result make_room(trp_gl_device *gl) {
    trp_gl_staging *staging = &gl->staging;
    if (staging->used == CHUNK_BYTES || staging->copy_count == TRP_GL_MOST_COPIES) {
        trp_gl_flush_writes(gl);
    }
    if (staging->copy_count > 0) {
        return TRP_OK;
    }
    TRP_TRY(staging->used == CHUNK_BYTES || staging->chunk_count == 0 ? next_chunk(gl) : TRP_OK);
    bind_last_chunk(gl);
    staging->mapped = gl->gl.MapBufferRange(
        GL_COPY_READ_BUFFER, (GLintptr)staging->used, (GLsizeiptr)(CHUNK_BYTES - staging->used),
        GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT);
    if (staging->mapped == NULL) {
        TRP_TRY(trp_gl_check(gl, "upload actors"));
        return TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "cannot upload actors: the driver has no memory to map");
    }
    return TRP_OK;
}

// Grows the latest copy if this one goes on from it in the buffer. In the chunk it always does.
static void queue(trp_gl_staging *staging, trp_gl_copy copy) {
    trp_gl_copy *latest = staging->copy_count > 0 ? &staging->copies[staging->copy_count - 1] : NULL;
    if (latest != NULL && latest->target == copy.target && latest->to + latest->bytes == copy.to) {
        latest->bytes += copy.bytes;
    } else {
        staging->copies[staging->copy_count++] = copy;
    }
}

static trp_result stage(trp_gl_device *gl, const trp_buffer *buffer, size_t offset, trp_bytes bytes) {
    trp_gl_staging *staging = &gl->staging;
    for (size_t done = 0; done < bytes.size;) {
        TRP_TRY(make_room(gl));
        const size_t size = TRP_MIN(bytes.size - done, CHUNK_BYTES - staging->used);
        queue(staging, (trp_gl_copy){buffer->name, staging->used, offset + done, size});
        memcpy(staging->mapped + (staging->used - staging->copies[0].from), (const uint8_t *)bytes.data + done, size);
        staging->used += size;
        done += size;
    }
    return TRP_OK;
}

trp_result trp_gl_write_buffer(trp_device *device, trp_buffer *buffer, size_t offset, trp_bytes bytes) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, stage(gl, buffer, offset, bytes));
}

void trp_gl_drop_staging(trp_gl_device *gl) {
    trp_gl_staging *staging = &gl->staging;
    for (size_t i = 0; i < staging->chunk_count; i++) {
        gl->gl.DeleteSync(staging->chunks[i].fence);
        gl->gl.DeleteBuffers(1, &staging->chunks[i].name);
    }
    staging->chunk_count = 0;
}

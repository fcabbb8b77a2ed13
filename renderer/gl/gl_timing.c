// How long passes take, and waiting for them.
#include "gl/gl_device.h"

void trp_gl_read_timers(trp_gl_device *gl) {
    for (; gl->timers_read < gl->timers_begun; gl->timers_read++) {
        // With a buffer bound there, a result would be written into it.
        if (gl->gl.ARB_query_buffer_object) {
            trp_gl_set(&gl->state, GL_QUERY_BUFFER_BINDING, 0);
        }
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
        // A counter of 30 bits, which is allowed, wraps every second. One that ran backwards is passed over.
        const uint64_t nanoseconds = (end - start) & gl->timestamp_mask;
        if (nanoseconds <= gl->timestamp_mask / 2) {
            gl->device.gpu_seconds = (double)nanoseconds * 1e-9;
        }
    }
}

// Unlike a query of elapsed time, timestamps can be taken inside one of the host's.
bool trp_gl_start_timer(trp_gl_device *gl) {
    trp_gl_read_timers(gl);
    if (gl->timestamp_mask == 0 || gl->timers_begun - gl->timers_read == TRP_GL_TIMERS) {
        return false;
    }
    gl->gl.QueryCounter(gl->timestamps[gl->timers_begun % TRP_GL_TIMERS][0], GL_TIMESTAMP);
    // A tiling software device would stamp the start as it reaches its last tile.
    if (gl->device.info.software) {
        gl->gl.Flush();
    }
    return true;
}

void trp_gl_stop_timer(trp_gl_device *gl) {
    gl->gl.QueryCounter(gl->timestamps[gl->timers_begun++ % TRP_GL_TIMERS][1], GL_TIMESTAMP);
}

void trp_gl_pace(trp_gl_device *gl, trp_gl_pacer *pacer, uint32_t most) {
    GLsync *fence = &pacer->fences[pacer->next];
    pacer->next = (pacer->next + 1) % most;
    if (*fence != NULL) {
        gl->gl.ClientWaitSync(*fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
        gl->gl.DeleteSync(*fence);
    }
    *fence = gl->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

static trp_result finish(trp_gl_device *gl) {
    gl->gl.Finish();
    trp_gl_read_timers(gl);
    return trp_gl_check(gl, "finish");
}

trp_result trp_gl_finish(trp_device *device) {
    trp_gl_device *gl = (trp_gl_device *)device;
    return TRP_GL_BOUND(gl, finish(gl));
}

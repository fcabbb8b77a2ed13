// How long passes take, and waiting for them.
#include "gl/gl_device.h"

static GLuint64 read_stamp(trp_gl_device *gl, uint64_t number) {
    GLuint64 nanoseconds = 0;
    gl->gl.GetQueryObjectui64v(gl->timestamps[number % TRP_GL_STAMPS], GL_QUERY_RESULT, &nanoseconds);
    return nanoseconds;
}

void trp_gl_read_timers(trp_gl_device *gl) {
    while (gl->stamps_read < gl->stamps_taken) {
        // With a buffer bound there, a result would be written into it.
        if (gl->gl.ARB_query_buffer_object) {
            trp_gl_set(&gl->state, GL_QUERY_BUFFER_BINDING, 0);
        }
        const uint64_t first = gl->stamps_read;
        const size_t next = (first + 1) % TRP_GL_STAMPS;
        GLint available = GL_FALSE;
        gl->gl.GetQueryObjectiv(gl->timestamps[next], GL_QUERY_RESULT_AVAILABLE, &available);
        if (!available) {
            return;
        }
        const bool ends_pass = gl->labels[next].view == TRP_SPAN_NONE;
        const GLuint64 start = read_stamp(gl, first);
        trp_report_span(&gl->labels[first % TRP_GL_STAMPS], (trp_counter){gl->timestamp_mask, 1e-9}, start,
                        read_stamp(gl, next), ends_pass);
        gl->stamps_read += ends_pass ? 2 : 1;
    }
}

bool trp_gl_can_time(trp_gl_device *gl, const trp_pass *pass) {
    trp_gl_read_timers(gl);
    const uint64_t most = 1 + (pass->ticket.times_views ? TRP_MAX_TIMED_VIEWS : 1);
    return pass->ticket.report != NULL && gl->timestamp_mask != 0 &&
           gl->stamps_taken - gl->stamps_read + most <= TRP_GL_STAMPS;
}

// Unlike a query of elapsed time, timestamps can be taken inside one of the host's.
void trp_gl_stamp(trp_gl_device *gl, const trp_ticket *ticket, uint32_t view) {
    const size_t place = gl->stamps_taken++ % TRP_GL_STAMPS;
    gl->labels[place] = (trp_stamp_label){*ticket, view};
    gl->gl.QueryCounter(gl->timestamps[place], GL_TIMESTAMP);
    // A tiling software device would stamp a span's start as it reaches its last tile.
    if (gl->device.info.software && view != TRP_SPAN_NONE) {
        gl->gl.Flush();
    }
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

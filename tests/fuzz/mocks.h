// What the targets for sheets and maps give a load in place of a host's decoder and its report of problems.
#ifndef FUZZ_MOCKS_H
#define FUZZ_MOCKS_H

#include <stdlib.h>
#include <troupe/troupe.h>

static inline trp_result decode_mock(void *context, trp_bytes file, trp_canvas *canvas) {
    (void)context, (void)file;
    uint8_t *rgba = NULL;
    return trp_canvas_allocate(canvas, (trp_size){32, 16}, &rgba);
}

static inline void count_errors(void *count, trp_severity severity, const char *message) {
    if (message[0] == '\0') {
        abort();
    }
    *(size_t *)count += severity == TRP_SEVERITY_ERROR;
}

#endif

// A FILE is read once to recognise it and again to load it, and a pipe can be read only once.
#ifndef CLI_PIPE_H
#define CLI_PIPE_H

#include "common/report.h"

typedef struct piped {
    char *data; ///< The caller frees it, whatever read_if_pipe() returns.
    size_t size;
} piped;

/// Reads all of `path` if it is a pipe. Anything else is left alone, and `content` has no data.
trp_result read_if_pipe(const char *path, piped *content);

#endif

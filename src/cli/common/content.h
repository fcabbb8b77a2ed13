// A FILE is tried as a scene, and read again if it is none. A pipe can be read only once, and a server should be.
#ifndef CLI_CONTENT_H
#define CLI_CONTENT_H

#include "common/report.h"

/// Reads all of a pipe into `content`, which starts zeroed, and leaves anything else alone.
trp_result read_if_pipe(const char *path, trp_file *content);

/// Reads all of `*file` if it is a pipe or on the network, and points it at where a server has moved it. Anything else
/// is left alone, and `content` has no data. The caller destroys `content`, whatever this returns.
trp_result read_ahead(const char **file, const trp_io *io, trp_file *content);

#endif

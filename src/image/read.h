// From a resolved URL to its bytes.
#ifndef TRP_READ_H
#define TRP_READ_H

#include "image/request.h"
#include <troupe/picture.h>

/// `options`, which may be null, with the defaults filled in. The other calls here need that.
trp_read_options trp_read_options_filled(const trp_read_options *options);

/// Blocks. A failure's message starts with the URL.
trp_result trp_read(const trp_read_options *options, trp_request request, trp_file *file);

static inline trp_bytes trp_file_bytes(const trp_file *file) {
    return (trp_bytes){file->data, file->size};
}

#endif

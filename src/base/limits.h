// The defaults of trp_limits.
#ifndef TRP_LIMITS_H
#define TRP_LIMITS_H

#include <troupe/base.h>

/// `limits` with its zeros replaced by the defaults.
static inline trp_limits trp_limits_filled(trp_limits limits) {
    return (trp_limits){
        .image_side = limits.image_side > 0 ? limits.image_side : 16384,
        .file_bytes = limits.file_bytes > 0 ? limits.file_bytes : (size_t)256 << 20,
        .nesting = limits.nesting > 0 ? limits.nesting : 256,
        .actors = limits.actors > 0 ? limits.actors : 16000000,
    };
}

#endif

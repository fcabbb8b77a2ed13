// From a file's bytes to pixels.
#ifndef TRP_DECODE_H
#define TRP_DECODE_H

#include <troupe/picture.h>

/// Whether the bytes start as a PNG or a JPEG does.
bool trp_is_image(trp_bytes file);

/// Refuses a size that is empty or over the limit.
trp_result trp_check_image_size(const trp_limits *limits, trp_size size);

/// Asks `first`, then the options' decoder, then troupe's own. `options` is filled. Messages leave the URL out.
trp_result trp_decode(const trp_read_options *options, trp_decoder first, trp_bytes file, trp_picture *picture);

#endif

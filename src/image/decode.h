// From a file's bytes to pixels.
#ifndef TRP_DECODE_H
#define TRP_DECODE_H

#include <troupe/picture.h>

typedef struct trp_decoding {
    const trp_read_options *options; ///< Filled in.
    trp_decoder first;               ///< Asked before the options' decoder, as that is before troupe's own.
    size_t gpu_budget;               ///< If not 0, an image of more bytes is refused.
} trp_decoding;

/// Whether the bytes start as a PNG or a JPEG does.
bool trp_is_image(trp_bytes file);

/// Refuses a size that is empty, or over the limit or the budget.
trp_result trp_check_image_size(const trp_decoding *how, trp_size size);

/// The size that a JPEG will have, or a PNG, of which the first TRP_PNG_HEAD_BYTES are enough. It decodes no pixel.
/// Anything else gives TRP_ERROR_UNSUPPORTED, with no message.
trp_result trp_declared_size(const trp_allocator *allocator, trp_bytes file, trp_size *size);

/// Messages leave the URL out.
trp_result trp_decode(const trp_decoding *how, trp_bytes file, trp_picture *picture);

#endif

// Where a decoder puts its pixels, and the limits on their size.
#ifndef TRP_CANVAS_H
#define TRP_CANVAS_H

#include <troupe/picture.h>

typedef struct trp_decoding {
    const trp_read_options *options; ///< Filled in.
    trp_decoder first;               ///< Asked before the options' decoder, as that is before troupe's own.
    size_t gpu_budget;               ///< If not 0, an image of more bytes is refused.
} trp_decoding;

struct trp_canvas {
    const trp_decoding *how;
    trp_picture picture; ///< Whoever made the canvas destroys it if the decoder fails.
};

/// Refuses a size that is empty, or over the limit or the budget.
trp_result trp_check_image_size(const trp_decoding *how, trp_size size);

#endif

// Checking and copying a trp_image_desc, which sheets and the cache both keep.
#ifndef TRP_SOURCE_H
#define TRP_SOURCE_H

#include "base/arena.h"
#include <troupe/image.h>

/// Bytes from one row to the next, with the default filled in.
static inline size_t trp_pixels_stride(const trp_pixels *pixels) {
    return pixels->stride != 0 ? pixels->stride : (size_t)pixels->width * 4;
}

/// Whether the image is given from memory, and not read from its URL.
static inline bool trp_image_desc_has_content(const trp_image_desc *desc) {
    return desc->encoded.data != NULL || desc->pixels.rgba != NULL;
}

/// Each fails with TRP_ERROR_ARGUMENT.
trp_result trp_pixels_check(const trp_pixels *pixels);
trp_result trp_image_desc_check(const trp_image_desc *desc);

/// Copies `pixels` to rows that are `stride` bytes apart.
void trp_pixels_copy(const trp_pixels *pixels, uint8_t *rows, size_t stride);

/// Points a checked description at copies of its URL, repack and content.
trp_result trp_image_desc_keep(trp_arena *arena, trp_image_desc *desc);

/// A hash of the content given from memory, or 0 if there is none.
uint64_t trp_image_desc_fingerprint(const trp_image_desc *desc);

#endif

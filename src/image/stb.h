// Decoding PNG, JPEG, BMP and TGA, through stb_image.
#ifndef TRP_STB_H
#define TRP_STB_H

#include <troupe/picture.h>

/// Decodes an image that declares `size`, taking no block of memory larger than that size and the file's can explain.
trp_result trp_stb_decode(const trp_allocator *allocator, trp_bytes file, trp_size size, trp_picture *picture);

/// The size that a JPEG declares.
trp_result trp_stb_measure(const trp_allocator *allocator, trp_bytes file, trp_size *size);

#endif

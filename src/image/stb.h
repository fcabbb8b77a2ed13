// PNG and JPEG, through stb_image and stb_image_write.
#ifndef TRP_STB_H
#define TRP_STB_H

#include <troupe/picture.h>

/// Decodes an image that declares `size`, taking no block of memory larger than that size and the file's can explain.
trp_result trp_stb_decode(const trp_allocator *allocator, trp_bytes file, trp_size size, trp_picture *picture);

/// The size that a JPEG declares.
trp_result trp_stb_measure(const trp_allocator *allocator, trp_bytes file, trp_size *size);

/// The caller frees `png` with the picture's allocator.
trp_result trp_stb_encode(const trp_picture *picture, uint8_t **png, size_t *size);

#endif

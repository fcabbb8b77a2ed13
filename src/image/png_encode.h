// Writing PNG.
#ifndef TRP_PNG_ENCODE_H
#define TRP_PNG_ENCODE_H

#include <troupe/picture.h>

/// trp_picture_encode(), for a picture that has pixels.
trp_result trp_png_encode(const trp_picture *picture, trp_file *png);

#endif

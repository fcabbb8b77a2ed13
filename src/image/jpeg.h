// The outer structure of a JPEG file.
#ifndef TRP_JPEG_H
#define TRP_JPEG_H

#include <troupe/base.h>

/// Refuses what stb_image 2.27 would take on trust: a Huffman table with too many codes, which it writes past the end
/// of, and a scan whose tables were never given.
trp_result trp_jpeg_check(trp_bytes file);

#endif

// The outer structure of a JPEG file.
#ifndef TRP_JPEG_H
#define TRP_JPEG_H

#include "image/exif.h"

bool trp_is_jpeg(trp_bytes file);

/// Refuses what stb_image 2.27 would take on trust: a Huffman table with too many codes, which it writes past the end
/// of, and a scan whose tables were never given. Sets `orientation` if the file has one.
trp_result trp_jpeg_check(trp_bytes file, trp_exif_orientation *orientation);

#endif

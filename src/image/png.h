// The outer structure of a PNG file.
#ifndef TRP_PNG_H
#define TRP_PNG_H

#include <troupe/base.h>

enum { TRP_PNG_HEAD_BYTES = 29 }; ///< To the end of the header.

bool trp_is_png(trp_bytes file);

/// The size that a PNG declares. False if the file does not start with its header.
bool trp_png_size(trp_bytes file, trp_size *size);

/// Refuses a PNG that is cut short, is damaged where it matters to the pixels, or needs an unknown chunk.
trp_result trp_png_check(trp_bytes file);

#endif

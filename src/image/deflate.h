// Packing bytes as a zlib stream: with libdeflate, which is several times as fast, or in a build without it, with zlib.
#ifndef TRP_DEFLATE_H
#define TRP_DEFLATE_H

#include <troupe/base.h>

/// The most bytes that so many can become.
size_t trp_deflate_bound(size_t size);

/// `packed` has room for that bound. Fails only for want of memory, which the library takes for itself.
trp_result trp_deflate(trp_bytes bytes, int level, uint8_t *packed, size_t *size);

#endif

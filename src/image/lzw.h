// Unpacking the colour indexes of a GIF's picture.
#ifndef TRP_LZW_H
#define TRP_LZW_H

#include <troupe/base.h>

/// The most indexes that a byte can stand for.
enum { TRP_LZW_BEST_PACKING = 4096 };

/// Fills `indexes` from `blocks`, each of which follows a byte with its length. Returns false if they are damaged, or
/// end before `count` indexes.
bool trp_lzw_unpack(trp_bytes blocks, uint32_t index_bits, uint8_t *indexes, uint32_t count);

#endif

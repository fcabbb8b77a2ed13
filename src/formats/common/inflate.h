// zlib and gzip data, unpacked into room whose size the file has declared.
#ifndef TRP_INFLATE_H
#define TRP_INFLATE_H

#include "loader/loader.h"

typedef enum trp_ending { TRP_ENDING_WHOLE, TRP_ENDING_TOO_LONG, TRP_ENDING_CUT_SHORT, TRP_ENDING_DAMAGED } trp_ending;

typedef struct trp_unpacked {
    size_t size; ///< Bytes written.
    trp_ending ending;
} trp_unpacked;

/// Writes no more than `room` bytes. It reports only a lack of memory, which counts as damage.
trp_unpacked trp_inflate(trp_loader *loader, trp_bytes packed, void *bytes, size_t room);

#endif

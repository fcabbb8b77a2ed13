// Pictures in host memory: captured, loaded or about to be saved. These calls need no renderer; any thread.
#ifndef TRP_PICTURE_H
#define TRP_PICTURE_H

#include "io.h"

#ifdef __cplusplus
extern "C" {
#endif

/// RGBA8 with straight alpha, top row first, tightly packed.
typedef struct trp_picture {
    int32_t width, height;
    uint8_t *rgba;
    trp_allocator allocator; ///< Where `rgba` came from.
} trp_picture;

/// How to read a file outside a renderer.
typedef struct trp_read_options {
    trp_allocator allocator;
    trp_io io;
    trp_limits limits;
} trp_read_options;

/// Reads and decodes an image, blocking. `options` may be null. The caller destroys the picture.
/// Fails with TRP_ERROR_NOT_FOUND, _IO, _FORMAT, _UNSUPPORTED or _LIMIT.
TRP_API trp_result trp_picture_load(const char *url, const trp_read_options *options, trp_picture *picture);

/// Writes a PNG. The file appears whole or not at all. Fails with TRP_ERROR_IO or _LIMIT.
TRP_API trp_result trp_picture_save(const trp_picture *picture, const char *path);

/// Frees the pixels and zeroes the picture. Accepts null and a zeroed picture.
TRP_API void trp_picture_destroy(trp_picture *picture);

#ifdef __cplusplus
}
#endif
#endif

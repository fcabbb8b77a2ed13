// Files and pictures in host memory: read, captured or about to be saved. These calls need no renderer; any thread.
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

/// A file's bytes, with a zero byte after them.
typedef struct trp_file {
    uint8_t *data;
    size_t size;
    char *moved_to;          ///< The URL that a server redirected to, or null. Paths in the file start from there.
    trp_allocator allocator; ///< Where both came from.
} trp_file;

/// Reads any URL, blocking: say on a thread of your own, to pass as a load's `content`. `options` may be null. The
/// caller destroys the file. Fails with TRP_ERROR_NOT_FOUND, _IO, _FORMAT, _UNSUPPORTED or _LIMIT.
TRP_API trp_result trp_file_read(const char *url, const trp_read_options *options, trp_file *file);

/// Frees what the file holds, and zeroes it. Accepts null and a zeroed file.
TRP_API void trp_file_destroy(trp_file *file);

/// Reads and decodes an image, blocking. `options` may be null. The caller destroys the picture.
/// Fails with TRP_ERROR_NOT_FOUND, _IO, _FORMAT, _UNSUPPORTED or _LIMIT.
TRP_API trp_result trp_picture_load(const char *url, const trp_read_options *options, trp_picture *picture);

/// Makes the bytes of a PNG, with the picture's allocator. The caller destroys the file. Fails with TRP_ERROR_LIMIT
/// past 2 GiB of pixels.
TRP_API trp_result trp_picture_encode(const trp_picture *picture, trp_file *png);

/// Writes a PNG. The file appears whole or not at all. Fails with TRP_ERROR_IO or _LIMIT.
TRP_API trp_result trp_picture_save(const trp_picture *picture, const char *path);

/// Frees the pixels and zeroes the picture. Accepts null and a zeroed picture.
TRP_API void trp_picture_destroy(trp_picture *picture);

#ifdef __cplusplus
}
#endif
#endif

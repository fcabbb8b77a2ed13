// A host's archive of numbered images in a format of its own. It counts reads and decodes, of any URL, and can fail
// them.
#ifndef SUPPORT_ARCHIVE_H
#define SUPPORT_ARCHIVE_H

#include <stdatomic.h>
#include <troupe/troupe.h>

enum { ARCHIVE_FILES = 1024 };

typedef struct archive_file {
    char url[16];
    trp_size size;  ///< Zero if there is no such file.
    trp_rgba color; ///< The whole image's, or else the seed of its pattern.
    bool patterned;
} archive_file;

/// All zero is empty. Any thread may read it while no file changes.
typedef struct archive {
    archive_file files[ARCHIVE_FILES];
    atomic_size_t reads, decodes;
    size_t failing_read, failing_decode; ///< Counted from 1. 0 for none.
} archive;

trp_io archive_io(archive *art);

/// These write file `number`, or overwrite it, and return its URL, "art:/NUMBER".
const char *archive_solid(archive *art, size_t number, trp_size size, trp_rgba color);
/// Opaque, and unlike any other file's pattern and any shifted copy of itself.
const char *archive_pattern(archive *art, size_t number, trp_size size);
/// Makes reading it fail with TRP_ERROR_NOT_FOUND.
const char *archive_missing(archive *art, size_t number);

trp_rgba archive_pixel(const archive_file *file, int32_t x, int32_t y);

#endif

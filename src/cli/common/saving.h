// Output files, which appear whole or not at all, and leave nothing behind on a full disk or Ctrl-C.
#ifndef CLI_SAVING_H
#define CLI_SAVING_H

#include "common/report.h"

/// Set `picture`, for a PNG, or `print`.
typedef struct output_file {
    const char *path;
    const trp_picture *picture;
    trp_result (*print)(FILE *stream, const void *context); ///< Need not check the stream for errors.
    const void *context;
    const char *signer; ///< For a picture whose name the user did not give; see signature.h.
} output_file;

/// Writes every file before it replaces any. Ctrl-C and its like end the program at once while the first is still
/// being encoded, and later wait for all. A symbolic link is followed, and a pipe or a device is written in place.
trp_result save_files(const output_file *files, size_t count);

trp_result save_picture(const trp_picture *picture, const char *path);

/// Whether saving to one would replace the other.
bool is_same_destination(const char *first, const char *second);

/// Fails if saving is sure to, so that this is known before long work. Accepts null.
trp_result check_writable(const char *path);

#endif

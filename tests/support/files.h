// Files for tests. Every string returned here lives until the program ends.
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include <troupe/troupe.h>

const char *text_of(const char *format, ...) TRP_PRINTF(1);

/// A path in this program's own folder, which is removed when it ends. Folders on the way are made.
const char *scratch_path(const char *name);

/// These write to scratch_path(name), and return that.
const char *write_bytes(const char *name, const void *data, size_t size);
const char *write_text(const char *name, const char *text);
const char *write_png(const char *name, int32_t width, int32_t height, const trp_rgba *pixels);

/// A whole file, with a zero byte after it.
trp_bytes read_bytes(const char *path);

/// A path in $TROUPE_CORPUS, or in ../shared/corpus. Skips the test if the corpus is absent.
const char *corpus_path(const char *name);

typedef struct command_run {
    int status; ///< The exit code, or 128 plus the signal.
    const char *out, *err;
    size_t out_size;
} command_run;

/// Runs a shell command in the scratch folder, with the built programs first on PATH.
command_run run_command(const char *format, ...) TRP_PRINTF(1);

#endif

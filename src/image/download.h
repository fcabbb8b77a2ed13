// A file that a load fetched to look at, kept so that the cache need not fetch it again. It serves once: after that
// the server's may be newer.
#ifndef TRP_DOWNLOAD_H
#define TRP_DOWNLOAD_H

#include <stdatomic.h>
#include <troupe/image.h>

struct trp_download {
    atomic_size_t holds;
    atomic_bool taken;
    trp_allocator allocator;
    trp_file file; ///< Empty once taken.
    char url[];
};

/// Takes the file over, or destroys it and returns null.
trp_download *trp_download_create(const char *url, trp_file *file);

/// Each accepts null. Any thread.
void trp_download_retain(trp_download *download);
void trp_download_release(trp_download *download);

/// The file, for the first who asks for it under its own URL; else an empty one. Accepts null. Any thread.
trp_file trp_download_take(trp_download *download, const char *url);

#endif

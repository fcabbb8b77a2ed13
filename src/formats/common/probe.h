// Looking at the files that a document names. A load looks at each once, and what it has had to fetch for that it keeps
// for whoever reads the file next.
#ifndef TRP_PROBE_H
#define TRP_PROBE_H

#include "loader/loader.h"

typedef struct trp_probe {
    trp_cleanup cleanup;
    trp_result result;
    const char *message; ///< Why the file cannot be read.
    trp_size size;       ///< Of an image whose header troupe knows; else zero.
    trp_download *download;
} trp_probe;

/// Never null.
const trp_probe *trp_probe_url(trp_loader *loader, const char *url);

/// trp_read(), with no second fetch of what has been probed.
trp_result trp_probe_read(trp_loader *loader, const char *url, trp_file *file);

/// Reads and decodes an image, leaving its repack aside. A failure to decode has a message with no URL.
trp_result trp_probe_decode(trp_loader *loader, const trp_image_desc *image, trp_picture *picture);

/// trp_probe_decode(), keeping only the size. That is zero on failure.
trp_result trp_probe_decoded_size(trp_loader *loader, const trp_image_desc *image, trp_size *size);

/// The size of an image, which is decoded only if troupe does not know its header.
trp_result trp_probe_size(trp_loader *loader, const trp_image_desc *image, trp_size *size);

#endif

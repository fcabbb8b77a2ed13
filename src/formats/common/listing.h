// The names in local folders. A load lists each folder once.
#ifndef TRP_LISTING_H
#define TRP_LISTING_H

#include "loader/loader.h"

typedef struct trp_listed {
    const struct trp_listed *next; ///< In the folder, in no order.
    const struct trp_listed *twin; ///< Another whose name differs only in letter case or Unicode normal form.
    char name[];
} trp_listed;

/// Every name in a folder, by `next`. Its path ends in a slash.
const trp_listed *trp_list_folder(trp_loader *loader, const char *folder);

/// The names that Windows or macOS would take for `name`, by `twin`.
const trp_listed *trp_list_spellings(trp_loader *loader, const char *folder, trp_bytes name);

#endif

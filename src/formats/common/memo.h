// What a load has worked out already, found again by a key.
#ifndef TRP_MEMO_H
#define TRP_MEMO_H

#include "loader/loader.h"

/// Zeroed memory of the load's, which trp_recall() will find under a copy of `key`; or null. The caller frees the map,
/// with the load's allocator.
void *trp_remember(trp_loader *loader, trp_map *known, trp_bytes key, size_t size);

/// What was remembered under `key`, or null.
void *trp_recall(const trp_map *known, trp_bytes key);

#endif

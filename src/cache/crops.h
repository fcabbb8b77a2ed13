// Crops: what is known of one rectangle of an entry's pixels. They are cached in the entry, and die with it.
#ifndef TRP_CROPS_H
#define TRP_CROPS_H

#include "cache/cache.h"
#include <troupe/sheet.h>

typedef struct trp_outline trp_outline;

typedef struct trp_crop {
    trp_map_node node;
    trp_link link; ///< In the entry's idle crops, while it has no user.
    trp_entry *entry;
    size_t users;
    trp_rect rect;
    uint64_t pixel_version; ///< The entry's, when the rest was measured.
    trp_rect visible;       ///< The part that is not transparent, in the image. All zero if there is none.
    uint8_t top_mip;        ///< The coarsest level that has a texel wholly inside `rect`.
    trp_outline *outlines[TRP_TURN_270 + 1]; ///< For each way up that it has been asked for.
} trp_crop;

/// The crop of a rectangle inside a ready entry, measured on its present pixels.
trp_result trp_crop_acquire(trp_cache *cache, trp_entry *entry, trp_rect rect, trp_crop **crop);

/// The crop stays cached, unless its entry has too many.
void trp_crop_release(trp_cache *cache, trp_crop *crop);

bool trp_crops_exceed_limit(const trp_cache *cache, const trp_entry *entry);

/// Every user of a crop holds a lease, so by the final release all are idle.
void trp_crops_destroy(trp_cache *cache, trp_entry *entry);

#endif

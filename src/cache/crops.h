// An entry's crops: sharing them, reclaiming them, and keeping them in step with edits.
#ifndef TRP_CROPS_H
#define TRP_CROPS_H

#include "cache/cache.h"
#include "cache/crop.h"

/// The crop of a rectangle inside a ready entry, measured on its present pixels.
trp_result trp_crop_acquire(trp_cache *cache, trp_entry *entry, trp_rect rect, trp_crop **crop);

/// The crop stays cached, unless its entry has too many.
void trp_crop_release(trp_cache *cache, trp_crop *crop);

bool trp_crops_exceed_limit(const trp_cache *cache, const trp_entry *entry);

/// Copies prepared pixels into the finest level of the entry's bitmap, brings the crops that they touch up to date,
/// and tells scenes. A crop is read outside those pixels only once, by the first edit at an edge of its visible part.
void trp_crops_overwrite(trp_cache *cache, trp_entry *entry, trp_point corner, const trp_pixels *pixels);

#endif

// Finds the crops that an edit touches, without a look at the entry's others.
#ifndef TRP_CROP_GRID_H
#define TRP_CROP_GRID_H

#include "cache/crop.h"

/// Gives the entry a grid of all its crops, unless it has one for a bitmap of this size. False if there is no memory.
bool trp_crop_grid_provide(const trp_allocator *allocator, trp_entry *entry);

/// These do nothing while the crop's entry has no grid.
void trp_crop_grid_add(trp_crop *crop);
void trp_crop_grid_remove(trp_crop *crop);

/// The crops that overlap `area`, which lies in the bitmap, as a list through `next_found`.
trp_crop *trp_crop_grid_find(const trp_entry *entry, trp_rect area);

#endif

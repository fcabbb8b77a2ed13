// Finding an image its place in the atlas.
#ifndef TRP_PLACEMENT_H
#define TRP_PLACEMENT_H

#include "cache/atlas.h"

/// Finds room for a bitmap, on a new page if need be. Returns TRP_ERROR_LIMIT if that would exceed the GPU budget.
/// With `to_measure`, a new page is no larger than the bitmap.
trp_result trp_place_bitmap(trp_atlas *atlas, const trp_bitmap *bitmap, bool to_measure, void *owner,
                            trp_region **region);

/// Makes a page of that shape, and a region with no owner that fills it. Fails as trp_place_bitmap() does.
trp_result trp_place_apart(trp_atlas *atlas, trp_page shape, trp_region **region);

/// Tries the pages of the region's group with the searches before `end`. Leaves its page null if none has room.
trp_result trp_place_in_group(trp_atlas *atlas, const trp_page *except, trp_search end, trp_region *region);

#endif

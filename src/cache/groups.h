// How much room each group of pages should have: the shape of its next page, and the page that it can do without.
#ifndef TRP_GROUPS_H
#define TRP_GROUPS_H

#include "cache/atlas.h"

trp_group trp_group_of(const trp_atlas *atlas, const trp_region *region);

static inline bool trp_group_is_large(trp_group group) {
    return group == TRP_GROUP_LARGE || group == TRP_GROUP_LARGE_MIPMAPPED;
}

/// Whether a page was made for several large images.
static inline bool trp_page_is_grid(const trp_page *page) {
    return page->shelves.row_height > 0;
}

/// The page to add for an image that its group has no room for.
trp_page trp_group_next_shape(const trp_atlas *atlas, const trp_region *region);

/// A page for what is left on the region's own. It is not always smaller.
trp_page trp_group_shape_for_rest(const trp_atlas *atlas, const trp_region *region);

/// A page that the region fills.
trp_page trp_group_exact_shape(const trp_atlas *atlas, const trp_region *region);

/// Whether its pages take over twice their contents plus one page.
bool trp_group_exceeds_bound(const trp_atlas *atlas, trp_group group);

/// The page that compaction should empty, or null.
trp_page *trp_group_spare_page(const trp_atlas *atlas, trp_group group);

#endif

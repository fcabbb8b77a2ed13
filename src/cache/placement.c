#include "cache/placement.h"

#include "base/error.h"
#include "base/memory.h"
#include "cache/groups.h"

trp_result trp_place_in_group(trp_atlas *atlas, const trp_page *except, trp_search end, trp_region *region) {
    const trp_group group = trp_group_of(atlas, region);
    for (trp_search search = 0; search < end; search++) {
        for (trp_link *link = atlas->pages.first; link != NULL && region->page == NULL; link = link->next) {
            trp_page *page = TRP_OWNER(link, trp_page, link);
            if (page->group == group && page != except) {
                TRP_TRY(trp_atlas_place_on_page(atlas, page, search, region));
            }
        }
    }
    return TRP_OK;
}

static trp_result place(trp_atlas *atlas, bool to_measure, trp_region *region) {
    // The page that compaction is emptying is the last resort, and is needed after all if it comes to that.
    TRP_TRY(
        trp_place_in_group(atlas, trp_group_spare_page(atlas, trp_group_of(atlas, region)), TRP_SEARCH_COUNT, region));
    TRP_TRY(trp_place_in_group(atlas, NULL, TRP_SEARCH_COUNT, region));
    if (region->page != NULL) {
        region->page->draining = false;
        return TRP_OK;
    }
    const trp_page exact = trp_group_exact_shape(atlas, region);
    const trp_page shape = to_measure ? exact : trp_group_next_shape(atlas, region);
    const trp_result result = trp_atlas_place_on_new_page(atlas, shape, region);
    // A device that has no memory for a grid of large images may well have it for one.
    return result == TRP_ERROR_OUT_OF_MEMORY && trp_page_is_grid(&shape)
               ? trp_atlas_place_on_new_page(atlas, exact, region)
               : result;
}

// Hands a new region over if it was placed, and frees it if not.
static trp_result deliver(trp_atlas *atlas, trp_region *made, trp_result placed, trp_region **region) {
    if (placed != TRP_OK) {
        trp_free(atlas->allocator, made);
        return placed;
    }
    *region = made;
    return TRP_OK;
}

trp_result trp_place_bitmap(trp_atlas *atlas, const trp_bitmap *bitmap, bool to_measure, void *owner,
                            trp_region **region) {
    trp_region *made = trp_atlas_new_region(atlas, trp_bitmap_texture_size(bitmap), bitmap->levels,
                                            trp_levels_bytes(bitmap->size, bitmap->levels), owner);
    return made != NULL ? deliver(atlas, made, place(atlas, to_measure, made), region) : TRP_ERROR_OUT_OF_MEMORY;
}

trp_result trp_place_apart(trp_atlas *atlas, trp_page shape, trp_region **region) {
    trp_region *made = trp_atlas_new_region(atlas, shape.shelves.size, shape.levels, trp_page_bytes(&shape), NULL);
    return made != NULL ? deliver(atlas, made, trp_atlas_place_on_new_page(atlas, shape, made), region)
                        : TRP_ERROR_OUT_OF_MEMORY;
}

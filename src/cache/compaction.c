#include "cache/compaction.h"

#include "base/memory.h"
#include "cache/groups.h"
#include "cache/placement.h"

// Tall images are the hardest to find room for, so they go while there is most of it.
static const trp_region *tallest_region(const trp_page *page) {
    const trp_shelf *tallest = TRP_OWNER(page->shelves.list.first, trp_shelf, link);
    for (trp_link *link = tallest->link.next; link != NULL; link = link->next) {
        const trp_shelf *shelf = TRP_OWNER(link, trp_shelf, link);
        tallest = shelf->height > tallest->height ? shelf : tallest;
    }
    return TRP_OWNER(tallest->spots.first, trp_region, spot.link);
}

static trp_region *twin_of(const trp_atlas *atlas, const trp_region *from) {
    return trp_atlas_new_region(atlas, (trp_size){from->spot.rect.width, from->spot.rect.height}, from->levels,
                                from->bytes, from->owner);
}

static trp_region *place_elsewhere(trp_atlas *atlas, const trp_region *from, trp_search end) {
    trp_region *to = twin_of(atlas, from);
    if (to == NULL || trp_place_in_group(atlas, from->page, end, to) != TRP_OK || to->page == NULL) {
        trp_free(atlas->allocator, to);
        return NULL;
    }
    return to;
}

// An image leaves a shelf that is much too tall once, and after that only moves up its page, so tidying ends.
static trp_region *place_more_tidily(trp_atlas *atlas, const trp_region *from, trp_search search) {
    trp_region *to = twin_of(atlas, from);
    if (to == NULL || trp_atlas_place_on_page(atlas, from->page, search, to) != TRP_OK || to->page == NULL) {
        trp_free(atlas->allocator, to);
        return NULL;
    }
    const bool loose = from->spot.shelf->height > from->spot.rect.height * 3 / 2 + 4;
    if (loose || to->spot.rect.y < from->spot.rect.y) {
        return to;
    }
    trp_atlas_remove(atlas, to);
    return NULL;
}

static trp_region *tidy_page(trp_atlas *atlas, const trp_page *page) {
    trp_region *to = NULL;
    for (trp_link *link = page->shelves.list.last; link != NULL; link = link->previous) {
        const trp_region *from = TRP_OWNER(TRP_OWNER(link, trp_shelf, link)->spots.first, trp_region, spot.link);
        for (trp_search search = 0; to == NULL && search < TRP_SEARCH_ANY_SHELF; search++) {
            to = place_more_tidily(atlas, from, search);
        }
    }
    return to;
}

static trp_region *place_or_make_way(trp_atlas *atlas, const trp_region *from) {
    trp_region *to = place_elsewhere(atlas, from, TRP_SEARCH_ANY_SHELF);
    // The other pages have the room, but in scraps: emptying their thinly used shelves joins those up.
    for (trp_link *link = atlas->pages.last; to == NULL && link != NULL; link = link->previous) {
        const trp_page *page = TRP_OWNER(link, trp_page, link);
        to = page->group == from->page->group && page != from->page ? tidy_page(atlas, page) : NULL;
    }
    return to;
}

// A page only ever gives way to smaller ones, so this ends.
static trp_region *place_on_smaller_page(trp_atlas *atlas, const trp_region *from) {
    const trp_page shape = trp_group_shape_for_rest(atlas, from);
    trp_region *to = trp_page_bytes(&shape) < trp_page_bytes(from->page) ? twin_of(atlas, from) : NULL;
    if (to == NULL || trp_atlas_place_on_new_page(atlas, shape, to) != TRP_OK) {
        trp_free(atlas->allocator, to);
        return NULL;
    }
    return to;
}

static trp_region *plan_move_from(trp_atlas *atlas, trp_page *spare) {
    const trp_region *tallest = tallest_region(spare);
    // Making way for a large image would cost too many uploads.
    trp_region *to = trp_group_is_large(spare->group) ? NULL : place_or_make_way(atlas, tallest);
    to = to != NULL ? to : place_elsewhere(atlas, tallest, TRP_SEARCH_COUNT);
    if (to == NULL) {
        to = trp_group_exceeds_bound(atlas, spare->group) ? place_on_smaller_page(atlas, tallest) : NULL;
        spare->draining |= to != NULL;
    }
    return to;
}

// A large image that has a page to itself gives that up for a free place in a grid, which saves memory and a texture.
static trp_region *plan_joining_move(trp_atlas *atlas, trp_group group) {
    trp_region *to = NULL;
    for (trp_link *link = atlas->pages.first; to == NULL && link != NULL; link = link->next) {
        const trp_page *page = TRP_OWNER(link, trp_page, link);
        if (page->group == group && !trp_page_is_grid(page)) {
            to = place_elsewhere(atlas, tallest_region(page), TRP_SEARCH_COUNT);
        }
    }
    return to;
}

static trp_region *plan_move_in(trp_atlas *atlas, trp_group group) {
    trp_page *spare = trp_group_spare_page(atlas, group);
    if (spare != NULL) {
        return plan_move_from(atlas, spare);
    }
    return trp_group_is_large(group) ? plan_joining_move(atlas, group) : NULL;
}

trp_region *trp_compaction_plan_move(trp_atlas *atlas) {
    trp_region *to = NULL;
    for (trp_group group = TRP_GROUP_SMALL; !atlas->settled && to == NULL && group < TRP_GROUP_COUNT; group++) {
        to = plan_move_in(atlas, group);
    }
    atlas->settled = true;
    return to;
}

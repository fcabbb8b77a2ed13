#include "cache/atlas.h"

#include "base/error.h"
#include "base/memory.h"

// Compaction aims to empty a page when the rest would then be no fuller than this.
static const double COMFORTABLE_FILL = 0.72;

static size_t page_bytes(const trp_page *page) {
    return page->kind != TRP_PAGE_WRAPPED ? trp_levels_bytes(page->shelves.size, page->levels) : 0;
}

static trp_result make_texture(trp_atlas *atlas, trp_page *page) {
    if (page->kind == TRP_PAGE_UPLOADED) {
        return trp_gpu_create_texture(atlas->gpu, page->shelves.size, page->levels, &page->texture);
    }
    return page->kind == TRP_PAGE_TARGET ? trp_gpu_create_target(atlas->gpu, page->shelves.size, &page->texture)
                                         : TRP_OK;
}

static trp_result add_page(trp_atlas *atlas, trp_page shape, trp_page **page) {
    TRP_TRY(trp_gpu_claim(atlas->gpu, page_bytes(&shape)));
    *page = TRP_NEW(atlas->allocator, trp_page);
    const trp_result result = *page != NULL ? make_texture(atlas, &shape) : TRP_ERROR_OUT_OF_MEMORY;
    if (result != TRP_OK) {
        trp_free(atlas->allocator, *page);
        trp_gpu_refund(atlas->gpu, page_bytes(&shape));
        return result;
    }
    **page = shape;
    trp_list_append(&atlas->pages, &(*page)->link);
    atlas->page_bytes += page_bytes(&shape);
    return TRP_OK;
}

static void remove_if_empty(trp_atlas *atlas, trp_page *page) {
    if (page->shelves.list.count > 0) {
        return;
    }
    trp_gpu_destroy_texture(atlas->gpu, &page->texture);
    trp_gpu_refund(atlas->gpu, page_bytes(page));
    atlas->page_bytes -= page_bytes(page);
    trp_list_remove(&atlas->pages, &page->link);
    trp_free(atlas->allocator, page);
}

static trp_result place_on_page(trp_atlas *atlas, trp_page *page, trp_search search, trp_region *region) {
    TRP_TRY(trp_shelves_place(&page->shelves, atlas->allocator, search, &region->spot));
    if (region->spot.shelf != NULL) {
        region->page = page;
        page->occupied_bytes += region->bytes;
        atlas->occupied_bytes += region->bytes;
    }
    return TRP_OK;
}

// Leaves the region's page null if none has room. It looks no further than the searches before `end`.
static trp_result place_on_shared(trp_atlas *atlas, const trp_page *except, trp_search end, trp_region *region) {
    for (trp_search search = 0; search < end; search++) {
        for (trp_link *link = atlas->pages.first; link != NULL && region->page == NULL; link = link->next) {
            trp_page *page = TRP_OWNER(link, trp_page, link);
            if (page->shared && page != except) {
                TRP_TRY(place_on_page(atlas, page, search, region));
            }
        }
    }
    return TRP_OK;
}

static trp_result place_on_new_page(trp_atlas *atlas, trp_page shape, trp_region *region) {
    trp_page *page = NULL;
    TRP_TRY(add_page(atlas, shape, &page));
    const trp_result result = place_on_page(atlas, page, TRP_SEARCH_NEW_SHELF, region);
    remove_if_empty(atlas, page);
    return result;
}

// No two images that are over half a page both ways would fit on one.
static bool can_share(const trp_atlas *atlas, const trp_bitmap *bitmap) {
    const trp_size size = bitmap->size;
    return bitmap->levels == 1 && TRP_MAX(size.width, size.height) <= atlas->page_side &&
           TRP_MIN(size.width, size.height) <= atlas->page_side / 2;
}

// Pages should stay under twice their contents plus one page. Where a whole new one would come near that, the atlas
// has the room but not in the right shape, and a part of a page tides it over.
static trp_page shared_shape(const trp_atlas *atlas, trp_size image) {
    const int32_t side = atlas->page_side;
    const size_t half_a_page = (size_t)side * (size_t)side * 2;
    const bool sparse = atlas->page_bytes > 0 && atlas->page_bytes + half_a_page > 2 * atlas->occupied_bytes;
    const int32_t least = sparse ? side / 2 : side;
    const trp_size size = {image.width > least ? side : least, image.height > least ? side : least};
    return (trp_page){.shelves.size = size, .levels = 1, .shared = true};
}

static double fill_of(const trp_page *page) {
    return (double)page->occupied_bytes / (double)page_bytes(page);
}

static trp_page *page_to_spare(const trp_atlas *atlas) {
    trp_page *emptiest = NULL;
    size_t room = 0;
    size_t occupied = 0;
    for (trp_link *link = atlas->pages.first; link != NULL; link = link->next) {
        trp_page *page = TRP_OWNER(link, trp_page, link);
        if (page->shared) {
            room += page_bytes(page);
            occupied += page->occupied_bytes;
            emptiest = emptiest == NULL || fill_of(page) <= fill_of(emptiest) ? page : emptiest;
        }
    }
    return emptiest != NULL && (double)occupied <= COMFORTABLE_FILL * (double)(room - page_bytes(emptiest)) ? emptiest
                                                                                                            : NULL;
}

static trp_result place(trp_atlas *atlas, const trp_bitmap *bitmap, bool to_measure, trp_region *region) {
    if (can_share(atlas, bitmap)) {
        // The page that compaction is emptying is the last resort.
        TRP_TRY(place_on_shared(atlas, page_to_spare(atlas), TRP_SEARCH_COUNT, region));
        TRP_TRY(place_on_shared(atlas, NULL, TRP_SEARCH_COUNT, region));
        if (region->page != NULL) {
            return TRP_OK;
        }
        if (!to_measure) {
            return place_on_new_page(atlas, shared_shape(atlas, bitmap->size), region);
        }
    }
    const trp_page shape = {.shelves.size = trp_bitmap_texture_size(bitmap), .levels = bitmap->levels};
    return place_on_new_page(atlas, shape, region);
}

static trp_region *new_region(const trp_atlas *atlas, trp_size size, size_t bytes, void *owner) {
    trp_region *region = TRP_NEW(atlas->allocator, trp_region);
    if (region != NULL) {
        *region = (trp_region){.spot.rect = {0, 0, size.width, size.height}, .bytes = bytes, .owner = owner};
    }
    return region;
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

trp_result trp_atlas_place(trp_atlas *atlas, const trp_bitmap *bitmap, bool to_measure, void *owner,
                           trp_region **region) {
    trp_region *made = new_region(atlas, bitmap->size, trp_levels_bytes(bitmap->size, bitmap->levels), owner);
    return made != NULL ? deliver(atlas, made, place(atlas, bitmap, to_measure, made), region)
                        : TRP_ERROR_OUT_OF_MEMORY;
}

trp_result trp_atlas_place_apart(trp_atlas *atlas, trp_page shape, trp_region **region) {
    trp_region *made = new_region(atlas, shape.shelves.size, page_bytes(&shape), NULL);
    return made != NULL ? deliver(atlas, made, place_on_new_page(atlas, shape, made), region) : TRP_ERROR_OUT_OF_MEMORY;
}

void trp_atlas_remove(trp_atlas *atlas, trp_region *region) {
    if (region == NULL) {
        return;
    }
    trp_page *page = region->page;
    trp_shelves_remove(&page->shelves, atlas->allocator, &region->spot);
    page->occupied_bytes -= region->bytes;
    atlas->occupied_bytes -= region->bytes;
    atlas->settled = false;
    trp_free(atlas->allocator, region);
    remove_if_empty(atlas, page);
}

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
    return new_region(atlas, (trp_size){from->spot.rect.width, from->spot.rect.height}, from->bytes, from->owner);
}

static trp_region *place_elsewhere(trp_atlas *atlas, const trp_region *from, trp_search end) {
    trp_region *to = twin_of(atlas, from);
    if (to == NULL || place_on_shared(atlas, from->page, end, to) != TRP_OK || to->page == NULL) {
        trp_free(atlas->allocator, to);
        return NULL;
    }
    return to;
}

// An image leaves a shelf that is much too tall once, and after that only moves up its page, so tidying ends.
static trp_region *place_more_tidily(trp_atlas *atlas, const trp_region *from, trp_search search) {
    trp_region *to = twin_of(atlas, from);
    if (to == NULL || place_on_page(atlas, from->page, search, to) != TRP_OK || to->page == NULL) {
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

static trp_region *plan_move_from(trp_atlas *atlas, const trp_page *spare) {
    const trp_region *tallest = tallest_region(spare);
    trp_region *to = place_elsewhere(atlas, tallest, TRP_SEARCH_ANY_SHELF);
    // The other pages have the room, but in scraps: emptying their thinly used shelves joins those up.
    for (trp_link *link = atlas->pages.last; to == NULL && link != NULL; link = link->previous) {
        const trp_page *page = TRP_OWNER(link, trp_page, link);
        to = page->shared && page != spare ? tidy_page(atlas, page) : NULL;
    }
    return to != NULL ? to : place_elsewhere(atlas, tallest, TRP_SEARCH_COUNT);
}

trp_region *trp_atlas_plan_move(trp_atlas *atlas) {
    const trp_page *spare = atlas->settled ? NULL : page_to_spare(atlas);
    trp_region *to = spare != NULL ? plan_move_from(atlas, spare) : NULL;
    atlas->settled = true;
    return to;
}

trp_result trp_atlas_write(trp_atlas *atlas, const trp_region *region, const trp_bitmap *bitmap, uint32_t level,
                           trp_rect rect) {
    // An image with several levels has its page to itself, so its corner is (0, 0) in each.
    const trp_point corner = {region->spot.rect.x + rect.x, region->spot.rect.y + rect.y};
    return trp_gpu_write_texture(atlas->gpu, region->page->texture, level, corner,
                                 trp_bitmap_part(bitmap, level, rect));
}

void trp_atlas_drop_textures(trp_atlas *atlas) {
    for (trp_link *link = atlas->pages.first; link != NULL; link = link->next) {
        trp_gpu_destroy_texture(atlas->gpu, &TRP_OWNER(link, trp_page, link)->texture);
    }
}

trp_result trp_atlas_make_textures(trp_atlas *atlas) {
    for (trp_link *link = atlas->pages.first; link != NULL; link = link->next) {
        TRP_TRY(make_texture(atlas, TRP_OWNER(link, trp_page, link)));
    }
    return TRP_OK;
}

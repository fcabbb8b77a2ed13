#include "cache/groups.h"

#include "base/memory.h"

enum {
    EXACT_LARGE_PAGES = 4, // So a game with a few backgrounds wastes nothing.
    MOST_PARTIAL_PAGES = 6,
    LONGEST_GRID_SIDE = 8192,
};

// Compaction aims to empty a page of small images when the rest would then be no fuller than this.
static const double COMFORTABLE_FILL = 0.72;

typedef struct usage {
    size_t pages, partial_pages, page_bytes, occupied_bytes;
    trp_page *emptiest, *draining;
} usage;

static double fill_of(const trp_page *page) {
    return (double)page->occupied_bytes / (double)trp_page_bytes(page);
}

static usage usage_of(const trp_atlas *atlas, trp_group group) {
    usage used = {0};
    for (trp_link *link = atlas->pages.first; link != NULL; link = link->next) {
        trp_page *page = TRP_OWNER(link, trp_page, link);
        if (page->group == group) {
            used.pages++;
            used.partial_pages += TRP_MIN(page->shelves.size.width, page->shelves.size.height) < atlas->page_side;
            used.page_bytes += trp_page_bytes(page);
            used.occupied_bytes += page->occupied_bytes;
            used.emptiest = used.emptiest == NULL || fill_of(page) <= fill_of(used.emptiest) ? page : used.emptiest;
            used.draining = page->draining ? page : used.draining;
        }
    }
    return used;
}

// No two images that are over half a page both ways would fit on one.
trp_group trp_group_of(const trp_atlas *atlas, const trp_region *region) {
    const trp_rect rect = region->spot.rect;
    if (TRP_MAX(rect.width, rect.height) > atlas->page_side ||
        TRP_MIN(rect.width, rect.height) > atlas->page_side / 2) {
        return region->levels > 1 ? TRP_GROUP_LARGE_MIPMAPPED : TRP_GROUP_LARGE;
    }
    return region->levels > 1 ? TRP_GROUP_SMALL_MIPMAPPED : TRP_GROUP_SMALL;
}

// A page for mipmapped images has every level that halves exactly, so that it can take most of them.
static trp_page shared_shape(trp_group group, trp_size size) {
    const bool mipmapped = group == TRP_GROUP_SMALL_MIPMAPPED || group == TRP_GROUP_LARGE_MIPMAPPED;
    uint32_t levels = 1;
    while (mipmapped && (size.width | size.height) % (1 << levels) == 0) {
        levels++;
    }
    return (trp_page){.shelves.size = size, .levels = levels, .group = group};
}

static trp_page whole_shape(const trp_atlas *atlas, trp_group group) {
    return shared_shape(group, (trp_size){atlas->page_side, atlas->page_side});
}

static size_t whole_page_bytes(const trp_atlas *atlas, trp_group group) {
    const trp_page whole = whole_shape(atlas, group);
    return trp_page_bytes(&whole);
}

static size_t bound_on(const trp_atlas *atlas, trp_group group, size_t occupied_bytes) {
    return 2 * occupied_bytes + whole_page_bytes(atlas, group);
}

// Room for images that may never come must leave some of the budget to those that do, and to actors.
static size_t affordable_bytes(const trp_atlas *atlas) {
    return (atlas->gpu->budget - atlas->gpu->bytes) / 2;
}

static int32_t doubled_to_hold(int32_t side, int32_t length) {
    while (side < length) {
        side *= 2;
    }
    return side;
}

// Half a page each way that the image allows, or a quarter while the group holds little. Such pages pack badly and use
// up textures, so a group gets only a few.
static trp_page partial_shape(const trp_atlas *atlas, trp_group group, trp_rect image) {
    const usage used = usage_of(atlas, group);
    const bool little = used.occupied_bytes < whole_page_bytes(atlas, group) / 16;
    const int32_t parts = used.partial_pages >= MOST_PARTIAL_PAGES ? 1 : little ? 4 : 2;
    const int32_t least = TRP_MAX(atlas->page_side / parts, 1);
    return shared_shape(group, (trp_size){doubled_to_hold(least, image.width), doubled_to_hold(least, image.height)});
}

// Where a whole new page would come near the bound, the group or the atlas has the room but not in the right shape, and
// a part of a page tides it over. Mipmapped images begin that way too, since many games have only a few.
static trp_page next_small_shape(const trp_atlas *atlas, trp_group group, trp_rect image) {
    const usage used = usage_of(atlas, group);
    const size_t half = whole_page_bytes(atlas, group) / 2;
    const bool sparse =
        used.page_bytes + half > 2 * used.occupied_bytes || atlas->page_bytes + half > 2 * atlas->occupied_bytes;
    const bool first = group == TRP_GROUP_SMALL && used.pages == 0;
    return sparse && !first ? partial_shape(atlas, group, image) : whole_shape(atlas, group);
}

static int32_t tallest_under(const trp_shelf *shelf, int32_t limit) {
    int32_t tallest = 0;
    for (trp_link *link = shelf->spots.first; link != NULL; link = link->next) {
        const int32_t height = TRP_OWNER(link, trp_spot, link)->rect.height;
        tallest = height < limit ? TRP_MAX(tallest, height) : tallest;
    }
    return tallest;
}

// The images to come are probably like those that are here, so a row holds any that is under twice as tall as this.
static int32_t row_height_for(const trp_atlas *atlas, trp_group group, const trp_spot *spot) {
    int32_t height = spot->rect.height;
    for (trp_link *link = atlas->pages.first; link != NULL; link = link->next) {
        const trp_page *page = TRP_OWNER(link, trp_page, link);
        for (trp_link *row = page->shelves.list.first; page->group == group && row != NULL; row = row->next) {
            height = TRP_MAX(height, tallest_under(TRP_OWNER(row, trp_shelf, link), 2 * spot->rect.height));
        }
    }
    return trp_align_up(height, spot->alignment);
}

// A page for a large image and others like it, of at most `bytes` unless the image alone needs more. Rows are as long
// as they can be, since each ends in a scrap.
static trp_page grid_shape(const trp_atlas *atlas, const trp_region *region, size_t bytes) {
    const trp_group group = trp_group_of(atlas, region);
    const trp_size cell = {region->spot.rect.width, row_height_for(atlas, group, &region->spot)};
    const int32_t longest = TRP_MIN(atlas->max_texture_side, LONGEST_GRID_SIDE);
    const size_t most_columns = (size_t)TRP_MAX(longest / cell.width, 1);
    const size_t most_rows = (size_t)TRP_MAX(longest / cell.height, 1);
    const size_t allowed = TRP_MIN(bytes, affordable_bytes(atlas));
    const size_t finest_bytes = region->levels > 1 ? allowed / 4 * 3 : allowed;
    const size_t cells = TRP_MIN(finest_bytes / trp_levels_bytes(cell, 1), most_columns * most_rows);
    if (cells < 2) {
        return trp_group_exact_shape(atlas, region);
    }
    const size_t rows = (cells + most_columns - 1) / most_columns;
    trp_page shape = shared_shape(group, (trp_size){(int32_t)(cells / rows) * cell.width, (int32_t)rows * cell.height});
    shape.shelves.row_height = cell.height;
    return shape;
}

// Each page doubles the group's room, so their number grows as a logarithm, as far as the bound allows.
static trp_page next_large_shape(const trp_atlas *atlas, trp_group group, const trp_region *region) {
    if (usage_of(atlas, TRP_GROUP_LARGE).pages + usage_of(atlas, TRP_GROUP_LARGE_MIPMAPPED).pages < EXACT_LARGE_PAGES) {
        return trp_group_exact_shape(atlas, region);
    }
    const usage used = usage_of(atlas, group);
    const size_t bound = bound_on(atlas, group, used.occupied_bytes + region->bytes);
    const size_t wanted = TRP_MAX(used.page_bytes, whole_page_bytes(atlas, group));
    return grid_shape(atlas, region, TRP_MIN(wanted, bound - TRP_MIN(bound, used.page_bytes)));
}

trp_page trp_group_next_shape(const trp_atlas *atlas, const trp_region *region) {
    const trp_group group = trp_group_of(atlas, region);
    return trp_group_is_large(group) ? next_large_shape(atlas, group, region)
                                     : next_small_shape(atlas, group, region->spot.rect);
}

// A large image counts towards the size of its group's next page, wherever it is.
trp_page trp_group_exact_shape(const trp_atlas *atlas, const trp_region *region) {
    const trp_group group = trp_group_of(atlas, region);
    return (trp_page){.shelves.size = {region->spot.rect.width, region->spot.rect.height},
                      .levels = region->levels,
                      .group = trp_group_is_large(group) ? group : TRP_GROUP_NONE};
}

trp_page trp_group_shape_for_rest(const trp_atlas *atlas, const trp_region *region) {
    const trp_page *page = region->page;
    return trp_group_is_large(page->group) ? grid_shape(atlas, region, page->occupied_bytes / 2 * 3)
                                           : partial_shape(atlas, page->group, region->spot.rect);
}

bool trp_group_exceeds_bound(const trp_atlas *atlas, trp_group group) {
    const usage used = usage_of(atlas, group);
    return used.page_bytes > bound_on(atlas, group, used.occupied_bytes);
}

trp_page *trp_group_spare_page(const trp_atlas *atlas, trp_group group) {
    const usage used = usage_of(atlas, group);
    if (used.emptiest == NULL || used.draining != NULL) {
        return used.draining;
    }
    const size_t rest = used.page_bytes - trp_page_bytes(used.emptiest);
    const bool spare = trp_group_is_large(group) ? trp_group_exceeds_bound(atlas, group)
                                                 : (double)used.occupied_bytes <= COMFORTABLE_FILL * (double)rest;
    return spare ? used.emptiest : NULL;
}

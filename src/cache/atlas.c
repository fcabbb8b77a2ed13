#include "cache/atlas.h"

#include "base/error.h"
#include "base/memory.h"

size_t trp_page_bytes(const trp_page *page) {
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
    TRP_TRY(trp_gpu_claim(atlas->gpu, trp_page_bytes(&shape)));
    *page = TRP_NEW(atlas->allocator, trp_page);
    const trp_result result = *page != NULL ? make_texture(atlas, &shape) : TRP_ERROR_OUT_OF_MEMORY;
    if (result != TRP_OK) {
        trp_free(atlas->allocator, *page);
        trp_gpu_refund(atlas->gpu, trp_page_bytes(&shape));
        return result;
    }
    **page = shape;
    trp_list_append(&atlas->pages, &(*page)->link);
    atlas->page_bytes += trp_page_bytes(&shape);
    atlas->settled = false;
    return TRP_OK;
}

static void remove_if_empty(trp_atlas *atlas, trp_page *page) {
    if (page->shelves.list.count > 0) {
        return;
    }
    trp_gpu_destroy_texture(atlas->gpu, &page->texture);
    trp_gpu_refund(atlas->gpu, trp_page_bytes(page));
    atlas->page_bytes -= trp_page_bytes(page);
    trp_list_remove(&atlas->pages, &page->link);
    trp_free(atlas->allocator, page);
}

trp_region *trp_atlas_new_region(const trp_atlas *atlas, trp_size size, uint32_t levels, size_t bytes, void *owner) {
    trp_region *region = TRP_NEW(atlas->allocator, trp_region);
    if (region != NULL) {
        const trp_spot spot = {.rect = {0, 0, size.width, size.height}, .alignment = 1 << (levels - 1)};
        *region = (trp_region){.spot = spot, .levels = levels, .bytes = bytes, .owner = owner};
    }
    return region;
}

trp_result trp_atlas_place_on_page(trp_atlas *atlas, trp_page *page, trp_search search, trp_region *region) {
    if (page->levels < region->levels) {
        return TRP_OK;
    }
    TRP_TRY(trp_shelves_place(&page->shelves, atlas->allocator, search, &region->spot));
    if (region->spot.shelf != NULL) {
        region->page = page;
        page->occupied_bytes += region->bytes;
        atlas->occupied_bytes += region->bytes;
    }
    return TRP_OK;
}

trp_result trp_atlas_place_on_new_page(trp_atlas *atlas, trp_page shape, trp_region *region) {
    trp_page *page = NULL;
    TRP_TRY(add_page(atlas, shape, &page));
    const trp_result result = trp_atlas_place_on_page(atlas, page, TRP_SEARCH_NEW_SHELF, region);
    remove_if_empty(atlas, page);
    return result;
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

trp_result trp_atlas_write(trp_atlas *atlas, const trp_region *region, const trp_bitmap *bitmap, uint32_t level,
                           trp_rect rect) {
    const trp_point corner = {(region->spot.rect.x >> level) + rect.x, (region->spot.rect.y >> level) + rect.y};
    return trp_gpu_write_texture(atlas->gpu, region->page->texture, level, corner,
                                 trp_bitmap_part(bitmap, level, rect));
}

void trp_atlas_narrow(trp_atlas *atlas, int32_t max_texture_side) {
    atlas->max_texture_side = TRP_MIN(atlas->max_texture_side, max_texture_side);
    while (atlas->page_side > atlas->max_texture_side) {
        atlas->page_side /= 2;
    }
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

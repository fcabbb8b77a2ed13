// The textures that images live in. A page exists for as long as something is on it.
#ifndef TRP_ATLAS_H
#define TRP_ATLAS_H

#include "cache/shelves.h"
#include "gpu/gpu.h"
#include "image/bitmap.h"

typedef enum trp_page_kind {
    TRP_PAGE_UPLOADED,
    TRP_PAGE_TARGET,
    TRP_PAGE_WRAPPED, ///< The host's memory, so it counts as no bytes. Whoever places it gives it its texture.
} trp_page_kind;

/// Images share a page only with their own group. So other images pay for no mip levels, and a small one never keeps a
/// vast page alive.
typedef enum trp_group {
    TRP_GROUP_NONE, ///< Of a page that takes no second image.
    TRP_GROUP_SMALL,
    TRP_GROUP_SMALL_MIPMAPPED,
    TRP_GROUP_LARGE,
    TRP_GROUP_LARGE_MIPMAPPED,
    TRP_GROUP_COUNT,
} trp_group;

typedef struct trp_page {
    trp_link link;
    trp_page_kind kind;
    trp_texture *texture;
    trp_shelves shelves;
    uint32_t levels;
    trp_group group;
    bool draining;    ///< Compaction has made a page for its images, and is not to take that one for the emptiest.
    bool accumulates; ///< A target that is not cleared.
    uint8_t foreign;  ///< TRP_FOREIGN_*
    size_t occupied_bytes;
} trp_page;

/// One image's place. Its spot's corner and size halve exactly at each level, so the image's texels are the page's.
typedef struct trp_region {
    trp_spot spot;
    trp_page *page;
    uint32_t levels;
    size_t bytes;
    void *owner;
} trp_region;

typedef struct trp_atlas {
    const trp_allocator *allocator;
    trp_gpu *gpu;
    int32_t page_side;
    int32_t max_texture_side; ///< The device's.
    trp_list pages;
    size_t page_bytes, occupied_bytes;
    bool settled; ///< Nothing was freed, and no page added, since compaction last found no move to make.
} trp_atlas;

size_t trp_page_bytes(const trp_page *page);

/// A region that is on no page yet, or null for want of memory.
trp_region *trp_atlas_new_region(const trp_atlas *atlas, trp_size size, uint32_t levels, size_t bytes, void *owner);

/// Leaves the region's page null if this one has no room.
trp_result trp_atlas_place_on_page(trp_atlas *atlas, trp_page *page, trp_search search, trp_region *region);

/// Makes a page of a shape that the region fits. Returns TRP_ERROR_LIMIT if that would exceed the GPU budget.
trp_result trp_atlas_place_on_new_page(trp_atlas *atlas, trp_page shape, trp_region *region);

/// Accepts null. Writes and draws keep their order on the device, so the place can be reused at once.
void trp_atlas_remove(trp_atlas *atlas, trp_region *region);

/// Uploads a rectangle of one of the bitmap's levels to its region.
trp_result trp_atlas_write(trp_atlas *atlas, const trp_region *region, const trp_bitmap *bitmap, uint32_t level,
                           trp_rect rect);

/// Keeps later pages within the limit of a device that has taken over.
void trp_atlas_narrow(trp_atlas *atlas, int32_t max_texture_side);

/// Destroys the pages' textures, and makes them again, empty, for a change of device.
void trp_atlas_drop_textures(trp_atlas *atlas);
trp_result trp_atlas_make_textures(trp_atlas *atlas);

#endif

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

typedef struct trp_page {
    trp_link link;
    trp_page_kind kind;
    trp_texture *texture;
    trp_shelves shelves;
    uint32_t levels;
    bool shared;      ///< Otherwise it was made to measure for one image.
    bool accumulates; ///< A target that is not cleared.
    uint8_t foreign;  ///< TRP_FOREIGN_*
    size_t occupied_bytes;
} trp_page;

/// One image's place.
typedef struct trp_region {
    trp_spot spot;
    trp_page *page;
    size_t bytes;
    void *owner;
} trp_region;

typedef struct trp_atlas {
    const trp_allocator *allocator;
    trp_gpu *gpu;
    int32_t page_side;
    trp_list pages;
    size_t page_bytes, occupied_bytes;
    bool settled; ///< Nothing was freed since compaction last found no move to make.
} trp_atlas;

/// Finds room for a bitmap, on a new page if need be. Returns TRP_ERROR_LIMIT if that would exceed the GPU budget.
/// With `to_measure`, a new page is no larger than the bitmap.
trp_result trp_atlas_place(trp_atlas *atlas, const trp_bitmap *bitmap, bool to_measure, void *owner,
                           trp_region **region);

/// Makes a page of that shape, and a region with no owner that fills it. Fails as trp_atlas_place() does.
trp_result trp_atlas_place_apart(trp_atlas *atlas, trp_page shape, trp_region **region);

/// Accepts null. Writes and draws keep their order on the device, so the place can be reused at once.
void trp_atlas_remove(trp_atlas *atlas, trp_region *region);

/// If a page can be spared, gives a second place to an image on the emptiest, or to one in its way. Else null.
trp_region *trp_atlas_plan_move(trp_atlas *atlas);

/// Uploads a rectangle of one of the bitmap's levels to its region.
trp_result trp_atlas_write(trp_atlas *atlas, const trp_region *region, const trp_bitmap *bitmap, uint32_t level,
                           trp_rect rect);

/// Destroys the pages' textures, and makes them again, empty, for a change of device.
void trp_atlas_drop_textures(trp_atlas *atlas);
trp_result trp_atlas_make_textures(trp_atlas *atlas);

#endif

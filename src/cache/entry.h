// One image of the cache.
#ifndef TRP_ENTRY_H
#define TRP_ENTRY_H

#include "base/failure.h"
#include "base/map.h"
#include "cache/atlas.h"
#include "image/load.h"

typedef struct trp_entry {
    trp_map_node node;
    trp_link link;      ///< In the cache's entries.
    trp_link warm_link; ///< In its warm list, while there is no lease.
    size_t leases;
    trp_image_desc desc;  ///< With the resolved URL, and no content.
    uint64_t fingerprint; ///< Of content given from memory; else 0.
    bool edited;          ///< Its pixels were updated, so they no longer stand for the URL.
    bool forgotten;       ///< It serves those who lease it, and no key finds it.

    /// Ready as long as there are pixels to show, whatever becomes of a reload.
    trp_status status;
    trp_bitmap bitmap; ///< The host's copy: crops are measured on it, and moves and recovery upload from it.
    trp_region *region;
    uint64_t version;        ///< Changes with the status, the failure, the bitmap, its place or a crop's visible part.
    uint64_t bitmap_version; ///< Changes when every crop must be measured again, as for another bitmap.
    uint64_t pixel_version;  ///< Changes with any pixel.
    bool is_outlined;        ///< Outlines of glyphs have been made from its pixels.

    trp_load *load;       ///< The newest, until it has ended.
    bool decoded;         ///< That load is back, and in the cache's uploads.
    trp_failure *failure; ///< Why the newest load failed.

    trp_map crops;
    trp_list idle_crops;
    struct trp_crop_grid *crop_grid; ///< Null until the first edit.
    size_t tally;                    ///< Scratch for statistics.
    _Alignas(uint32_t) char key[];   ///< The options, any repack, then the URL.
} trp_entry;

/// Whether it is a target or a host's texture, whose bitmap has a size and no pixels.
static inline bool trp_entry_is_surface(const trp_entry *entry) {
    return entry->region != NULL && entry->region->page->kind != TRP_PAGE_UPLOADED;
}

#endif

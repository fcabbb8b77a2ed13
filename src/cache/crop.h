// A crop: what is known of one rectangle of an entry's pixels. It is cached in the entry, and dies with it.
#ifndef TRP_CROP_H
#define TRP_CROP_H

#include "cache/entry.h"
#include <troupe/sheet.h>

typedef struct trp_outline trp_outline;

typedef struct trp_crop {
    trp_map_node node;
    trp_link link;               ///< In the entry's idle crops, while it has no user.
    trp_link cell_link;          ///< In a cell of the entry's grid, if it has one.
    struct trp_crop *next_found; ///< Scratch for trp_crop_grid_find().
    trp_entry *entry;
    size_t users;
    trp_rect rect;
    uint64_t bitmap_version; ///< The entry's, when the rest was measured.
    trp_rect visible;        ///< The part that is not transparent, in the image. All zero if there is none.
    uint8_t top_mip;         ///< The coarsest level that has a texel wholly inside `rect`.
    /// The texels that show in each row of `rect`, then in each column. Null until an edit meets an edge of `visible`.
    int32_t *counts;
    trp_outline *outlines[TRP_TURN_270 + 1]; ///< For each way up that it has been asked for.
} trp_crop;

/// Forgets all that is known of the crop's pixels, and finds `visible` and `top_mip`.
void trp_crop_measure(const trp_allocator *allocator, trp_crop *crop);

/// These keep `visible` right across an edit of `part`, which lies in the crop.
void trp_crop_begin_edit(trp_crop *crop, trp_rect part);
void trp_crop_end_edit(const trp_allocator *allocator, trp_crop *crop, trp_rect part);

/// Takes an idle crop out of its entry's map and list, and frees it.
void trp_crop_destroy(const trp_allocator *allocator, trp_crop *crop);

#endif

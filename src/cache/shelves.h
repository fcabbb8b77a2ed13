// Packing rectangles into a square on shelves. Free space is simply the gaps between what is placed, so freeing
// needs no memory and always merges.
#ifndef TRP_SHELVES_H
#define TRP_SHELVES_H

#include "base/list.h"
#include <troupe/base.h>

typedef struct trp_shelf {
    trp_link link;
    int32_t y, height, used_width;
    trp_list spots; ///< Left to right.
} trp_shelf;

/// A placed rectangle.
typedef struct trp_spot {
    trp_link link;
    trp_shelf *shelf;
    trp_rect rect;
} trp_spot;

typedef struct trp_shelves {
    trp_size size;
    trp_list list; ///< Top to bottom.
} trp_shelves;

/// Where to look, from least waste to most.
typedef enum trp_search {
    TRP_SEARCH_SNUG_SHELF,
    TRP_SEARCH_NEW_SHELF,
    TRP_SEARCH_ANY_SHELF,
    TRP_SEARCH_COUNT,
} trp_search;

/// Places a spot whose width and height are set. Its `shelf` stays null if there is no room.
trp_result trp_shelves_place(trp_shelves *shelves, const trp_allocator *allocator, trp_search search, trp_spot *spot);

void trp_shelves_remove(trp_shelves *shelves, const trp_allocator *allocator, trp_spot *spot);

#endif

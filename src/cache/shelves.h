// Packing rectangles onto shelves. Free space is simply the gaps between what is placed, so freeing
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
    int32_t alignment; ///< Its x and y are multiples of this power of two.
} trp_spot;

typedef struct trp_shelves {
    trp_size size;
    int32_t row_height; ///< Unless 0, the height of a shelf for any spot that fills over half of that.
    trp_list list;      ///< Top to bottom.
} trp_shelves;

/// Where to look, from least waste to most.
typedef enum trp_search {
    TRP_SEARCH_SNUG_SHELF,
    TRP_SEARCH_NEW_SHELF,
    TRP_SEARCH_ANY_SHELF,
    TRP_SEARCH_COUNT,
} trp_search;

/// Rounds up to a multiple of a power of two.
static inline int32_t trp_align_up(int32_t value, int32_t alignment) {
    return (value + alignment - 1) & -alignment;
}

/// Places a spot whose width, height and alignment are set. Its `shelf` stays null if there is no room.
trp_result trp_shelves_place(trp_shelves *shelves, const trp_allocator *allocator, trp_search search, trp_spot *spot);

void trp_shelves_remove(trp_shelves *shelves, const trp_allocator *allocator, trp_spot *spot);

#endif

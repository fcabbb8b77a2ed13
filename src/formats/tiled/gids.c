#include "formats/tiled/gids.h"

#include "base/compare.h"
#include "formats/tiled/tilesets.h"
#include <stdlib.h>

// Of two tilesets that start at one gid, which happens when the first is empty, the later counts.
static int compare_ranges(const void *first, const void *second) {
    const trp_gid_range *a = first;
    const trp_gid_range *b = second;
    return a->first != b->first ? TRP_COMPARE(a->first, b->first) : TRP_COMPARE(a->tileset->number, b->tileset->number);
}

void trp_tiled_sort_ranges(trp_gid_ranges *ranges) {
    if (ranges->count > 0) {
        qsort(ranges->items, ranges->count, sizeof *ranges->items, compare_ranges);
    }
}

trp_tiled_tile *trp_tiled_find_tile(trp_tiled_map *map, const trp_gid_ranges *ranges, uint32_t gid) {
    const uint32_t number = gid & TRP_TILE_NUMBER;
    size_t found = 0;
    for (size_t left = ranges->count; left > 1; left -= left / 2) {
        found += ranges->items[found + left / 2].first <= number ? left / 2 : 0;
    }
    if (ranges->count == 0 || ranges->items[found].first > number) {
        return NULL;
    }
    return trp_tiled_need_picture(map, ranges->items[found].tileset, number - ranges->items[found].first);
}

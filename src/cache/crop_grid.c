// Each level's cells are twice the side of the last's. A crop is listed once: in the finest level whose cells are as
// large as it is, in the cell that has its top left corner.
#include "cache/crop_grid.h"

#include "base/rect.h"
#include <string.h>

enum { FINEST_SHIFT = 5, MOST_LEVELS = 16 - FINEST_SHIFT };

typedef struct trp_crop_grid {
    trp_size size;
    uint32_t top_level;         ///< It has one cell.
    size_t starts[MOST_LEVELS]; ///< Where each level's cells begin.
    trp_list cells[];
} trp_crop_grid;

// A crop of an earlier bitmap may lie outside this one.
static size_t cell_along(int32_t position, int32_t length, uint32_t level) {
    return (size_t)TRP_MIN(TRP_MAX(position, 0), length - 1) >> (FINEST_SHIFT + level);
}

static size_t cells_along(int32_t length, uint32_t level) {
    return cell_along(length, length, level) + 1;
}

static trp_list *cell_at(trp_crop_grid *grid, uint32_t level, size_t column, size_t row) {
    return &grid->cells[grid->starts[level] + row * cells_along(grid->size.width, level) + column];
}

static trp_list *cell_of(trp_crop_grid *grid, trp_rect rect) {
    uint32_t level = 0;
    while (level < grid->top_level && TRP_MAX(rect.width, rect.height) > 1 << (FINEST_SHIFT + level)) {
        level++;
    }
    return cell_at(grid, level, cell_along(rect.x, grid->size.width, level),
                   cell_along(rect.y, grid->size.height, level));
}

void trp_crop_grid_add(trp_crop *crop) {
    if (crop->entry->crop_grid != NULL) {
        trp_list_append(cell_of(crop->entry->crop_grid, crop->rect), &crop->cell_link);
    }
}

void trp_crop_grid_remove(trp_crop *crop) {
    if (crop->entry->crop_grid != NULL) {
        trp_list_remove(cell_of(crop->entry->crop_grid, crop->rect), &crop->cell_link);
    }
}

static trp_crop_grid *create_grid(const trp_allocator *allocator, trp_size size) {
    size_t starts[MOST_LEVELS] = {0};
    uint32_t top = 0;
    for (; TRP_MAX(size.width, size.height) > 1 << (FINEST_SHIFT + top); top++) {
        starts[top + 1] = starts[top] + cells_along(size.width, top) * cells_along(size.height, top);
    }
    trp_crop_grid *grid = trp_allocate_zeroed(allocator, 1, sizeof *grid + (starts[top] + 1) * sizeof *grid->cells);
    if (grid != NULL) {
        grid->size = size;
        grid->top_level = top;
        memcpy(grid->starts, starts, sizeof starts);
    }
    return grid;
}

bool trp_crop_grid_provide(const trp_allocator *allocator, trp_entry *entry) {
    const trp_size size = entry->bitmap.size;
    if (entry->crop_grid != NULL && entry->crop_grid->size.width == size.width &&
        entry->crop_grid->size.height == size.height) {
        return true;
    }
    trp_free(allocator, entry->crop_grid);
    entry->crop_grid = create_grid(allocator, size);
    for (size_t i = 0; i < entry->crops.capacity; i++) {
        for (trp_map_node *node = entry->crops.buckets[i]; node != NULL; node = node->next) {
            trp_crop_grid_add(TRP_OWNER(node, trp_crop, node));
        }
    }
    return entry->crop_grid != NULL;
}

static trp_crop *add_overlapping(const trp_list *cell, trp_rect area, trp_crop *found) {
    for (trp_link *link = cell->first; link != NULL; link = link->next) {
        trp_crop *crop = TRP_OWNER(link, trp_crop, cell_link);
        if (trp_rect_overlap(crop->rect, area).width > 0) {
            crop->next_found = found;
            found = crop;
        }
    }
    return found;
}

trp_crop *trp_crop_grid_find(const trp_entry *entry, trp_rect area) {
    trp_crop_grid *grid = entry->crop_grid;
    const trp_size size = grid->size;
    trp_crop *found = NULL;
    for (uint32_t level = 0; level <= grid->top_level; level++) {
        const int32_t reach = (1 << (FINEST_SHIFT + level)) - 1;
        const size_t last_column = cell_along(area.x + area.width - 1, size.width, level);
        const size_t last_row = cell_along(area.y + area.height - 1, size.height, level);
        for (size_t row = cell_along(area.y - reach, size.height, level); row <= last_row; row++) {
            for (size_t column = cell_along(area.x - reach, size.width, level); column <= last_column; column++) {
                found = add_overlapping(cell_at(grid, level, column, row), area, found);
            }
        }
    }
    return found;
}

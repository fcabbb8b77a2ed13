#include "formats/tiled/bounds.h"

#include <math.h>

// Tiled measures an infinite map in blocks of this many cells, whatever the size of its chunks.
enum { BLOCK = 16 };

static trp_extent cells_of(const trp_tiled_map *map) {
    const trp_extent *painted = &map->painted;
    if (!map->infinite) {
        return (trp_extent){0, 0, map->grid.cells.width, map->grid.cells.height};
    }
    if (painted->right == painted->left) {
        return (trp_extent){0, 0, 1, 1};
    }
    return (trp_extent){floor(painted->left / BLOCK) * BLOCK, floor(painted->top / BLOCK) * BLOCK,
                        ceil(painted->right / BLOCK) * BLOCK, ceil(painted->bottom / BLOCK) * BLOCK};
}

// Tiled 1.8 exports an infinite isometric map off centre. That gives way only where it would cut cells off.
static trp_extent grid_bounds(const trp_tiled_map *map) {
    const trp_extent cells = cells_of(map);
    const trp_extent centered = trp_grid_extent(&map->grid, cells);
    if (!map->infinite || map->grid.orientation != TRP_ISOMETRIC) {
        return centered;
    }
    const double width = map->grid.tile.width;
    const double left = trunc((cells.left + cells.top) * width / 2);
    const double right = left + centered.right - centered.left;
    for (size_t i = 0; i < map->cells.count; i++) {
        const double x = map->cells.items[i].corner.x;
        if (x < left || x + width > right) {
            return centered;
        }
    }
    return (trp_extent){left, centered.top, right, centered.bottom};
}

trp_extent trp_tiled_bounds(const trp_tiled_map *map) {
    const trp_extent grid = grid_bounds(map);
    trp_extent bounds = grid;
    for (size_t i = 0; i < map->layers.count; i++) {
        const trp_vec2 offset = map->layers.items[i].desc.offset;
        bounds = (trp_extent){
            fmin(bounds.left, grid.left + floorf(offset.x)), fmin(bounds.top, grid.top + floorf(offset.y)),
            fmax(bounds.right, grid.right + ceilf(offset.x)), fmax(bounds.bottom, grid.bottom + ceilf(offset.y))};
    }
    bounds.right = fmax(bounds.right, bounds.left + 1);
    bounds.bottom = fmax(bounds.bottom, bounds.top + 1);
    return bounds;
}

#include "formats/tiled/bounds.h"

#include <math.h>

// Tiled measures an infinite map in blocks of this many cells, whatever the size of its chunks.
enum { BLOCK = 16 };

trp_extent trp_tiled_cell_bounds(const trp_tiled_map *map) {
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

static trp_extent with_offsets(const trp_tiled_map *map, trp_extent grid) {
    trp_extent bounds = {grid.left, grid.top, fmax(grid.right, grid.left + 1), fmax(grid.bottom, grid.top + 1)};
    for (size_t i = 0; i < map->layers.count; i++) {
        const trp_vec2 offset = map->layers.items[i].desc.offset;
        bounds = (trp_extent){
            fmin(bounds.left, grid.left + floorf(offset.x)), fmin(bounds.top, grid.top + floorf(offset.y)),
            fmax(bounds.right, grid.right + ceilf(offset.x)), fmax(bounds.bottom, grid.bottom + ceilf(offset.y))};
    }
    return bounds;
}

static bool spans_every_cell(const trp_tiled_map *map, double left, double right) {
    for (size_t i = 0; i < map->layers.count; i++) {
        const trp_tiled_layer *layer = &map->layers.items[i];
        for (size_t cell = layer->first_cell; cell < layer->first_cell + layer->cell_count; cell++) {
            const double x =
                (double)trp_grid_cell_corner(&map->grid, map->cells.items[cell].at).x + layer->desc.offset.x;
            if (x < left || x + map->grid.tile.width > right) {
                return false;
            }
        }
    }
    return true;
}

trp_extent trp_tiled_bounds(const trp_tiled_map *map) {
    const trp_extent cells = trp_tiled_cell_bounds(map);
    const trp_extent grid = trp_grid_extent(&map->grid, cells);
    const trp_extent bounds = with_offsets(map, grid);
    if (!map->infinite || map->grid.orientation != TRP_ISOMETRIC) {
        return bounds;
    }
    // Tiled 1.8 frames such a map off centre, which is followed unless it would cut cells off.
    const double shift = trunc((cells.left + cells.top) * map->grid.tile.width / 2) - grid.left;
    const trp_extent shifted = {bounds.left + shift, bounds.top, bounds.right + shift, bounds.bottom};
    return spans_every_cell(map, shifted.left, shifted.right) ? shifted : bounds;
}

#include "formats/tiled/bounds.h"

#include <math.h>

// Tiled measures an infinite map in blocks of this many cells, whatever the size of its chunks.
enum { BLOCK = 16 };

trp_tiled_extent trp_tiled_cell_bounds(const trp_tiled_map *map) {
    const trp_rect painted = map->painted;
    if (!map->infinite) {
        return (trp_tiled_extent){0, 0, map->size.width, map->size.height};
    }
    if (painted.width == 0) {
        return (trp_tiled_extent){0, 0, 1, 1};
    }
    return (trp_tiled_extent){floor((double)painted.x / BLOCK) * BLOCK, floor((double)painted.y / BLOCK) * BLOCK,
                              ceil(((double)painted.x + painted.width) / BLOCK) * BLOCK,
                              ceil(((double)painted.y + painted.height) / BLOCK) * BLOCK};
}

static trp_tiled_extent with_offsets(const trp_tiled_map *map, trp_tiled_extent grid, size_t layer_count) {
    trp_tiled_extent bounds = {grid.left, grid.top, fmax(grid.right, grid.left + 1), fmax(grid.bottom, grid.top + 1)};
    for (size_t i = 0; i < layer_count; i++) {
        const trp_vec2 offset = map->layers.items[i].desc.offset;
        bounds = (trp_tiled_extent){
            fmin(bounds.left, grid.left + floorf(offset.x)), fmin(bounds.top, grid.top + floorf(offset.y)),
            fmax(bounds.right, grid.right + ceilf(offset.x)), fmax(bounds.bottom, grid.bottom + ceilf(offset.y))};
    }
    return bounds;
}

static bool spans_chunk(const trp_tile_grid *grid, const trp_tile_chunk *chunk, double left, double right) {
    bool spans = true;
    for (uint32_t place = 0; place < TRP_CHUNK_CELLS; place++) {
        const double x = trp_lattice_corner(grid, trp_chunk_cell(chunk, place)).x;
        spans &= chunk->kinds[place] == 0 || (x >= left && x + grid->cell.width <= right);
    }
    return spans;
}

static bool spans_every_cell(const trp_tiled_map *map, double left, double right) {
    bool spans = true;
    for (size_t i = 0; i < map->layers.count; i++) {
        const trp_tiled_layer *layer = &map->layers.items[i];
        const double offset = layer->desc.offset.x;
        for (trp_link *link = layer->cells != NULL ? layer->cells->chunks.first : NULL; link != NULL && spans;
             link = link->next) {
            spans = spans_chunk(&map->grid, TRP_OWNER(link, trp_tile_chunk, link), left - offset, right - offset);
        }
    }
    return spans;
}

trp_tiled_extent trp_tiled_bounds(const trp_tiled_map *map) {
    const trp_tiled_extent cells = trp_tiled_cell_bounds(map);
    const trp_tiled_extent grid = trp_tiled_grid_extent(&map->grid, cells);
    const trp_tiled_extent bounds = with_offsets(map, grid, map->node->parent == NULL ? map->layers.count : 0);
    if (!map->infinite || map->grid.orientation != TRP_ORIENTATION_ISOMETRIC) {
        return bounds;
    }
    // Tiled 1.8 frames such a map off centre, which is followed unless it would cut cells off.
    const double shift = trunc((cells.left + cells.top) * map->grid.cell.width / 2) - grid.left;
    const trp_tiled_extent shifted = {bounds.left + shift, bounds.top, bounds.right + shift, bounds.bottom};
    return spans_every_cell(map, shifted.left, shifted.right) ? shifted : bounds;
}

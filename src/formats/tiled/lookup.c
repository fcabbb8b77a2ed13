#include "formats/tiled/lookup.h"

#include "base/compare.h"
#include "formats/world_format.h"
#include "world/world.h"
#include <stdlib.h>
#include <string.h>

// The data of a tile layer's node. That of the map's node is its grid.
typedef struct kept_layer {
    size_t count;
    trp_kept_cell cells[];
} kept_layer;

// For any struct that starts with its column and row.
static int compare_places(const void *first, const void *second) {
    const trp_point *a = first;
    const trp_point *b = second;
    return a->y != b->y ? TRP_COMPARE(a->y, b->y) : TRP_COMPARE(a->x, b->x);
}

const trp_cell *trp_tiled_keep_tiles(trp_tiled_map *map) {
    trp_tiled_grid *grid = trp_builder_allocate(map->builder, 1, sizeof *grid);
    trp_cell *fillings = trp_builder_allocate(map->builder, map->frames.count + 1, sizeof *fillings);
    if (grid == NULL || fillings == NULL) {
        return NULL;
    }
    *grid = map->grid;
    trp_builder_set_data(map->node, grid);
    for (size_t i = 0; i < map->frames.count; i++) {
        const trp_tile *tile = map->frames.items[i];
        fillings[i] = (trp_cell){tile->tileset != NULL ? tile->tileset->node : NULL, tile->id, tile->node};
    }
    return fillings;
}

// Only the chunks of an infinite map come out of order.
static void sort(trp_tiled_cell *cells, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (compare_places(&cells[i - 1], &cells[i]) > 0) {
            qsort(cells, count, sizeof *cells, compare_places);
            return;
        }
    }
}

trp_kept_cell *trp_tiled_keep_cells(trp_tiled_map *map, const trp_tiled_layer *layer, const trp_cell *fillings) {
    trp_tiled_cell *cells = map->cells.items + layer->first_cell;
    const size_t count = layer->cell_count;
    // One cell more makes room for the count.
    kept_layer *kept = trp_builder_allocate(map->builder, count + 1, sizeof(trp_kept_cell));
    if (kept == NULL) {
        return NULL;
    }
    sort(cells, count);
    kept->count = count;
    for (size_t i = 0; i < count; i++) {
        kept->cells[i] = (trp_kept_cell){cells[i].at, &fillings[cells[i].stamp & TRP_GID_NUMBER]};
    }
    trp_builder_set_data(layer->node, kept);
    return kept->cells;
}

trp_cell trp_node_cell(const trp_node *layer, trp_point cell) {
    const kept_layer *kept = layer != NULL && strcmp(layer->type, "tilelayer") == 0 ? trp_builder_data(layer) : NULL;
    const trp_kept_cell *found =
        kept != NULL ? bsearch(&cell, kept->cells, kept->count, sizeof *kept->cells, compare_places) : NULL;
    if (found == NULL) {
        return (trp_cell){0};
    }
    trp_cell filled = *found->filling;
    filled.actor = found->actor;
    return filled;
}

static const trp_tiled_grid *grid_of(const trp_world *world) {
    return world != NULL && world->info.format == trp_format_tiled.name ? trp_builder_data(world->info.root) : NULL;
}

trp_point trp_world_to_cell(const trp_world *world, trp_vec2 point) {
    const trp_tiled_grid *grid = grid_of(world);
    return grid != NULL ? trp_grid_cell_at(grid, point) : (trp_point){0};
}

trp_vec2 trp_world_from_cell(const trp_world *world, trp_point cell) {
    const trp_tiled_grid *grid = grid_of(world);
    return grid != NULL ? trp_grid_cell_middle(grid, cell) : (trp_vec2){0};
}

// The public calls that set and get cells.
#include "base/rect.h"
#include "tiles/kinds.h"
#include "tiles/lifting.h"
#include "tiles/overview.h"
#include "tiles/sprites.h"
#include "tiles/tilemaps.h"
#include <string.h>

static trp_result check_size(trp_rect cells) {
    return cells.width >= 0 && cells.height >= 0
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_ARGUMENT, "there are no %d x %d cells", cells.width, cells.height);
}

static trp_result check_block(const trp_tilemap_state *map, const trp_tile_block *block) {
    const trp_rect area = block->area;
    const trp_rect all = map->desc.cells;
    TRP_TRY(check_size(area));
    if (trp_rect_area(trp_rect_overlap(area, all)) != trp_rect_area(area)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "cells (%d, %d, %d, %d) are not all among the tilemap's (%d, %d, %d, %d)",
                        area.x, area.y, area.width, area.height, all.x, all.y, all.width, all.height);
    }
    const bool only_erases = block->tiles == NULL && (block->fill & TRP_TILE_NUMBER) == 0;
    return only_erases || trp_rect_area(area) == 0 || trp_lattice_is_within_reach(&map->desc.grid, area)
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_LIMIT, "cells (%d, %d, %d, %d) lie more than %d units from the layer's origin",
                          area.x, area.y, area.width, area.height, TRP_TILE_REACH);
}

// Does all that can fail, or nothing.
static trp_result prepare(trp_scene *scene, trp_tilemap_state *map, const trp_tile_block *block) {
    trp_cells *cells = &map->cells;
    const size_t kinds = cells->palette.count;
    const size_t chunks = cells->chunks.count;
    const size_t room = TRP_MAX_TILE_CHUNKS - trp_handles_in_use(&scene->tiles->chunks.handles);
    trp_result result = trp_cells_prepare(cells, scene->allocator, block, chunks + room);
    if (result == TRP_OK && cells->palette.count == kinds && cells->chunks.count == chunks) {
        return TRP_OK;
    }
    result = result == TRP_OK ? trp_tilemaps_take_in(scene, map) : result;
    while (result != TRP_OK && cells->chunks.count > chunks) {
        trp_tilemaps_remove_chunk(scene, map, TRP_OWNER(cells->chunks.last, trp_tile_chunk, link));
    }
    if (result != TRP_OK) {
        trp_kinds_shorten(scene, map, kinds);
        trp_cells_shorten_palette(cells, kinds);
    }
    trp_bindings_sweep(&scene->bindings);
    return result;
}

static trp_result put(trp_scene *scene, trp_tilemap tilemap, const trp_tile_block *block) {
    trp_tilemap_state *map = NULL;
    TRP_TRY(trp_tilemaps_find(scene, tilemap, &map));
    TRP_TRY(check_block(map, block));
    TRP_TRY(prepare(scene, map, block));
    trp_rect changed = {0};
    trp_chunk_walk walk = trp_cells_walk(&map->cells, block->area);
    for (trp_tile_chunk *chunk = NULL; (chunk = trp_chunk_walk_next(&walk)) != NULL;) {
        if (trp_cells_store(&map->cells, chunk, block)) {
            changed = trp_rect_union(changed, trp_rect_overlap(trp_chunk_area(chunk), block->area));
            chunk->filled > 0 ? trp_tile_sprites_touch(scene->tiles, chunk)
                              : trp_tilemaps_remove_chunk(scene, map, chunk);
        }
    }
    if (changed.width > 0) {
        trp_overview_touch(map, changed);
    }
    return TRP_OK;
}

trp_result trp_tilemap_set(trp_scene *scene, trp_tilemap tilemap, trp_point cell, trp_tile tile) {
    return trp_tilemap_fill(scene, tilemap, (trp_rect){cell.x, cell.y, 1, 1}, tile);
}

trp_result trp_tilemap_fill(trp_scene *scene, trp_tilemap tilemap, trp_rect cells, trp_tile tile) {
    return put(scene, tilemap, &(trp_tile_block){cells, .fill = tile});
}

trp_result trp_tilemap_write(trp_scene *scene, trp_tilemap tilemap, trp_rect cells, const trp_tile *tiles) {
    if (cells.width > 0 && cells.height > 0) {
        TRP_NEED(tiles);
    }
    return put(scene, tilemap, &(trp_tile_block){cells, tiles});
}

trp_result trp_tilemap_get(const trp_scene *scene, trp_tilemap tilemap, trp_point cell, trp_tile *tile) {
    trp_tilemap_state *map = NULL;
    TRP_TRY(trp_tilemaps_find(scene, tilemap, &map));
    TRP_NEED(tile);
    const trp_tile_chunk *chunk = trp_cells_find(&map->cells, cell);
    *tile = chunk != NULL ? trp_cells_tile(&map->cells, chunk, trp_chunk_place(cell)) : 0;
    return TRP_OK;
}

trp_result trp_tilemap_read(const trp_scene *scene, trp_tilemap tilemap, trp_rect cells, trp_tile *tiles) {
    trp_tilemap_state *map = NULL;
    TRP_TRY(trp_tilemaps_find(scene, tilemap, &map));
    TRP_TRY(check_size(cells));
    if (trp_rect_area(cells) == 0) {
        return TRP_OK;
    }
    TRP_NEED(tiles);
    memset(tiles, 0, (size_t)trp_rect_area(cells) * sizeof *tiles);
    trp_chunk_walk walk = trp_cells_walk(&map->cells, trp_rect_overlap(cells, map->occupied));
    for (const trp_tile_chunk *chunk = NULL; (chunk = trp_chunk_walk_next(&walk)) != NULL;) {
        const trp_rect part = trp_rect_overlap(trp_chunk_area(chunk), cells);
        for (int32_t y = part.y; y < part.y + part.height; y++) {
            trp_tile *row =
                tiles + (size_t)((int64_t)y - cells.y) * (size_t)cells.width + (size_t)((int64_t)part.x - cells.x);
            const uint32_t first = trp_chunk_place((trp_point){part.x, y});
            for (uint32_t x = 0; x < (uint32_t)part.width; x++) {
                row[x] = trp_cells_tile(&map->cells, chunk, first + x);
            }
        }
    }
    return TRP_OK;
}

trp_result trp_tilemap_get_actor(const trp_scene *scene, trp_tilemap tilemap, trp_point cell, trp_actor *actor) {
    trp_tilemap_state *map = NULL;
    TRP_TRY(trp_tilemaps_find(scene, tilemap, &map));
    TRP_NEED(actor);
    const trp_tile_chunk *chunk = trp_cells_find(&map->cells, cell);
    const uint32_t place = trp_chunk_place(cell);
    *actor = chunk != NULL && chunk->kinds[place] != 0 ? trp_cell_handle(scene->tiles, chunk, place) : (trp_actor){0};
    return TRP_OK;
}

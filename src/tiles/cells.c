#include "tiles/cells.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/rect.h"
#include <string.h>

enum { SIDE = TRP_TILE_CHUNK_SIDE, FEWEST_PLACES = 64 };

static int32_t chunk_start(int32_t cell) {
    return cell - (int32_t)((uint32_t)cell % SIDE);
}

static uint64_t chunks_along(int32_t first, int32_t count) {
    return count > 0 ? ((uint64_t)((uint32_t)first % SIDE) + (uint64_t)count + SIDE - 1) / SIDE : 0;
}

static uint64_t chunks_over(trp_rect area) {
    return chunks_along(area.x, area.width) * chunks_along(area.y, area.height);
}

void trp_cells_free(trp_cells *cells, const trp_allocator *allocator) {
    for (trp_link *link = cells->chunks.first; link != NULL;) {
        trp_tile_chunk *chunk = TRP_OWNER(link, trp_tile_chunk, link);
        link = link->next;
        trp_free(allocator, chunk->generations);
        trp_free(allocator, chunk);
    }
    trp_map_free(&cells->by_place, allocator);
    trp_free(allocator, cells->palette.items);
    trp_free(allocator, cells->places);
    *cells = (trp_cells){0};
}

size_t trp_cells_bytes(const trp_cells *cells) {
    return cells->chunks.count * sizeof(trp_tile_chunk) + cells->by_place.capacity * sizeof(trp_map_node *);
}

trp_tile_chunk *trp_cells_find(const trp_cells *cells, trp_point cell) {
    const trp_point first = {chunk_start(cell.x), chunk_start(cell.y)};
    trp_map_node *node = trp_map_find(&cells->by_place, (trp_bytes){&first, sizeof first});
    return node != NULL ? TRP_OWNER(node, trp_tile_chunk, node) : NULL;
}

void trp_cells_remove(trp_cells *cells, const trp_allocator *allocator, trp_tile_chunk *chunk) {
    cells->filled -= chunk->filled;
    trp_map_remove(&cells->by_place, &chunk->node);
    trp_list_remove(&cells->chunks, &chunk->link);
    trp_free(allocator, chunk->generations);
    trp_free(allocator, chunk);
}

trp_chunk_walk trp_cells_walk(const trp_cells *cells, trp_rect area) {
    const uint64_t places = chunks_over(area);
    return (trp_chunk_walk){cells,
                            area,
                            places == 0 || places > cells->chunks.count,
                            places > 0 ? cells->chunks.first : NULL,
                            chunk_start(area.x),
                            chunk_start(area.y)};
}

// The first cell of the next place for a chunk, row after row.
static bool next_place(trp_chunk_walk *walk, trp_point *first) {
    const trp_rect area = walk->area;
    if (area.width <= 0 || walk->y >= (int64_t)area.y + area.height) {
        return false;
    }
    *first = (trp_point){(int32_t)walk->x, (int32_t)walk->y};
    walk->x += SIDE;
    if (walk->x >= (int64_t)area.x + area.width) {
        walk->x = chunk_start(area.x);
        walk->y += SIDE;
    }
    return true;
}

trp_tile_chunk *trp_chunk_walk_next(trp_chunk_walk *walk) {
    trp_tile_chunk *chunk = NULL;
    for (trp_point first; chunk == NULL && !walk->follows_list && next_place(walk, &first);) {
        chunk = trp_cells_find(walk->cells, first);
    }
    while (chunk == NULL && walk->follows_list && walk->link != NULL) {
        trp_tile_chunk *listed = TRP_OWNER(walk->link, trp_tile_chunk, link);
        walk->link = walk->link->next;
        chunk = trp_rect_overlap(trp_chunk_area(listed), walk->area).width > 0 ? listed : NULL;
    }
    return chunk;
}

// Where a tile that is not 0 is in the hash table, or else the free place that it would take.
static TRP_INLINE uint32_t *place_of(const trp_cells *cells, trp_tile tile) {
    uint32_t at = (uint32_t)(tile * 0x9e3779b97f4a7c15U >> 32) & cells->place_mask;
    while (cells->places[at] != 0 && cells->palette.items[cells->places[at]] != tile) {
        at = (at + 1) & cells->place_mask;
    }
    return &cells->places[at];
}

void trp_cells_shorten_palette(trp_cells *cells, size_t count) {
    // No tile's search passes over one that came later.
    while (cells->palette.count > TRP_MAX(count, 1)) {
        *place_of(cells, cells->palette.items[cells->palette.count - 1]) = 0;
        cells->palette.count--;
    }
}

// Makes room for one more tile, and keeps the hash table at most a quarter full.
static trp_result widen_palette(trp_cells *cells, const trp_allocator *allocator) {
    TRP_TRY(TRP_RESERVE(allocator, cells->palette, cells->palette.count + 2));
    cells->palette.items[0] = 0;
    cells->palette.count = TRP_MAX(cells->palette.count, 1);
    if (4 * cells->palette.count <= cells->place_mask) {
        return TRP_OK;
    }
    const size_t count = TRP_MAX(2 * ((size_t)cells->place_mask + 1), (size_t)FEWEST_PLACES);
    uint32_t *places = trp_allocate_zeroed(allocator, count, sizeof *places);
    if (places == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_free(allocator, cells->places);
    cells->places = places;
    cells->place_mask = (uint32_t)(count - 1);
    for (uint32_t kind = 1; kind < cells->palette.count; kind++) {
        *place_of(cells, cells->palette.items[kind]) = kind;
    }
    return TRP_OK;
}

static inline bool is_blank(trp_tile tile) {
    return (tile & TRP_TILE_NUMBER) == 0;
}

static TRP_INLINE trp_result add_to_palette(trp_cells *cells, const trp_allocator *allocator, trp_tile tile) {
    if (cells->places != NULL && *place_of(cells, tile) != 0) {
        return TRP_OK;
    }
    TRP_TRY(widen_palette(cells, allocator));
    *place_of(cells, tile) = (uint32_t)cells->palette.count;
    cells->palette.items[cells->palette.count++] = tile;
    return TRP_OK;
}

static const trp_tile *row_of(const trp_tile_block *block, int32_t x, int32_t y) {
    return block->tiles + (size_t)(y - block->area.y) * (size_t)block->area.width + (size_t)(x - block->area.x);
}

// Sets `any` if that part of the block has a tile.
static trp_result add_part_to_palette(trp_cells *cells, const trp_allocator *allocator, const trp_tile_block *block,
                                      trp_rect part, bool *any) {
    for (int32_t y = 0; y < part.height; y++) {
        const trp_tile *row = row_of(block, part.x, part.y + y);
        for (int32_t x = 0; x < part.width; x++) {
            if (!is_blank(row[x])) {
                *any = true;
                TRP_TRY(add_to_palette(cells, allocator, row[x]));
            }
        }
    }
    return TRP_OK;
}

trp_result trp_cells_refuse(void) {
    return TRP_FAIL(TRP_ERROR_LIMIT, "the tiles take the scene over the limit TRP_MAX_TILE_CHUNKS of %d",
                    TRP_MAX_TILE_CHUNKS);
}

static trp_result add_chunk(trp_cells *cells, const trp_allocator *allocator, trp_point first, size_t most_chunks) {
    if (cells->chunks.count >= most_chunks) {
        return trp_cells_refuse();
    }
    trp_tile_chunk *chunk = TRP_NEW(allocator, trp_tile_chunk);
    if (chunk == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    chunk->first = first;
    if (trp_map_insert(&cells->by_place, allocator, &chunk->node, (trp_bytes){&chunk->first, sizeof first}) != TRP_OK) {
        trp_free(allocator, chunk);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_list_append(&cells->chunks, &chunk->link);
    return TRP_OK;
}

static trp_result prepare_fill(trp_cells *cells, const trp_allocator *allocator, const trp_tile_block *block,
                               size_t most_chunks) {
    uint64_t total = cells->chunks.count + chunks_over(block->area);
    for (trp_chunk_walk walk = trp_cells_walk(cells, block->area); total > most_chunks; total--) {
        if (trp_chunk_walk_next(&walk) == NULL) {
            return trp_cells_refuse();
        }
    }
    return add_to_palette(cells, allocator, block->fill);
}

trp_result trp_cells_prepare(trp_cells *cells, const trp_allocator *allocator, const trp_tile_block *block,
                             size_t most_chunks) {
    const bool fills = block->tiles == NULL;
    if (chunks_over(block->area) == 0 || (fills && is_blank(block->fill))) {
        return TRP_OK;
    }
    TRP_TRY(fills ? prepare_fill(cells, allocator, block, most_chunks) : TRP_OK);
    trp_chunk_walk walk = trp_cells_walk(cells, block->area);
    for (trp_point first; next_place(&walk, &first);) {
        const trp_rect part = trp_rect_overlap(block->area, (trp_rect){first.x, first.y, SIDE, SIDE});
        bool any = fills;
        TRP_TRY(fills ? TRP_OK : add_part_to_palette(cells, allocator, block, part, &any));
        TRP_TRY(any && trp_cells_find(cells, first) == NULL ? add_chunk(cells, allocator, first, most_chunks) : TRP_OK);
    }
    return TRP_OK;
}

static TRP_INLINE uint32_t kind_of(const trp_cells *cells, trp_tile tile) {
    return is_blank(tile) ? 0 : *place_of(cells, tile);
}

bool trp_cells_store(trp_cells *cells, trp_tile_chunk *chunk, const trp_tile_block *block) {
    const trp_rect part = trp_rect_overlap(block->area, trp_chunk_area(chunk));
    const uint32_t fill = block->tiles == NULL ? kind_of(cells, block->fill) : 0;
    uint32_t filled = chunk->filled;
    uint32_t differences = 0;
    for (int32_t y = 0; y < part.height; y++) {
        const trp_tile *row = block->tiles != NULL ? row_of(block, part.x, part.y + y) : NULL;
        uint32_t *kinds = &chunk->kinds[trp_chunk_place((trp_point){part.x, part.y + y})];
        for (int32_t x = 0; x < part.width; x++) {
            const uint32_t kind = row != NULL ? kind_of(cells, row[x]) : fill;
            if (kinds[x] >= TRP_CELL_LIFTED) {
                chunk->generations[kinds + x - chunk->kinds]++;
            }
            filled += (uint32_t)(kind != 0) - (uint32_t)(kinds[x] != 0);
            differences |= kinds[x] ^ kind;
            kinds[x] = kind;
        }
    }
    cells->filled += (size_t)filled - chunk->filled;
    chunk->filled = filled;
    return differences != 0;
}

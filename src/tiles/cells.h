// The cells of a tilemap, in chunks. They need no scene, so a loader fills them on its own thread.
#ifndef TRP_CELLS_H
#define TRP_CELLS_H

#include "base/list.h"
#include "base/map.h"
#include "base/memory.h"
#include <troupe/tilemap.h>

enum { TRP_CHUNK_CELLS = TRP_TILE_CHUNK_SIDE * TRP_TILE_CHUNK_SIDE };

/// As in trp_tilemap_desc.
static const trp_rect TRP_DEFAULT_CELLS = {-65536, -65536, 2 * 65536, 2 * 65536};

/// A cell's tile is an actor now, and the cell does not draw it.
#define TRP_CELL_LIFTED 0x80000000U

typedef struct trp_tile_chunk {
    trp_map_node node;
    trp_link link;
    trp_point first; ///< Its top left cell.
    uint32_t filled;

    // The rest but `kinds` are the tilemap's.
    uint32_t number;                 ///< Among the scene's chunks.
    struct trp_tilemap_state *owner; ///< Null until it has that.
    uint32_t *generations;           ///< Of each cell's handle. Null until a cell is lifted.
    struct trp_chunk_sprites *sprites;

    uint32_t kinds[TRP_CHUNK_CELLS]; ///< Row after row: places in the palette, maybe with TRP_CELL_LIFTED.
} trp_tile_chunk;

/// All zero is empty.
typedef struct trp_cells {
    trp_map by_place;
    trp_list chunks;             ///< In the order in which they were made.
    TRP_ARRAY(trp_tile) palette; ///< Each tile that has been written, after a 0.
    uint32_t *places;            ///< A hash table of places in the palette, where 0 is free.
    uint32_t place_mask;
    size_t filled;
} trp_cells;

/// Tiles for a rectangle of cells, which ends inside the range of int32_t.
typedef struct trp_tile_block {
    trp_rect area;
    const trp_tile *tiles; ///< Row after row; or null, and then each is `fill`.
    trp_tile fill;
} trp_tile_block;

/// Walks the chunks that overlap a rectangle, in no order. The one that it gave last may be removed meanwhile.
typedef struct trp_chunk_walk {
    const trp_cells *cells;
    trp_rect area;
    bool follows_list; ///< There are fewer chunks than places to look for one.
    trp_link *link;
    int64_t x, y;
} trp_chunk_walk;

void trp_cells_free(trp_cells *cells, const trp_allocator *allocator);

/// What the cells take.
size_t trp_cells_bytes(const trp_cells *cells);

/// Adds the block's tiles to the palette, and the chunks that it needs, up to `most_chunks` in all. What it has added
/// stays after a failure.
trp_result trp_cells_prepare(trp_cells *cells, const trp_allocator *allocator, const trp_tile_block *block,
                             size_t most_chunks);

/// TRP_ERROR_LIMIT, for a chunk too many.
trp_result trp_cells_refuse(void);

/// Writes what a prepared block has for one chunk, and returns whether that changed it.
bool trp_cells_store(trp_cells *cells, trp_tile_chunk *chunk, const trp_tile_block *block);

/// Takes the latest tiles, which no cell holds, out of the palette.
void trp_cells_shorten_palette(trp_cells *cells, size_t count);

void trp_cells_remove(trp_cells *cells, const trp_allocator *allocator, trp_tile_chunk *chunk);

/// The chunk that has a cell, or null.
trp_tile_chunk *trp_cells_find(const trp_cells *cells, trp_point cell);

trp_chunk_walk trp_cells_walk(const trp_cells *cells, trp_rect area);
trp_tile_chunk *trp_chunk_walk_next(trp_chunk_walk *walk);

static inline trp_rect trp_chunk_area(const trp_tile_chunk *chunk) {
    return (trp_rect){chunk->first.x, chunk->first.y, TRP_TILE_CHUNK_SIDE, TRP_TILE_CHUNK_SIDE};
}

/// Where a cell is in its chunk, and the way back.
static inline uint32_t trp_chunk_place(trp_point cell) {
    return (uint32_t)cell.y % TRP_TILE_CHUNK_SIDE * TRP_TILE_CHUNK_SIDE + (uint32_t)cell.x % TRP_TILE_CHUNK_SIDE;
}

static inline trp_point trp_chunk_offset(uint32_t place) {
    return (trp_point){(int32_t)(place % TRP_TILE_CHUNK_SIDE), (int32_t)(place / TRP_TILE_CHUNK_SIDE)};
}

static inline trp_point trp_chunk_cell(const trp_tile_chunk *chunk, uint32_t place) {
    return (trp_point){chunk->first.x + trp_chunk_offset(place).x, chunk->first.y + trp_chunk_offset(place).y};
}

static inline trp_tile trp_cells_tile(const trp_cells *cells, const trp_tile_chunk *chunk, uint32_t place) {
    return cells->palette.items[chunk->kinds[place] & ~TRP_CELL_LIFTED];
}

/// Whether a cell draws a tile.
static inline bool trp_cell_draws(uint32_t kind) {
    return kind != 0 && kind < TRP_CELL_LIFTED;
}

#endif

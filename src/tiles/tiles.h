// The state of a scene's tilemaps.
//
// Each different tile of a tilemap is a *kind*, with a *model*: a sprite that no view draws, and that holds the images
// and runs the clip. The cells near a view are copied from their models into sprites of the layer, so that nothing else
// in a frame knows of tiles. From far away a view draws the *patches* of an overview in their place.
#ifndef TRP_TILES_H
#define TRP_TILES_H

#include "base/pool.h"
#include "scene/scene.h"
#include "tiles/cells.h"
#include "tiles/lattice.h"
#include "tiles/library.h"

/// Points are from the corner of a cell that holds the tile.
typedef struct trp_tile_kind {
    uint32_t model; ///< A slot.
    trp_vec2 center, size;
    float sort_offset;
    bool has_pivots; ///< Some frame's is not in its middle.
} trp_tile_kind;

/// The tiles from `first` to `last`. It holds its sheet, and owns its clip's name.
typedef struct trp_tile_range {
    trp_tile first, last;
    trp_tile_desc desc;
    char *clip;
} trp_tile_range;

enum { TRP_NOTED_EDITS = 32 };

/// All zero is empty.
typedef struct trp_overview {
    trp_map patches;
    TRP_ARRAY(struct trp_brush) brushes; ///< One for each kind, as of the latest patch.
    float widest_span;                   ///< Of those.
    uint64_t checked_at;                 ///< The tilemap's `measured_at` when they were last compared with the kinds.
    trp_rect edits[TRP_NOTED_EDITS];     ///< Cells that have changed since the patches last heard.
    size_t edit_count;
    bool y_sorted; ///< The tilemap's, when the patches were made.
} trp_overview;

typedef struct trp_tilemap_state {
    trp_tilemap handle;
    trp_link link; ///< Among its layer's.
    uint16_t layer;
    trp_tilemap_desc desc; ///< With its `cells`, and without its sheet.
    uint64_t first_birth;  ///< Its cells' follow it.

    trp_cells cells;
    trp_rect occupied;                ///< Holds every chunk.
    TRP_ARRAY(trp_tile_range) ranges; ///< The later of two counts.
    trp_tile_library library;
    TRP_ARRAY(trp_tile_kind) kinds; ///< For each place in the palette.
    trp_list lifted;

    bool y_sorted; ///< These two are its layer's, as the models have them.
    float time_scale;
    double seconds, counted_at; ///< That its clips had run, and the scene's time then.

    uint64_t kind_edits, measured_at;
    trp_bounds reach; ///< Of any tile, from its cell's corner.
    float texel;      ///< These two as in trp_layer_tiles.
    bool unreadable;

    trp_overview overview;
} trp_tilemap_state;

/// Sprites that are kept for as long as views go on needing them.
typedef struct trp_resident {
    trp_link link;
    uint64_t used_at; ///< A count of the scene's passes.
    size_t weight;    ///< In sprites, or as much memory.
} trp_resident;

/// Least recently used first.
typedef struct trp_residents {
    trp_list list;
    size_t weight, used_weight; ///< Of all, and of those of this pass.
    uint64_t grown_at;          ///< The latest pass that added one.
} trp_residents;

typedef struct trp_tiles {
    trp_pool tilemaps, chunks;
    trp_map lifted;          ///< By handle.
    uint64_t layers_version; ///< These two are the scene's, when they were last followed.
    uint64_t model_edits;

    uint64_t passes;
    bool pass_is_open;
    trp_residents sprites, patches;
    size_t stale_chunks;

    TRP_ARRAY(float) sums; ///< Room to paint in.
    TRP_ARRAY(struct trp_stroke) strokes;
} trp_tiles;

/// A chunk's cells as sprites.
typedef struct trp_chunk_sprites {
    trp_resident resident;
    trp_tile_chunk *chunk;
    bool is_stale;
    uint32_t slots[TRP_CHUNK_CELLS]; ///< TRP_NONE for a cell that has none.
} trp_chunk_sprites;

static inline uint64_t trp_cell_birth(const trp_tilemap_state *map, trp_point cell) {
    return map->first_birth + 1 + trp_lattice_rank(&map->desc.grid, map->desc.cells, cell);
}

/// Holds the cells whose tiles may reach into some bounds. The tilemap has been measured.
static inline trp_rect trp_cells_reaching(const trp_tilemap_state *map, trp_bounds bounds) {
    const trp_bounds corners = {bounds.left - map->reach.right, bounds.top - map->reach.bottom,
                                bounds.right - map->reach.left, bounds.bottom - map->reach.top};
    return trp_lattice_cover(&map->desc.grid, corners, map->occupied);
}

/// Holds all that a rectangle of its cells can draw. Likewise.
static inline trp_bounds trp_reach_of_cells(const trp_tilemap_state *map, trp_rect cells) {
    const trp_bounds corners = trp_lattice_bounds(&map->desc.grid, cells);
    return (trp_bounds){corners.left + map->reach.left, corners.top + map->reach.top, corners.right + map->reach.right,
                        corners.bottom + map->reach.bottom};
}

static inline bool trp_bounds_meet(trp_bounds a, trp_bounds b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

#endif

// A spatial index: a grid of lists that wraps round, so it has no edge to outgrow. Its items are numbers.
#ifndef TRP_GRID_H
#define TRP_GRID_H

#include "geometry/mapping.h"
#include "scene/store.h"

typedef struct trp_grid_node {
    uint32_t cell, previous, next; ///< TRP_NONE for none.
    trp_vec2 position;
    float reach;
} trp_grid_node;

/// All zero is empty, and must be laid out before use.
typedef struct trp_grid {
    trp_indices heads; ///< One per cell, and last for items that are too large for one.
    TRP_ARRAY(trp_grid_node) nodes;
    uint32_t side;   ///< In cells; a power of two.
    float cell_size; ///< World units.
    float reach;     ///< The farthest of any item in a cell.
} trp_grid;

/// The side of a grid that suits that many items.
uint32_t trp_grid_side(size_t items);

/// Empties the grid and gives it new cells.
trp_result trp_grid_lay_out(trp_grid *grid, const trp_allocator *allocator, uint32_t side, float cell_size);

/// Makes room for the items below `end`.
trp_result trp_grid_reserve(trp_grid *grid, const trp_allocator *allocator, size_t end);

void trp_grid_free(trp_grid *grid, const trp_allocator *allocator);

/// Adds or moves an item that extends no more than `reach` from its position.
void trp_grid_place(trp_grid *grid, uint32_t item, trp_vec2 position, float reach);
void trp_grid_remove(trp_grid *grid, uint32_t item);

/// Asks for the items that reach into `bounds`; or, with `before`, for those that reach into only one of the two.
typedef struct trp_grid_search {
    trp_bounds bounds;
    const trp_bounds *before;
} trp_grid_search;

/// About what fraction of the cells a search visits.
double trp_grid_share(const trp_grid *grid, trp_grid_search search);

/// Lists them in no order, and sets `tested` to how many items it looked at.
trp_result trp_grid_find(const trp_grid *grid, const trp_allocator *allocator, trp_grid_search search,
                         trp_indices *items, size_t *tested);

#endif

// A spatial index: a grid of lists that wraps round, so it has no edge to outgrow. Its items are numbers.
#ifndef TRP_GRID_H
#define TRP_GRID_H

#include "geometry/mapping.h"
#include "scene/store.h"

typedef struct trp_grid_node {
    uint32_t cell, previous, next; ///< TRP_NONE for none.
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

/// A part of the plane: what lies in `outer`, less what lies in `inner`, which may be empty.
typedef struct trp_grid_area {
    trp_bounds outer, inner;
} trp_grid_area;

/// About what fraction of the cells a query of the area visits.
double trp_grid_share(const trp_grid *grid, const trp_grid_area *area);

/// Lists, in no order, items that include all that reach into the outer bounds from a position outside the inner ones.
trp_result trp_grid_query(const trp_grid *grid, const trp_allocator *allocator, const trp_grid_area *area,
                          trp_indices *items);

#endif

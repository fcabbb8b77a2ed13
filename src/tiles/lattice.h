// Where the cells of a trp_tile_grid lie, and the order in which they are drawn.
#ifndef TRP_LATTICE_H
#define TRP_LATTICE_H

#include "geometry/mapping.h"
#include <troupe/tilemap.h>

/// World units from the origin, up to which a float holds every whole one.
enum { TRP_TILE_REACH = 1 << 24 };

/// A staggered grid as lines of cells, rows or columns, of which every other is pushed along by half a cell.
typedef struct trp_stagger {
    double length;  ///< Of a cell, along its line.
    double breadth; ///< Of a cell, across its line.
    double slope;   ///< How far a line reaches into the next.
    double pitch;   ///< From one line to the next.
} trp_stagger;

/// The rest take a grid that has passed this.
trp_result trp_lattice_check(const trp_tile_grid *grid);

static inline bool trp_lattice_is_staggered(const trp_tile_grid *grid) {
    return grid->orientation == TRP_ORIENTATION_STAGGERED || grid->orientation == TRP_ORIENTATION_HEXAGONAL;
}

trp_stagger trp_lattice_stagger(const trp_tile_grid *grid);

static inline bool trp_lattice_is_pushed(const trp_tile_grid *grid, int64_t line) {
    return (line % 2 == 0) == grid->staggers_even;
}

/// The bottom left of the box round a cell, which is where its tile stands.
trp_vec2 trp_lattice_corner(const trp_tile_grid *grid, trp_point cell);

/// From there to the cell's middle.
trp_vec2 trp_lattice_middle(const trp_tile_grid *grid);

/// The size of boxes that cover the plane once, with one on the middle of each cell.
trp_vec2 trp_lattice_brick(const trp_tile_grid *grid);

/// Holds the corners of a rectangle of cells that is not empty.
trp_bounds trp_lattice_bounds(const trp_tile_grid *grid, trp_rect cells);

/// Whether they all lie within TRP_TILE_REACH.
bool trp_lattice_is_within_reach(const trp_tile_grid *grid, trp_rect cells);

/// Holds those cells of `within` whose corners lie in `bounds`.
trp_rect trp_lattice_cover(const trp_tile_grid *grid, trp_bounds bounds, trp_rect within);

/// A number that rises in the order of drawing, for a cell of `within`; and one that is above all of those.
uint64_t trp_lattice_rank(const trp_tile_grid *grid, trp_rect within, trp_point cell);
uint64_t trp_lattice_ranks(trp_rect within);

/// Rounds down. NaN becomes the lowest number, which is outside any map.
int32_t trp_whole_below(double number);

#endif

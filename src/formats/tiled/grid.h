// Where a map's blocks of cells and its objects lie in the scene, whose coordinates are those of Tiled's own view.
#ifndef TRP_TILED_GRID_H
#define TRP_TILED_GRID_H

#include "tiles/lattice.h"

/// Pixels or cells. Doubles hold exactly whatever a file's whole numbers can multiply to within reach.
typedef struct trp_tiled_extent {
    double left, top, right, bottom;
} trp_tiled_extent;

/// A block of cells in whole numbers, cut off where those end.
trp_rect trp_tiled_extent_rect(trp_tiled_extent cells);

/// The pixels that a block of cells covers.
trp_tiled_extent trp_tiled_grid_extent(const trp_tile_grid *grid, trp_tiled_extent cells);

/// An object's position, and a step from it, in the scene. Only isometric and oblique maps change them.
trp_vec2 trp_tiled_grid_point(const trp_tile_grid *grid, double x, double y);
trp_vec2 trp_tiled_grid_step(const trp_tile_grid *grid, trp_vec2 step);

bool trp_tiled_extent_is_within_reach(trp_tiled_extent pixels);

#endif

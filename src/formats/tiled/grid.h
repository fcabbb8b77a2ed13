// Where a map's cells and objects lie in the scene, whose coordinates are those of Tiled's own view.
#ifndef TRP_TILED_GRID_H
#define TRP_TILED_GRID_H

#include <troupe/base.h>

typedef enum trp_orientation {
    TRP_ORTHOGONAL,
    TRP_ISOMETRIC,
    TRP_STAGGERED,
    TRP_HEXAGONAL,
} trp_orientation;

typedef struct trp_tiled_grid {
    trp_orientation orientation;
    trp_size cells, tile;
    int32_t side; ///< A hexagon's straight edge, along the staggered axis.
    bool staggers_x, staggers_even;
    bool leftwards, upwards; ///< The order of drawing.
} trp_tiled_grid;

/// Pixels or cells. Doubles hold exactly whatever a file's whole numbers can multiply to within reach.
typedef struct trp_extent {
    double left, top, right, bottom;
} trp_extent;

/// Pixels from the origin, up to which a float holds every whole one.
enum { TRP_TILED_REACH = 1 << 24 };

/// The bottom left of the box around a cell, which is where its tile stands.
trp_vec2 trp_grid_cell_corner(const trp_tiled_grid *grid, trp_point cell);

trp_vec2 trp_grid_cell_middle(const trp_tiled_grid *grid, trp_point cell);
trp_point trp_grid_cell_at(const trp_tiled_grid *grid, trp_vec2 point);

/// A block of cells in whole numbers, cut off where those end.
trp_rect trp_extent_rect(trp_extent cells);

/// The pixels that a block of cells covers.
trp_extent trp_grid_extent(const trp_tiled_grid *grid, trp_extent cells);

/// An object's position, and a step from it, in the scene. Only isometric maps change them.
trp_vec2 trp_grid_point(const trp_tiled_grid *grid, double x, double y);
trp_vec2 trp_grid_step(const trp_tiled_grid *grid, trp_vec2 step);

bool trp_extent_is_within_reach(trp_extent pixels);

#endif

#include "formats/tiled/grid.h"

#include <math.h>

trp_rect trp_tiled_extent_rect(trp_tiled_extent cells) {
    return (trp_rect){trp_whole_below(cells.left), trp_whole_below(cells.top),
                      trp_whole_below(cells.right - cells.left), trp_whole_below(cells.bottom - cells.top)};
}

static trp_tiled_extent transposed(trp_tiled_extent extent) {
    return (trp_tiled_extent){extent.top, extent.left, extent.bottom, extent.right};
}

// With the lines running from left to right.
static trp_tiled_extent staggered_extent(const trp_tile_grid *grid, trp_tiled_extent cells) {
    const trp_stagger lines = trp_lattice_stagger(grid);
    const bool several = cells.bottom - cells.top > 1;
    const double first_push = !several && trp_lattice_is_pushed(grid, (int64_t)cells.top) ? 0.5 : 0;
    const double last_push = several ? 0.5 : first_push;
    return (trp_tiled_extent){(cells.left + first_push) * lines.length, cells.top * lines.pitch,
                              (cells.right + last_push) * lines.length, cells.bottom * lines.pitch + lines.slope};
}

static trp_tiled_extent oblique_extent(const trp_tile_grid *grid, trp_tiled_extent cells) {
    const double across[] = {cells.top * grid->skew.x, cells.bottom * grid->skew.x};
    const double down[] = {cells.left * grid->skew.y, cells.right * grid->skew.y};
    return (trp_tiled_extent){cells.left * grid->cell.width + fmin(across[0], across[1]),
                              cells.top * grid->cell.height + fmin(down[0], down[1]),
                              cells.right * grid->cell.width + fmax(across[0], across[1]),
                              cells.bottom * grid->cell.height + fmax(down[0], down[1])};
}

trp_tiled_extent trp_tiled_grid_extent(const trp_tile_grid *grid, trp_tiled_extent cells) {
    const double width = grid->cell.width;
    const double height = grid->cell.height;
    if (grid->orientation == TRP_ORIENTATION_ISOMETRIC) {
        const double side = cells.right - cells.left + cells.bottom - cells.top;
        const double left = grid->origin.x + trunc((cells.left - cells.bottom) * width / 2);
        const double top = trunc((cells.left + cells.top) * height / 2);
        return (trp_tiled_extent){left, top, left + floor(side * width / 2), top + floor(side * height / 2)};
    }
    if (!trp_lattice_is_staggered(grid)) {
        return oblique_extent(grid, cells);
    }
    return grid->staggers_x ? transposed(staggered_extent(grid, transposed(cells))) : staggered_extent(grid, cells);
}

// How far the rows above a point move it to the right, or the columns before it down.
static double sheared(double pixels, int32_t skew, int32_t cell) {
    return skew != 0 ? pixels * skew / cell : 0;
}

trp_vec2 trp_tiled_grid_step(const trp_tile_grid *grid, trp_vec2 step) {
    if (grid->orientation != TRP_ORIENTATION_ISOMETRIC) {
        return (trp_vec2){(float)(step.x + sheared(step.y, grid->skew.x, grid->cell.height)),
                          (float)(step.y + sheared(step.x, grid->skew.y, grid->cell.width))};
    }
    // Both axes count a cell as one tile's height.
    const double widening = (double)grid->cell.width / grid->cell.height;
    return (trp_vec2){(float)(((double)step.x - step.y) * widening / 2), (step.x + step.y) / 2};
}

// Tiled rounds to the nearest pixel, so a number just short of a half must not become that half.
static float narrowed(double number) {
    const float nearest = (float)number;
    return nearest - floorf(nearest) == 0.5F && number < nearest ? nearest - 1.0F / 1024 : nearest;
}

trp_vec2 trp_tiled_grid_point(const trp_tile_grid *grid, double x, double y) {
    if (grid->orientation != TRP_ORIENTATION_ISOMETRIC) {
        return (trp_vec2){narrowed(x + sheared(y, grid->skew.x, grid->cell.height)),
                          narrowed(y + sheared(x, grid->skew.y, grid->cell.width))};
    }
    const double column = x / grid->cell.height;
    const double row = y / grid->cell.height;
    return (trp_vec2){narrowed((column - row) * grid->cell.width / 2 + grid->origin.x),
                      narrowed((column + row) * grid->cell.height / 2)};
}

bool trp_tiled_extent_is_within_reach(trp_tiled_extent pixels) {
    return fmax(fmax(fabs(pixels.left), fabs(pixels.right)), fmax(fabs(pixels.top), fabs(pixels.bottom))) <=
           TRP_TILE_REACH;
}

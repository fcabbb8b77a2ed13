#include "formats/tiled/grid.h"

#include <math.h>

// A staggered grid as lines of cells, rows or columns, of which every other is pushed along by half a cell.
typedef struct stagger {
    double length;  ///< Of a cell, along its line.
    double breadth; ///< Of a cell, across its line.
    double slope;   ///< How far a line reaches into the next.
    double pitch;   ///< From one line to the next.
} stagger;

// Tiled rounds the cells of such a grid down to even sizes.
static stagger stagger_of(const trp_tiled_grid *grid) {
    const int32_t length = (grid->staggers_x ? grid->tile.height : grid->tile.width) & ~1;
    const int32_t breadth = (grid->staggers_x ? grid->tile.width : grid->tile.height) & ~1;
    const int32_t slope = (breadth - grid->side) / 2;
    return (stagger){length, breadth, slope, slope + grid->side};
}

static bool is_pushed(const trp_tiled_grid *grid, double line) {
    return (fmod(line, 2) == 0) == grid->staggers_even;
}

static double isometric_origin(const trp_tiled_grid *grid) {
    return floor((double)grid->cells.height * grid->tile.width / 2);
}

static trp_vec2 staggered_corner(const trp_tiled_grid *grid, double line, double place) {
    const stagger lines = stagger_of(grid);
    const double along = (place + (is_pushed(grid, line) ? 0.5 : 0)) * lines.length;
    const double across = line * lines.pitch;
    return grid->staggers_x ? (trp_vec2){(float)across, (float)(along + lines.length)}
                            : (trp_vec2){(float)along, (float)(across + lines.breadth)};
}

trp_vec2 trp_grid_cell_corner(const trp_tiled_grid *grid, trp_point cell) {
    const double x = cell.x;
    const double y = cell.y;
    const double width = grid->tile.width;
    const double height = grid->tile.height;
    if (grid->orientation == TRP_ORTHOGONAL) {
        return (trp_vec2){(float)(x * width), (float)((y + 1.0) * height)};
    }
    if (grid->orientation == TRP_ISOMETRIC) {
        // Cells of an odd size lie on half pixels, which Tiled rounds.
        return (trp_vec2){(float)ceil(isometric_origin(grid) + (x - 1.0 - y) * width / 2),
                          (float)ceil((x + 2.0 + y) * height / 2)};
    }
    return grid->staggers_x ? staggered_corner(grid, x, y) : staggered_corner(grid, y, x);
}

trp_vec2 trp_grid_cell_middle(const trp_tiled_grid *grid, trp_point cell) {
    const int32_t mask = grid->orientation == TRP_STAGGERED || grid->orientation == TRP_HEXAGONAL ? ~1 : ~0;
    const trp_vec2 corner = trp_grid_cell_corner(grid, cell);
    return (trp_vec2){corner.x + (float)(grid->tile.width & mask) / 2,
                      corner.y - (float)(grid->tile.height & mask) / 2};
}

// Rounds down. NaN becomes the lowest number, which is outside any map.
static int32_t whole(double number) {
    return number >= INT32_MAX ? INT32_MAX : number > INT32_MIN ? (int32_t)floor(number) : INT32_MIN;
}

// With the lines running from left to right.
static trp_point staggered_cell_at(const trp_tiled_grid *grid, double along, double across) {
    const stagger lines = stagger_of(grid);
    if (lines.length <= 0 || lines.pitch <= 0) {
        return (trp_point){0, 0};
    }
    double line = floor(across / lines.pitch);
    const double place = along / lines.length - (is_pushed(grid, line) ? 0.5 : 0);
    // On either side of a cell's tip lie the cells of the line before.
    line -= across - line * lines.pitch < lines.slope * fabs(2 * (place - floor(place)) - 1);
    return (trp_point){whole(along / lines.length - (is_pushed(grid, line) ? 0.5 : 0)), whole(line)};
}

trp_point trp_grid_cell_at(const trp_tiled_grid *grid, trp_vec2 point) {
    const double down = (double)point.y / grid->tile.height;
    if (grid->orientation == TRP_ORTHOGONAL) {
        return (trp_point){whole((double)point.x / grid->tile.width), whole(down)};
    }
    if (grid->orientation == TRP_ISOMETRIC) {
        const double right = (point.x - isometric_origin(grid)) / grid->tile.width;
        return (trp_point){whole(down + right), whole(down - right)};
    }
    if (!grid->staggers_x) {
        return staggered_cell_at(grid, point.x, point.y);
    }
    const trp_point turned = staggered_cell_at(grid, point.y, point.x);
    return (trp_point){turned.y, turned.x};
}

trp_rect trp_extent_rect(trp_extent cells) {
    return (trp_rect){whole(cells.left), whole(cells.top), whole(cells.right - cells.left),
                      whole(cells.bottom - cells.top)};
}

static trp_extent transposed(trp_extent extent) {
    return (trp_extent){extent.top, extent.left, extent.bottom, extent.right};
}

// With the lines running from left to right.
static trp_extent staggered_extent(const trp_tiled_grid *grid, trp_extent cells) {
    const stagger lines = stagger_of(grid);
    const bool several = cells.bottom - cells.top > 1;
    const double first_push = !several && is_pushed(grid, cells.top) ? 0.5 : 0;
    const double last_push = several ? 0.5 : first_push;
    return (trp_extent){(cells.left + first_push) * lines.length, cells.top * lines.pitch,
                        (cells.right + last_push) * lines.length, cells.bottom * lines.pitch + lines.slope};
}

trp_extent trp_grid_extent(const trp_tiled_grid *grid, trp_extent cells) {
    const double width = grid->tile.width;
    const double height = grid->tile.height;
    if (grid->orientation == TRP_ORTHOGONAL) {
        return (trp_extent){cells.left * width, cells.top * height, cells.right * width, cells.bottom * height};
    }
    if (grid->orientation == TRP_ISOMETRIC) {
        const double side = cells.right - cells.left + cells.bottom - cells.top;
        const double left = isometric_origin(grid) + trunc((cells.left - cells.bottom) * width / 2);
        const double top = trunc((cells.left + cells.top) * height / 2);
        return (trp_extent){left, top, left + floor(side * width / 2), top + floor(side * height / 2)};
    }
    return grid->staggers_x ? transposed(staggered_extent(grid, transposed(cells))) : staggered_extent(grid, cells);
}

trp_vec2 trp_grid_step(const trp_tiled_grid *grid, trp_vec2 step) {
    if (grid->orientation != TRP_ISOMETRIC) {
        return step;
    }
    // Both axes count a cell as one tile's height.
    const double widening = (double)grid->tile.width / grid->tile.height;
    return (trp_vec2){(float)(((double)step.x - step.y) * widening / 2), (step.x + step.y) / 2};
}

// Tiled rounds to the nearest pixel, so a number just short of a half must not become that half.
static float narrowed(double number) {
    const float nearest = (float)number;
    return nearest - floorf(nearest) == 0.5F && number < nearest ? nearest - 1.0F / 1024 : nearest;
}

trp_vec2 trp_grid_point(const trp_tiled_grid *grid, double x, double y) {
    if (grid->orientation != TRP_ISOMETRIC) {
        return (trp_vec2){narrowed(x), narrowed(y)};
    }
    const double column = x / grid->tile.height;
    const double row = y / grid->tile.height;
    return (trp_vec2){narrowed((column - row) * grid->tile.width / 2 + isometric_origin(grid)),
                      narrowed((column + row) * grid->tile.height / 2)};
}

bool trp_extent_is_within_reach(trp_extent pixels) {
    return fmax(fmax(fabs(pixels.left), fabs(pixels.right)), fmax(fabs(pixels.top), fabs(pixels.bottom))) <=
           TRP_TILED_REACH;
}

#include "tiles/lattice.h"

#include "base/error.h"
#include <math.h>

typedef struct pair {
    double x, y;
} pair;

/// From a cell's corner to those of the next column and the next row, but for any stagger and rounding.
typedef struct axes {
    pair column, row;
} axes;

trp_result trp_lattice_check(const trp_tile_grid *grid) {
    const int32_t most = TRP_TILE_REACH;
    if (grid->cell.width < 1 || grid->cell.height < 1 || grid->cell.width > most || grid->cell.height > most) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a cell cannot be %d x %d", grid->cell.width, grid->cell.height);
    }
    if ((unsigned)grid->orientation > TRP_ORIENTATION_OBLIQUE) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "%u is no orientation", (unsigned)grid->orientation);
    }
    if (!isfinite(grid->origin.x) || !isfinite(grid->origin.y) || grid->side < 0 || grid->side > most) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a grid's origin must be finite, and its side from 0 to %d", most);
    }
    return TRP_OK;
}

trp_stagger trp_lattice_stagger(const trp_tile_grid *grid) {
    const int32_t length = (grid->staggers_x ? grid->cell.height : grid->cell.width) & ~1;
    const int32_t breadth = (grid->staggers_x ? grid->cell.width : grid->cell.height) & ~1;
    const int32_t side = grid->orientation == TRP_ORIENTATION_HEXAGONAL ? grid->side : 0;
    const int32_t slope = (breadth - side) / 2;
    return (trp_stagger){length, breadth, slope, slope + side};
}

static axes axes_of(const trp_tile_grid *grid) {
    const double width = grid->cell.width;
    const double height = grid->cell.height;
    if (grid->orientation == TRP_ORIENTATION_ISOMETRIC) {
        return (axes){{width / 2, height / 2}, {-width / 2, height / 2}};
    }
    if (trp_lattice_is_staggered(grid)) {
        const trp_stagger lines = trp_lattice_stagger(grid);
        return grid->staggers_x ? (axes){{lines.pitch, 0}, {0, lines.length}}
                                : (axes){{lines.length, 0}, {0, lines.pitch}};
    }
    const trp_point skew = grid->orientation == TRP_ORIENTATION_OBLIQUE ? grid->skew : (trp_point){0};
    return (axes){{width, skew.y}, {skew.x, height}};
}

static pair along(axes steps, double columns, double rows) {
    return (pair){columns * steps.column.x + rows * steps.row.x, columns * steps.column.y + rows * steps.row.y};
}

// Not finite on a grid that has no area.
static pair steps_to(axes steps, pair place) {
    const double area = steps.column.x * steps.row.y - steps.column.y * steps.row.x;
    return (pair){(place.x * steps.row.y - place.y * steps.row.x) / area,
                  (place.y * steps.column.x - place.x * steps.column.y) / area};
}

static pair staggered_corner(const trp_tile_grid *grid, int32_t line, int32_t place) {
    const trp_stagger lines = trp_lattice_stagger(grid);
    const double ahead = (place + (trp_lattice_is_pushed(grid, line) ? 0.5 : 0)) * lines.length;
    const double across = line * lines.pitch;
    return grid->staggers_x ? (pair){across, ahead + lines.length} : (pair){ahead, across + lines.breadth};
}

static pair corner_of(const trp_tile_grid *grid, trp_point cell) {
    if (trp_lattice_is_staggered(grid)) {
        return grid->staggers_x ? staggered_corner(grid, cell.x, cell.y) : staggered_corner(grid, cell.y, cell.x);
    }
    const pair corner = along(axes_of(grid), cell.x, cell.y + 1.0);
    // Isometric cells of an odd size lie on half units, which Tiled rounds.
    return grid->orientation == TRP_ORIENTATION_ISOMETRIC
               ? (pair){ceil(corner.x), ceil(corner.y + grid->cell.height / 2.0)}
               : corner;
}

trp_vec2 trp_lattice_corner(const trp_tile_grid *grid, trp_point cell) {
    const pair corner = corner_of(grid, cell);
    return (trp_vec2){(float)(grid->origin.x + corner.x), (float)(grid->origin.y + corner.y)};
}

trp_vec2 trp_lattice_middle(const trp_tile_grid *grid) {
    if (grid->orientation == TRP_ORIENTATION_OBLIQUE) {
        const pair middle = along(axes_of(grid), 0.5, -0.5);
        return (trp_vec2){(float)middle.x, (float)middle.y};
    }
    const int32_t mask = trp_lattice_is_staggered(grid) ? ~1 : ~0;
    return (trp_vec2){(float)(grid->cell.width & mask) / 2, (float)(grid->cell.height & mask) / -2};
}

trp_vec2 trp_lattice_brick(const trp_tile_grid *grid) {
    const axes steps = axes_of(grid);
    const double columns = grid->orientation == TRP_ORIENTATION_ISOMETRIC ? 2 : 1;
    return (trp_vec2){(float)fmax(steps.column.x * columns, 0.5), (float)fmax(steps.row.y, 0.5)};
}

// How far a corner may be from where the axes put it.
static pair play_of(const trp_tile_grid *grid) {
    if (!trp_lattice_is_staggered(grid)) {
        return grid->orientation == TRP_ORIENTATION_ISOMETRIC ? (pair){1, 1} : (pair){0, 0};
    }
    const double push = trp_lattice_stagger(grid).length / 2;
    return grid->staggers_x ? (pair){0, push} : (pair){push, 0};
}

trp_bounds trp_lattice_bounds(const trp_tile_grid *grid, trp_rect cells) {
    const axes steps = axes_of(grid);
    const pair play = play_of(grid);
    const trp_vec2 first = trp_lattice_corner(grid, (trp_point){cells.x, cells.y});
    const pair right = along(steps, cells.width - 1, 0);
    const pair down = along(steps, 0, cells.height - 1);
    return (trp_bounds){(float)(first.x + fmin(right.x, 0) + fmin(down.x, 0) - play.x),
                        (float)(first.y + fmin(right.y, 0) + fmin(down.y, 0) - play.y),
                        (float)(first.x + fmax(right.x, 0) + fmax(down.x, 0) + play.x),
                        (float)(first.y + fmax(right.y, 0) + fmax(down.y, 0) + play.y)};
}

bool trp_lattice_is_within_reach(const trp_tile_grid *grid, trp_rect cells) {
    const trp_bounds bounds = trp_lattice_bounds(grid, cells);
    return TRP_MIN(bounds.left, bounds.top) >= -TRP_TILE_REACH &&
           TRP_MAX(bounds.right, bounds.bottom) <= TRP_TILE_REACH;
}

trp_rect trp_lattice_cover(const trp_tile_grid *grid, trp_bounds bounds, trp_rect within) {
    const axes steps = axes_of(grid);
    const pair play = play_of(grid);
    const trp_vec2 first = trp_lattice_corner(grid, (trp_point){0, 0});
    pair least = {INFINITY, INFINITY};
    pair most = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        const pair cell =
            steps_to(steps, (pair){(i % 2 == 0 ? bounds.left - play.x : bounds.right + play.x) - first.x,
                                   (i / 2 == 0 ? bounds.top - play.y : bounds.bottom + play.y) - first.y});
        if (!isfinite(cell.x + cell.y)) {
            return within;
        }
        least = (pair){fmin(least.x, cell.x), fmin(least.y, cell.y)};
        most = (pair){fmax(most.x, cell.x), fmax(most.y, cell.y)};
    }
    const pair start = {fmax(floor(least.x), within.x), fmax(floor(least.y), within.y)};
    const pair size = {fmin(ceil(most.x) + 1, (double)within.x + within.width) - start.x,
                       fmin(ceil(most.y) + 1, (double)within.y + within.height) - start.y};
    return size.x > 0 && size.y > 0 ? (trp_rect){(int32_t)start.x, (int32_t)start.y, (int32_t)size.x, (int32_t)size.y}
                                    : (trp_rect){0};
}

// Cells are drawn line by line as they lie on screen.
uint64_t trp_lattice_rank(const trp_tile_grid *grid, trp_rect within, trp_point cell) {
    int64_t place = (int64_t)cell.x - within.x;
    int64_t line = (int64_t)cell.y - within.y;
    if (grid->orientation == TRP_ORIENTATION_ISOMETRIC) {
        line += place;
    } else if (trp_lattice_is_staggered(grid)) {
        line = grid->staggers_x ? 2 * line + trp_lattice_is_pushed(grid, cell.x) : line;
    } else {
        place = grid->leftwards ? within.width - 1 - place : place;
        line = grid->upwards ? within.height - 1 - line : line;
    }
    return (uint64_t)line * (uint64_t)within.width + (uint64_t)place;
}

uint64_t trp_lattice_ranks(trp_rect within) {
    return ((uint64_t)within.height + (uint64_t)TRP_MAX(within.width, within.height)) * (uint64_t)within.width;
}

int32_t trp_whole_below(double number) {
    return number >= INT32_MAX ? INT32_MAX : number > INT32_MIN ? (int32_t)floor(number) : INT32_MIN;
}

// With the lines running from left to right.
static trp_point staggered_cell_at(const trp_tile_grid *grid, double ahead, double across) {
    const trp_stagger lines = trp_lattice_stagger(grid);
    if (lines.length <= 0 || lines.pitch <= 0) {
        return (trp_point){0, 0};
    }
    int64_t line = trp_whole_below(across / lines.pitch);
    const double place = ahead / lines.length - (trp_lattice_is_pushed(grid, line) ? 0.5 : 0);
    // On either side of a cell's tip lie the cells of the line before.
    line -= across - (double)line * lines.pitch < lines.slope * fabs(2 * (place - floor(place)) - 1);
    return (trp_point){trp_whole_below(ahead / lines.length - (trp_lattice_is_pushed(grid, line) ? 0.5 : 0)),
                       trp_whole_below((double)line)};
}

trp_point trp_tile_grid_to_cell(const trp_tile_grid *grid, trp_vec2 point) {
    if (grid == NULL || trp_lattice_check(grid) != TRP_OK) {
        return (trp_point){0};
    }
    const pair inside = {(double)point.x - grid->origin.x, (double)point.y - grid->origin.y};
    if (!trp_lattice_is_staggered(grid)) {
        const pair cell = steps_to(axes_of(grid), inside);
        return (trp_point){trp_whole_below(cell.x), trp_whole_below(cell.y)};
    }
    if (!grid->staggers_x) {
        return staggered_cell_at(grid, inside.x, inside.y);
    }
    const trp_point turned = staggered_cell_at(grid, inside.y, inside.x);
    return (trp_point){turned.y, turned.x};
}

trp_vec2 trp_tile_grid_from_cell(const trp_tile_grid *grid, trp_point cell) {
    return grid != NULL && trp_lattice_check(grid) == TRP_OK
               ? trp_sum_of(trp_lattice_corner(grid, cell), trp_lattice_middle(grid))
               : (trp_vec2){0};
}

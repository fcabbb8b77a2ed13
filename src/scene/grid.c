#include "scene/grid.h"

#include "base/bits.h"
#include "base/error.h"
#include <string.h>

enum { ITEMS_PER_CELL = 2, PREFETCH_DISTANCE = 16 };

// An item that reaches farther is too large for a cell.
static const float MOST_CELLS_REACHED = 4;

// Covers the rounding in the test of an item's distance.
static const float SLACK = 1.001F;

/// Cells from `first` to `last` along one axis, of which those from `skip_first` to `skip_last` are inner ones.
typedef struct cell_span {
    int64_t first, last, skip_first, skip_last;
} cell_span;

uint32_t trp_grid_side(size_t items) {
    uint32_t side = 1;
    while ((size_t)side * side * ITEMS_PER_CELL < items) {
        side *= 2;
    }
    return side;
}

trp_result trp_grid_lay_out(trp_grid *grid, const trp_allocator *allocator, uint32_t side, float cell_size) {
    const size_t cells = (size_t)side * side + 1;
    TRP_TRY(TRP_RESERVE(allocator, grid->heads, cells));
    memset(grid->heads.items, 0xff, cells * sizeof *grid->heads.items);
    grid->heads.count = cells;
    grid->nodes.count = 0;
    grid->side = side;
    grid->cell_size = cell_size;
    grid->reach = 0;
    return TRP_OK;
}

trp_result trp_grid_reserve(trp_grid *grid, const trp_allocator *allocator, size_t end) {
    if (end > grid->nodes.count) {
        TRP_TRY(TRP_RESERVE(allocator, grid->nodes, end));
        memset(grid->nodes.items + grid->nodes.count, 0xff, (end - grid->nodes.count) * sizeof *grid->nodes.items);
        grid->nodes.count = end;
    }
    return TRP_OK;
}

void trp_grid_free(trp_grid *grid, const trp_allocator *allocator) {
    trp_free(allocator, grid->heads.items);
    trp_free(allocator, grid->nodes.items);
    *grid = (trp_grid){0};
}

// Cells are counted from the origin, and only afterwards wrapped.
static int64_t cell_index(const trp_grid *grid, float coordinate) {
    const float cells = coordinate / grid->cell_size;
    const int64_t whole = (int64_t)TRP_MIN(TRP_MAX(cells, -0x1p60F), 0x1p60F);
    return whole - (cells < (float)whole);
}

static uint32_t wrapped_cell(const trp_grid *grid, int64_t column, int64_t row) {
    return ((uint32_t)row & (grid->side - 1)) * grid->side + ((uint32_t)column & (grid->side - 1));
}

void trp_grid_remove(trp_grid *grid, uint32_t item) {
    trp_grid_node *nodes = grid->nodes.items;
    const trp_grid_node old = nodes[item];
    if (old.cell == TRP_NONE) {
        return;
    }
    *(old.previous != TRP_NONE ? &nodes[old.previous].next : &grid->heads.items[old.cell]) = old.next;
    if (old.next != TRP_NONE) {
        nodes[old.next].previous = old.previous;
    }
    nodes[item].cell = TRP_NONE;
}

void trp_grid_place(trp_grid *grid, uint32_t item, trp_vec2 position, float reach) {
    uint32_t cell = grid->side * grid->side;
    if (reach <= MOST_CELLS_REACHED * grid->cell_size) {
        grid->reach = TRP_MAX(grid->reach, reach);
        cell = wrapped_cell(grid, cell_index(grid, position.x), cell_index(grid, position.y));
    }
    trp_grid_node *nodes = grid->nodes.items;
    nodes[item].position = position;
    nodes[item].reach = reach;
    if (nodes[item].cell == cell) {
        return;
    }
    trp_grid_remove(grid, item);
    nodes[item] = (trp_grid_node){cell, TRP_NONE, grid->heads.items[cell], position, reach};
    if (nodes[item].next != TRP_NONE) {
        nodes[nodes[item].next].previous = item;
    }
    grid->heads.items[cell] = item;
}

// The cells along one axis for a search that has those edges, and had those before. An item that lies between both
// pairs reaches into both bounds.
static cell_span span_of(const trp_grid *grid, float from, float to, float from_before, float to_before, bool skips) {
    const int64_t first = cell_index(grid, TRP_MIN(from, from_before) - grid->reach * SLACK);
    const int64_t last = cell_index(grid, TRP_MAX(to, to_before) + grid->reach * SLACK);
    // In a span that wraps right round, an inner cell is also an outer one.
    if (!skips || last - first >= grid->side) {
        return (cell_span){first, TRP_MIN(last, first + grid->side - 1), 0, -1};
    }
    return (cell_span){first, last, cell_index(grid, TRP_MAX(from, from_before)) + 1,
                       cell_index(grid, TRP_MIN(to, to_before)) - 1};
}

static cell_span columns_of(const trp_grid *grid, trp_grid_search search) {
    const trp_bounds *before = search.before != NULL ? search.before : &search.bounds;
    return span_of(grid, search.bounds.left, search.bounds.right, before->left, before->right, search.before != NULL);
}

static cell_span rows_of(const trp_grid *grid, trp_grid_search search) {
    const trp_bounds *before = search.before != NULL ? search.before : &search.bounds;
    return span_of(grid, search.bounds.top, search.bounds.bottom, before->top, before->bottom, search.before != NULL);
}

static int64_t length(int64_t first, int64_t last) {
    return TRP_MAX(last - first + 1, 0);
}

static size_t count_cells(cell_span columns, cell_span rows) {
    return (size_t)(length(columns.first, columns.last) * length(rows.first, rows.last) -
                    length(columns.skip_first, columns.skip_last) * length(rows.skip_first, rows.skip_last));
}

double trp_grid_share(const trp_grid *grid, trp_grid_search search) {
    return (double)count_cells(columns_of(grid, search), rows_of(grid, search)) / grid->side / grid->side;
}

static size_t list_item(uint32_t *items, size_t count, uint32_t item) {
    items[count] = item;
    return count + (item != TRP_NONE);
}

// Lists the first item of each cell, and of those that are too large for one.
static trp_result list_heads(const trp_grid *grid, const trp_allocator *allocator, trp_grid_search search,
                             trp_indices *items) {
    const cell_span columns = columns_of(grid, search);
    const cell_span rows = rows_of(grid, search);
    TRP_TRY(TRP_RESERVE(allocator, *items, count_cells(columns, rows) + 1));
    size_t count = 0;
    for (int64_t row = rows.first; row <= rows.last; row++) {
        const bool skips = row >= rows.skip_first && row <= rows.skip_last && columns.skip_first <= columns.skip_last;
        for (int64_t column = columns.first; column <= columns.last; column++) {
            if (skips && column == columns.skip_first) {
                column = columns.skip_last;
            } else {
                count = list_item(items->items, count, grid->heads.items[wrapped_cell(grid, column, row)]);
            }
        }
    }
    items->count = list_item(items->items, count, grid->heads.items[(size_t)grid->side * grid->side]);
    return TRP_OK;
}

// Written so that NaN, from an overflow, counts as in bounds.
static bool reaches(const trp_grid_node *node, const trp_bounds *bounds) {
    return !(trp_distance_outside(bounds, node->position) > node->reach);
}

trp_result trp_grid_find(const trp_grid *grid, const trp_allocator *allocator, trp_grid_search search,
                         trp_indices *items, size_t *tested) {
    TRP_TRY(list_heads(grid, allocator, search, items));
    const trp_grid_node *nodes = grid->nodes.items;
    size_t kept = 0;
    size_t end = items->count;
    // The array is a queue, whose start the results overwrite. Walking all the cells' lists abreast lets their cache
    // misses overlap.
    for (size_t done = 0; done < end;) {
        const size_t round_end = end;
        TRP_TRY(TRP_RESERVE(allocator, *items, 2 * end - done));
        uint32_t *queue = items->items;
        for (; done < round_end; done++) {
            TRP_PREFETCH(&nodes[queue[TRP_MIN(done + PREFETCH_DISTANCE, round_end - 1)]]);
            const trp_grid_node *node = &nodes[queue[done]];
            queue[kept] = queue[done];
            kept += reaches(node, &search.bounds) != (search.before != NULL && reaches(node, search.before));
            end = list_item(queue, end, node->next);
        }
    }
    items->count = kept;
    *tested = end;
    return TRP_OK;
}

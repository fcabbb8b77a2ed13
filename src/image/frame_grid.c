#include "image/frame_grid.h"

#include "base/error.h"
#include "base/memory.h"
#include <math.h>

static size_t column_count(trp_frame_grid grid) {
    const double columns = ceil(sqrt((double)grid.count * grid.frame.height / grid.frame.width));
    return columns < 2 || grid.count < 2 ? 1 : TRP_MIN((size_t)columns, grid.count);
}

trp_size trp_frame_grid_size(trp_frame_grid grid) {
    const size_t columns = column_count(grid);
    const size_t rows = (grid.count + columns - 1) / columns;
    return (trp_size){(int32_t)fmin((double)columns * grid.frame.width, INT32_MAX),
                      (int32_t)fmin((double)rows * grid.frame.height, INT32_MAX)};
}

trp_result trp_frame_grid_check(trp_frame_grid grid, const trp_limits *limits) {
    const trp_size size = trp_frame_grid_size(grid);
    if (size.width > limits->image_side || size.height > limits->image_side) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "its %zu frames need %d x %d, over the limit image_side of %d", grid.count,
                        size.width, size.height, limits->image_side);
    }
    return TRP_OK;
}

trp_rect trp_frame_grid_rect(trp_frame_grid grid, size_t frame) {
    const size_t columns = column_count(grid);
    return (trp_rect){(int32_t)(frame % columns) * grid.frame.width, (int32_t)(frame / columns) * grid.frame.height,
                      grid.frame.width, grid.frame.height};
}

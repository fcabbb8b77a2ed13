// The pixels that a frame shades, and a coarse map of where.
#include "bench/profile.h"

#include <stdlib.h>

enum { MOST_CELLS_A_SIDE = 256 };

static int32_t divide_up(int32_t length, int32_t part) {
    return (length - 1) / part + 1;
}

static float mean_in_cell(const uint32_t *counts, trp_size size, trp_point corner, overdraw *shaded) {
    double sum = 0;
    int32_t pixels = 0;
    for (int32_t y = corner.y; y < corner.y + shaded->cell && y < size.height; y++) {
        for (int32_t x = corner.x; x < corner.x + shaded->cell && x < size.width; x++, pixels++) {
            const uint32_t count = counts[(size_t)y * (size_t)size.width + (size_t)x];
            sum += count;
            shaded->most = count > shaded->most ? count : shaded->most;
        }
    }
    return (float)(sum / pixels);
}

trp_result count_overdraw(trp_scene *scene, trp_size size, overdraw *shaded) {
    const int32_t cell = divide_up(size.width > size.height ? size.width : size.height, MOST_CELLS_A_SIDE);
    const trp_size cells = {divide_up(size.width, cell), divide_up(size.height, cell)};
    *shaded = (overdraw){.cell = cell, .cells = cells};
    shaded->means = calloc((size_t)cells.width * (size_t)cells.height, sizeof *shaded->means);
    uint32_t *counts = calloc((size_t)size.width * (size_t)size.height, sizeof *counts);
    const trp_result result = counts != NULL && shaded->means != NULL
                                  ? trp_view_count_pixels(&(trp_view){scene}, counts, &shaded->pixels)
                                  : FAIL_OUT_OF_MEMORY();
    for (int32_t i = 0; result == TRP_OK && i < cells.width * cells.height; i++) {
        shaded->means[i] =
            mean_in_cell(counts, size, (trp_point){i % cells.width * cell, i / cells.width * cell}, shaded);
    }
    free(counts);
    return result;
}

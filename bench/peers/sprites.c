#include "sprites.h"

#include <stdlib.h>

static int compare_by_y(const void *first, const void *second) {
    const sprite *left = first;
    const sprite *right = second;
    if (left->center.y != right->center.y) {
        return left->center.y < right->center.y ? -1 : 1;
    }
    return (left->actor > right->actor) - (left->actor < right->actor);
}

size_t list_sprites(const workload *scene, const population *actors, uint32_t number, sprite *sprites) {
    const float half = (float)scene->cell / 2 * (scene->spins ? WORKLOAD_LARGEST_SCALE * 1.5F : 1);
    const float view_x = (float)scene->scroll * (float)number;
    const uint32_t now_ms = number * WORKLOAD_FRAME_MS;
    size_t count = 0;
    for (uint32_t i = 0; i < actors->count; i++) {
        const trp_vec2 center = {actors->positions[i].x - view_x, actors->positions[i].y};
        // One branch, not four: in a large world each test alone is unpredictable.
        const int outside = (center.x <= -half) + (center.x >= WORKLOAD_WIDTH + half) + (center.y <= -half) +
                            (center.y >= WORKLOAD_HEIGHT + half);
        if (outside == 0) {
            const uint32_t cell = (now_ms + actors->offsets_ms[i]) / WORKLOAD_CELL_MS % WORKLOAD_CELLS;
            sprites[count++] = (sprite){center, i, (uint16_t)(i % scene->images), (uint16_t)cell};
        }
    }
    if (scene->y_sorted) {
        qsort(sprites, count, sizeof *sprites, compare_by_y);
    }
    return count;
}

#include "common.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void must(trp_result result) {
    if (result != TRP_OK) {
        fprintf(stderr, "game: %s\n", trp_error_message());
        exit(1);
    }
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    must(memory != NULL ? TRP_OK : trp_error_set(TRP_ERROR_OUT_OF_MEMORY, "out of memory"));
    return memory;
}

trp_vec2 plus(trp_vec2 a, trp_vec2 b) {
    return (trp_vec2){a.x + b.x, a.y + b.y};
}

trp_vec2 minus(trp_vec2 a, trp_vec2 b) {
    return (trp_vec2){a.x - b.x, a.y - b.y};
}

trp_vec2 times(trp_vec2 vector, float factor) {
    return (trp_vec2){vector.x * factor, vector.y * factor};
}

float distance(trp_vec2 a, trp_vec2 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

bool box_holds(trp_box box, trp_vec2 point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y && point.y < box.y + box.height;
}

trp_vec2 box_point(trp_box box, float across, float down) {
    return (trp_vec2){box.x + box.width * across, box.y + box.height * down};
}

float roll(dice *luck, float low, float high) {
    luck->state = luck->state * 1664525U + 1013904223U;
    return low + (high - low) * (float)(luck->state >> 8) / (float)(1 << 24);
}

trp_vec2 roll_in_circle(dice *luck) {
    trp_vec2 point;
    do {
        point.x = roll(luck, -1, 1);
        point.y = roll(luck, -1, 1);
    } while (distance(point, (trp_vec2){0, 0}) > 1);
    return point;
}

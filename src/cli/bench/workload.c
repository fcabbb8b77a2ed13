#include "bench/workload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const workload workloads[] = {
    {"crowd", 50000, .cell = 32, .images = 1, .screens = 1},
    {"smoke", 20000, .cell = 32, .images = 1, .screens = 1, .translucent = true},
    {"swarm", 200000, .cell = 4, .images = 1, .screens = 1},
    {"mixed", 20000, .cell = 16, .images = 16, .screens = 1},
    {"world", 1000000, .cell = 16, .images = 1, .screens = 10, .scroll = 4, .still = true},
    {"army", 100000, .cell = 16, .images = 4, .screens = 1, .y_sorted = true},
    {"idle", 1000000, .cell = 4, .images = 1, .screens = 1, .still = true},
    {"churn", 100000, .cell = 16, .images = 4, .screens = 1, .y_sorted = true, .churns = true},
    {"spin", 20000, .cell = 32, .images = 1, .screens = 1, .spins = true, .filter = TRP_FILTER_LINEAR},
    {"bullets", 1000000, .cell = 4, .images = 1, .screens = 1, .drive = DRIVE_BULLETS},
    {"sparks", 1000000, .cell = 4, .images = 1, .screens = 1, .drive = DRIVE_SPARKS},
    {"march", 100000, .cell = 16, .images = 4, .screens = 1, .drive = DRIVE_MARCH, .y_sorted = true},
    {"tiles", 4096 * 4096, .cell = 16, .images = 2, .scroll = 4, .drive = DRIVE_TILES},
    {"spawn", 100000, .cell = 16, .images = 1, .screens = 100, .still = true, .renews = true},
    {"uploads", 32, .cell = 128, .images = 16, .screens = 100, .still = true, .repaints = true},
    {"sprites", 500000, .cell = 1, .images = 1, .screens = 1, .still = true, .translucent = true},
    {"pixels", 1000, .cell = 128, .images = 1, .screens = 1, .still = true, .translucent = true, .filled = true},
    {"calls", 2000, .cell = 1, .images = 1, .screens = 1, .still = true, .translucent = true, .alternates = true},
};

enum { USUAL_WORKLOADS = 8 };

const workload *workload_at(size_t index) {
    return index < USUAL_WORKLOADS ? &workloads[index] : NULL;
}

const workload *find_workload(const char *name) {
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        if (strcmp(name, workloads[i].name) == 0) {
            return &workloads[i];
        }
    }
    return NULL;
}

// An ellipse that widens from one cell to the next.
static trp_rgba cell_pixel(const workload *scene, uint32_t image, int32_t cell, int32_t x, int32_t y) {
    const int32_t side = scene->cell;
    const double dx = (x + 0.5 - side / 2.0) / (side * (0.30 + 0.02 * cell));
    const double dy = (y + 0.5 - side / 2.0) / (0.45 * side);
    const double distance = dx * dx + dy * dy;
    if (distance >= 1) {
        return scene->filled ? (trp_rgba){192, 192, 192, scene->translucent ? 64 : 255} : (trp_rgba){0};
    }
    return (trp_rgba){(uint8_t)(255 - 8 * image), (uint8_t)(128 + 127 * x / side), (uint8_t)(128 + 127 * y / side),
                      (uint8_t)(scene->translucent ? 200 * (1 - distance) : 255)};
}

trp_result paint_workload_image(const workload *scene, uint32_t image, trp_picture *picture) {
    const int32_t width = scene->cell * WORKLOAD_CELLS;
    trp_rgba *pixels = calloc((size_t)width * (size_t)scene->cell, sizeof *pixels);
    if (pixels == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (int32_t y = 0; y < scene->cell; y++) {
        for (int32_t x = 0; x < width; x++) {
            pixels[y * width + x] = cell_pixel(scene, image, x / scene->cell, x % scene->cell, y);
        }
    }
    *picture = (trp_picture){.width = width, .height = scene->cell, .rgba = (uint8_t *)pixels};
    return TRP_OK;
}

trp_result create_workload_sheet(const workload *scene, uint32_t number, trp_sheet **sheet) {
    static const trp_frame_index cells[WORKLOAD_CELLS] = {0, 1, 2, 3, 4, 5, 6, 7};
    trp_picture picture;
    TRY(paint_workload_image(scene, number, &picture));
    char url[64];
    snprintf(url, sizeof url, "bench:/%s/%u", scene->name, number);
    const trp_image_desc image = {.url = url, .pixels = {picture.rgba, picture.width, picture.height}};
    const trp_clip_desc clip = {
        .name = "loop", .frames = cells, .step_count = WORKLOAD_CELLS, .frame_seconds = WORKLOAD_CELL_MS / 1000.0};
    const trp_sheet_desc desc = {
        .images = &image, .image_count = 1, .grid.cell = {scene->cell, scene->cell}, .clips = &clip, .clip_count = 1};
    const trp_result result = trp_sheet_create(&desc, sheet);
    trp_picture_destroy(&picture);
    return result;
}

// xorshift32, as a number from 0 up to 1. A double holds its 24 bits times any factor below without rounding.
static double next_unit(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return (double)(*state >> 8) / (1 << 24);
}

static trp_result set_spinning(population *actors, uint32_t *state) {
    actors->rotations = calloc(actors->count, sizeof *actors->rotations);
    actors->spins = calloc(actors->count, sizeof *actors->spins);
    actors->scales = calloc(actors->count, sizeof *actors->scales);
    if (actors->rotations == NULL || actors->spins == NULL || actors->scales == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (uint32_t i = 0; i < actors->count; i++) {
        actors->rotations[i] = (float)(2 * M_PI * next_unit(state));
        actors->spins[i] = (float)((next_unit(state) - 0.5) / 8);
        actors->scales[i] = (float)(0.5 + (WORKLOAD_LARGEST_SCALE - 0.5) * next_unit(state));
    }
    return TRP_OK;
}

trp_result populate(population *actors, const workload *scene) {
    const trp_size screen = screen_of(scene);
    *actors = (population){
        .count = scene->actors,
        .screen = {(float)screen.width, (float)screen.height},
        .positions = calloc(scene->actors, sizeof *actors->positions),
        .velocities = calloc(scene->actors, sizeof *actors->velocities),
        .tints = calloc(scene->actors, sizeof *actors->tints),
        .offsets_ms = calloc(scene->actors, sizeof *actors->offsets_ms),
    };
    if (actors->positions == NULL || actors->velocities == NULL || actors->tints == NULL ||
        actors->offsets_ms == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    uint32_t state = 1;
    for (uint32_t i = 0; i < actors->count; i++) {
        actors->positions[i].x = (float)(next_unit(&state) * screen.width * scene->screens);
        actors->positions[i].y = (float)(next_unit(&state) * screen.height * scene->screens);
        actors->velocities[i].x = (float)(4 * next_unit(&state) - 2);
        actors->velocities[i].y = (float)(4 * next_unit(&state) - 2);
        actors->tints[i].r = (uint8_t)(128 + 128 * next_unit(&state));
        actors->tints[i].g = (uint8_t)(128 + 128 * next_unit(&state));
        actors->tints[i].b = (uint8_t)(128 + 128 * next_unit(&state));
        actors->offsets_ms[i] = (uint32_t)(1000 * next_unit(&state));
    }
    return scene->spins ? set_spinning(actors, &state) : TRP_OK;
}

void free_population(population *actors) {
    free(actors->positions);
    free(actors->velocities);
    free(actors->tints);
    free(actors->offsets_ms);
    free(actors->rotations);
    free(actors->spins);
    free(actors->scales);
    *actors = (population){0};
}

static void move_along(float *position, float *velocity, float side) {
    *position += *velocity;
    if (*position < 0 || *position > side) {
        *velocity = -*velocity;
    }
}

static subset every(uint32_t apart, uint32_t first, uint32_t actors) {
    return first < actors ? (subset){first, apart, (actors - first + apart - 1) / apart} : (subset){0};
}

subset movers_in(const workload *scene, uint32_t number) {
    const uint32_t apart = scene->churns ? WORKLOAD_MOVERS_APART : 1;
    return every(apart, number % apart, scene->still || scene->drive != DRIVE_HOST ? 0 : scene->actors);
}

subset newcomers_in(const workload *scene, uint32_t number) {
    const uint32_t first = (number + WORKLOAD_MOVERS_APART / 2) % WORKLOAD_NEWCOMERS_APART;
    return scene->renews ? every(1, 0, scene->actors)
                         : every(WORKLOAD_NEWCOMERS_APART, first, scene->churns ? scene->actors : 0);
}

static void move_subset(population *actors, subset movers) {
    for (uint32_t i = 0, j = movers.first; i < movers.count; i++, j += movers.apart) {
        move_along(&actors->positions[j].x, &actors->velocities[j].x, actors->screen.x);
        move_along(&actors->positions[j].y, &actors->velocities[j].y, actors->screen.y);
    }
}

void move_population(population *actors) {
    move_subset(actors, every(1, 0, actors->count));
}

void step_population(population *actors, const workload *scene, uint32_t number) {
    move_subset(actors, movers_in(scene, number));
    for (uint32_t i = 0; scene->spins && i < actors->count; i++) {
        actors->rotations[i] += actors->spins[i];
    }
    const subset newcomers = newcomers_in(scene, number);
    for (uint32_t i = 0, j = newcomers.first; i < newcomers.count; i++, j += newcomers.apart) {
        actors->positions[j] =
            (trp_vec2){actors->screen.x - actors->positions[j].x, actors->screen.y - actors->positions[j].y};
        actors->velocities[j] = (trp_vec2){-actors->velocities[j].x, -actors->velocities[j].y};
    }
}

// Shows how a tilemap's costs go with its size and with the zoom, on the map of the scene `tiles`.
#include "bench/terrain.h"
#include "bench/timing.h"
#include "common/drawing.h"
#include "common/output.h"
#include "common/system.h"
#include "support/meter.h"
#include <math.h>

enum { FRAMES = 90, MOST_BYTES_A_CELL = 5, MOST_RATIO = 3 };

typedef struct run {
    trp_renderer *renderer;
    const meter *memory;
    workload desc;
    trp_scene *scene;
    terrain map;
    bool missed;
} run;

/// The frames of one camera, in milliseconds.
typedef struct series {
    double first;
    timing later;
    size_t sprites;
} series;

static trp_result draw(const run *on, double *milliseconds) {
    const double started = now_seconds();
    TRY(trp_scene_advance(on->scene, WORKLOAD_FRAME_MS / 1000.0));
    TRY(trp_scene_draw(on->scene));
    TRY(trp_renderer_finish(on->renderer));
    *milliseconds = 1000 * (now_seconds() - started);
    return TRP_OK;
}

// The camera crosses the middle of the map, at the scene's speed on screen.
static trp_result pan(const run *on, float zoom, series *taken) {
    const float middle = (float)(on->map.side * on->desc.cell) / 2;
    double times[1 + FRAMES];
    for (int32_t frame = 0; frame <= FRAMES; frame++) {
        const float way = (float)on->desc.scroll * ((float)frame - (float)FRAMES / 2) / zoom;
        TRY(trp_scene_set_camera(on->scene, &(trp_camera){{middle + way, middle}, {0.5F, 0.5F}, zoom}));
        TRY(draw(on, &times[frame]));
    }
    *taken = (series){times[0], summarize_times(times + 1, FRAMES), trp_renderer_frame_stats(on->renderer).drawn};
    return TRP_OK;
}

// Sets the cell in the middle of the view, in the layer that is mostly empty, and gives the most that a frame uploads.
static trp_result edit(const run *on, size_t *most_bytes) {
    *most_bytes = 0;
    TRY(draw(on, &(double){0}));
    const trp_vec2 middle = trp_scene_camera(on->scene).position;
    const trp_point cell = {(int32_t)middle.x / on->desc.cell, (int32_t)middle.y / on->desc.cell};
    for (trp_tile tile = 0; tile < 3; tile++) {
        TRY(trp_tilemap_set(on->scene, on->map.maps[TERRAIN_LAYERS - 1], cell, tile));
        TRY(draw(on, &(double){0}));
        const size_t bytes = trp_renderer_frame_stats(on->renderer).upload_bytes;
        *most_bytes = bytes > *most_bytes ? bytes : *most_bytes;
    }
    return TRP_OK;
}

static trp_result measure_zooms(run *on) {
    const float whole = (float)WORKLOAD_HEIGHT / (float)(on->map.side * on->desc.cell);
    const float zooms[] = {1, 0.4F, 0.3F, 0.1F, 0.03F, whole};
    series near = {0};
    for (size_t i = 0; i < COUNT_OF(zooms); i++) {
        const bool is_whole = i + 1 == COUNT_OF(zooms);
        series taken;
        size_t bytes = 0;
        if (!is_whole && zooms[i] < whole) {
            continue;
        }
        TRY(pan(on, zooms[i], &taken));
        TRY(edit(on, &bytes));
        near = i == 0 ? taken : near;
        const double ratio = taken.later.median / near.later.median;
        on->missed |= is_whole && ratio > MOST_RATIO;
        printf("  %7.4f%s %8zu %9.2f %8.2f %8.2f %7.2f %11zu\n", zooms[i], is_whole ? " whole" : "      ",
               taken.sprites, taken.first, taken.later.median, taken.later.max, ratio, bytes);
    }
    return TRP_OK;
}

static trp_result measure_map(run *on, trp_sheet *sheets[TERRAIN_SHEETS]) {
    const size_t before = on->memory->bytes;
    const double started = now_seconds();
    TRY(create_terrain(&on->map, on->scene, &on->desc, sheets));
    const double cells = (double)on->desc.actors * TERRAIN_LAYERS;
    const double bytes = (double)(on->memory->bytes - before) / cells;
    on->missed |= bytes > MOST_BYTES_A_CELL;
    printf("\n%d x %d x %d: %.2f bytes and %.1f ns a cell\n", on->map.side, on->map.side, TERRAIN_LAYERS, bytes,
           1e9 * (now_seconds() - started) / cells);
    puts("           zoom  sprites  first ms   median    worst   ratio  edit bytes");
    TRY(trp_scene_wait(on->scene, INFINITY));
    TRY(trp_scene_warm_up(on->scene, TRP_USE_ORDER));
    return measure_zooms(on);
}

static trp_result measure_side(run *on, uint32_t side) {
    trp_sheet *sheets[TERRAIN_SHEETS] = {0};
    on->desc.actors = side * side;
    TRY(trp_scene_create(on->renderer, &(trp_scene_desc){.background = {0, 0, 0, 255}}, &on->scene));
    const trp_result result = measure_map(on, sheets);
    trp_scene_destroy(on->scene);
    for (size_t i = 0; i < TERRAIN_SHEETS; i++) {
        trp_sheet_release(sheets[i]);
    }
    return result;
}

static trp_result measure_all(trp_renderer_desc desc, uint32_t side, bool *missed) {
    meter memory = {0};
    desc.allocator = meter_allocator(&memory);
    desc.size = (trp_size){WORKLOAD_WIDTH, WORKLOAD_HEIGHT};
    run on = {.memory = &memory, .desc = *find_workload("tiles")};
    TRY(trp_renderer_create(&desc, &on.renderer));
    trp_result result = TRP_OK;
    for (uint32_t part = 16; part > 0 && result == TRP_OK; part /= 4) {
        result = measure_side(&on, side / part);
    }
    trp_renderer_destroy(on.renderer);
    *missed = on.missed;
    return result;
}

static exit_code tiles_command(word_list words) {
    drawing_options drawing = {0};
    uint32_t side = 4096;
    const option options[] = {
        {"--side", "N", "Cells; default 4096. A quarter and a sixteenth of it run first", .whole = &side, .least = 4096,
         .most = 13000},
        DRAWING_OPTIONS(&drawing),
    };
    const usage use = {
        .command = "bench_tiles",
        .synopsis = "[OPTIONS]",
        .about =
            "Times a moving camera over maps of three sizes, from zoom 1 to the whole map, and sets a cell at each.\n"
            "Exits with 1 if a cell takes over 5 bytes, or a whole map over 3 times a frame at zoom 1.",
        .example = "bench_tiles --backend cpu",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &words, &code)) {
        return code;
    }
    bool missed = false;
    code = drawing_exit_code(&drawing, measure_all(drawing_renderer_desc(&drawing), side, &missed));
    return missed ? EXIT_FAILED : code;
}

int main(int count, char **words) {
    begin_output();
    return (int)end_output(tiles_command(program_words(count, words)));
}

// The benchmark scene `tiles`: a square map of three layers. docs/command.md describes it.
#ifndef CLI_BENCH_TERRAIN_H
#define CLI_BENCH_TERRAIN_H

#include "bench/workload.h"

enum { TERRAIN_LAYERS = 3, TERRAIN_SHEETS = 2 };

typedef struct terrain {
    int32_t side; ///< Cells.
    trp_tilemap maps[TERRAIN_LAYERS];
} terrain;

/// Fills a scene with a map that has about the workload's `actors` in cells, in each layer. The caller releases the
/// sheets, whatever this returns.
trp_result create_terrain(terrain *made, trp_scene *scene, const workload *desc, trp_sheet *sheets[TERRAIN_SHEETS]);

/// The camera of frame `number`, which goes to and fro across a map that is larger than the screen.
trp_camera terrain_camera(const terrain *map, const workload *desc, uint32_t number);

#endif

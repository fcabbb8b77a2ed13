// The benchmark scenes, as data that any renderer can draw. docs/command.md describes them.
//
// Each is drawn off screen, over opaque black, with centre pivots. Every actor loops the cells of its image.
#ifndef CLI_BENCH_WORKLOAD_H
#define CLI_BENCH_WORKLOAD_H

#include "common/report.h"

enum {
    WORKLOAD_WIDTH = 1280,
    WORKLOAD_HEIGHT = 720,
    WORKLOAD_CELLS = 8,
    WORKLOAD_CELL_MS = 125,
    WORKLOAD_FRAME_MS = 16,
    WORKLOAD_MOST_IMAGES = 16,
    WORKLOAD_MOVERS_APART = 100,
    WORKLOAD_NEWCOMERS_APART = 1000,
    WORKLOAD_LARGEST_SCALE = 2,
    WORKLOAD_LARGEST_CELL = 1024,
};

/// What moves a scene's sprites. Only troupe can draw those that the host does not move.
typedef enum drive { DRIVE_HOST, DRIVE_BULLETS, DRIVE_SPARKS, DRIVE_MARCH, DRIVE_TILES } drive;

typedef struct workload {
    const char *name;
    uint32_t actors; ///< Or particles, or the cells of one layer.
    int32_t cell;    ///< Side of a sprite, in pixels.
    uint32_t images; ///< Actor j uses image j mod this.
    int32_t screens; ///< The actors are spread over this many, in each direction.
    int32_t scroll;  ///< Pixels that the view moves right in each frame.
    drive drive;
    bool translucent;
    bool filled; ///< Its cells have no transparent pixel.
    bool still;
    bool y_sorted;
    bool churns;     ///< In each frame only a few move, and a few are replaced by new ones.
    bool spins;      ///< Each actor turns, and has a scale of its own.
    bool renews;     ///< In each frame every actor is replaced.
    bool repaints;   ///< In each frame each actor's image is written again.
    bool alternates; ///< Every other actor multiplies, so that each is a draw call.
    trp_filter filter;
    trp_blend blend;
    trp_size screen; ///< Zero is WORKLOAD_WIDTH x WORKLOAD_HEIGHT.
} workload;

/// One of those that run when none is named, by position; or any by name. Null if there is none.
const workload *workload_at(size_t index);
const workload *find_workload(const char *name);

static inline trp_size screen_of(const workload *scene) {
    return scene->screen.width > 0 ? scene->screen : (trp_size){WORKLOAD_WIDTH, WORKLOAD_HEIGHT};
}

/// One row of cells. The caller frees it with trp_picture_destroy().
trp_result paint_workload_image(const workload *scene, uint32_t image, trp_picture *picture);

/// That image as a troupe sheet, with one clip that loops its cells.
trp_result create_workload_sheet(const workload *scene, uint32_t number, trp_sheet **sheet);

/// The game's own state: an array for each field of the actors.
typedef struct population {
    uint32_t count;
    trp_vec2 screen;
    trp_vec2 *positions, *velocities;
    trp_rgb *tints;
    uint32_t *offsets_ms;              ///< How far into the loop each starts.
    float *rotations, *spins, *scales; ///< Radians, radians a frame, and a factor. Null unless the scene spins.
} population;

/// Call free_population() whatever this returns.
trp_result populate(population *actors, const workload *scene);
void free_population(population *actors);

/// Actors `first`, `first + apart` and so on, `count` in all.
typedef struct subset {
    uint32_t first, apart, count;
} subset;

/// Those that the host moves in frame `number`, and those that are replaced in it.
subset movers_in(const workload *scene, uint32_t number);
subset newcomers_in(const workload *scene, uint32_t number);

/// Moves every actor by one frame's distance.
void move_population(population *actors);

/// Does to the actors what the scene does in frame `number`.
void step_population(population *actors, const workload *scene, uint32_t number);

#endif

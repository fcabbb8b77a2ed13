// Draws a scene's sprites with SDL's renderer, in either of the ways that it offers.
#ifndef BENCH_SDL_PAINTER_H
#define BENCH_SDL_PAINTER_H

#include "sdl.h"
#include "sprites.h"

typedef enum paint_method {
    PAINT_COPY,     ///< A call for each sprite, which SDL batches.
    PAINT_GEOMETRY, ///< A call for each run of sprites that share an image.
} paint_method;

/// Short enough to stay in the processor's cache until SDL has copied it. SDL joins the runs up again.
enum { MOST_RUN_SPRITES = 512 };

typedef struct vertex {
    SDL_FPoint position;
    vertex_color color;
    SDL_FPoint uv;
} vertex;

typedef struct painter {
    sdl_device device;
    paint_method method;
    int32_t cell;
    SDL_Texture *images[WORKLOAD_MOST_IMAGES];
    vertex vertices[MOST_RUN_SPRITES * 4];
    uint16_t indices[MOST_RUN_SPRITES * 6];
} painter;

/// Call close_painter() whatever this returns.
trp_result open_painter(painter *opened, const workload *scene, const char *driver, paint_method method);
void close_painter(painter *opened);

/// Clears the target, draws, and waits for the device.
trp_result paint(painter *opened, const sprite *sprites, size_t count, const trp_rgb *tints);

trp_result save_painting(const painter *opened, const char *path);

#endif

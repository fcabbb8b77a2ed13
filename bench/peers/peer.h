// What a peer does: draw the sprites of a benchmark scene. peer.c times that, and is each one's main program.
#ifndef BENCH_PEERS_PEER_H
#define BENCH_PEERS_PEER_H

#include "sprites.h"

typedef enum paint_method {
    PAINT_COPY,     ///< A call for each sprite.
    PAINT_GEOMETRY, ///< A call for each run of sprites that share an image. Only SDL has one.
} paint_method;

typedef struct painter_desc {
    const workload *scene;
    const char *driver; ///< Null for the peer's usual one.
    paint_method method;
    uint32_t threads; ///< Where the CPU draws, each takes a slice of the rows.
} painter_desc;

typedef struct painter_info {
    const char *api; ///< As troupe names the backend that does the same job.
    char version[32];
    char device[TRP_DEVICE_NAME_SIZE];
    uint32_t slices; ///< 1, or as many as there are threads.
} painter_info;

typedef struct painting {
    const sprite *sprites;
    size_t count;
    const population *actors;
} painting;

typedef struct painter painter;

extern const char peer_program[];

/// Call close_painter() whatever this returns.
trp_result open_painter(const painter_desc *desc, painter **opened, painter_info *info);
void close_painter(painter *opened);

/// Clears a slice, draws it and waits for that. Slices are painted at once, on a thread each.
trp_result paint(painter *opened, uint32_t slice, const painting *frame);

/// Gives a slice of the frame that was last painted, in its place among the picture's pixels.
trp_result read_slice(painter *opened, uint32_t slice, const painting *frame, const trp_picture *picture);

/// The first row of a slice, or with `slice` equal to `slices`, the picture's height.
static inline int32_t slice_top(uint32_t slice, uint32_t slices) {
    return (int32_t)(WORKLOAD_HEIGHT * slice / slices);
}

#endif

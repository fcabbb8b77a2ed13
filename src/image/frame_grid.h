// The frames of an animation in one image: in rows, so that it is about square.
#ifndef TRP_FRAME_GRID_H
#define TRP_FRAME_GRID_H

#include <troupe/base.h>

/// Neither the frame nor the count is empty.
typedef struct trp_frame_grid {
    trp_size frame;
    size_t count;
} trp_frame_grid;

trp_size trp_frame_grid_size(trp_frame_grid grid);

/// Refuses a grid that is over the limit image_side.
trp_result trp_frame_grid_check(trp_frame_grid grid, const trp_limits *limits);

/// Where a frame is, in a grid that has been checked.
trp_rect trp_frame_grid_rect(trp_frame_grid grid, size_t frame);

#endif

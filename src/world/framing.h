// What a layout or a map looks like as a whole.
#ifndef TRP_FRAMING_H
#define TRP_FRAMING_H

#include <troupe/world.h>

typedef struct trp_framing {
    trp_size size;      ///< Of the default picture.
    trp_vec2 center;    ///< The scene's point in the middle of that picture.
    float zoom;         ///< Default 1.
    bool snap;          ///< For the camera.
    trp_box bounds;     ///< Of the whole layout or map.
    trp_rect cells;     ///< Of a map.
    trp_tile_grid grid; ///< Likewise.
    trp_rgba background;
    trp_vec2 origin; ///< Where the file's (0, 0) lies in the scene.
    bool y_up;       ///< The file's y runs against the scene's.
} trp_framing;

#endif

// The blocks of a GIF file. Its pixels stay packed, in the file's bytes.
#ifndef TRP_GIF_H
#define TRP_GIF_H

#include "base/cursor.h"
#include "image/frame_grid.h"

/// What becomes of a picture's rectangle before the next is drawn.
typedef enum trp_gif_disposal { TRP_GIF_KEEP, TRP_GIF_CLEAR, TRP_GIF_RESTORE } trp_gif_disposal;

typedef struct trp_gif_picture {
    trp_rect rect;
    uint16_t centiseconds;
    trp_gif_disposal disposal;
    bool interlaced, has_transparent_index;
    uint8_t transparent_index;
    trp_bytes palette; ///< Three bytes to a colour.
    uint8_t index_bits;
    trp_bytes packed; ///< Blocks, each after a byte with its length.
} trp_gif_picture;

typedef struct trp_gif {
    trp_frame_grid grid;  ///< A frame for each picture.
    uint32_t passes;      ///< How often it plays; 0 is for ever.
    uint64_t pixel_count; ///< In all pictures, with what lies outside the frame.
    trp_bytes palette;
    trp_cursor blocks; ///< From the next picture on.
} trp_gif;

/// Checks the structure of a whole file that starts as a GIF does, and stops before its first picture.
trp_result trp_gif_open(trp_bytes file, trp_gif *gif);

/// Gives one of the `grid.count` pictures after another.
trp_gif_picture trp_gif_next(trp_gif *gif);

#endif

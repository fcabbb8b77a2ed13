// Which way up a camera or an editor says that a JPEG is.
#ifndef TRP_EXIF_H
#define TRP_EXIF_H

#include <troupe/picture.h>

/// How to get from the stored pixels to upright ones: swap rows with columns, then mirror. All false is upright.
typedef struct trp_exif_orientation {
    bool swapped, mirrored_x, mirrored_y;
} trp_exif_orientation;

/// Sets `orientation` if the body of an APP1 segment has one.
void trp_exif_read(trp_bytes segment, trp_exif_orientation *orientation);

/// Makes the picture upright, or destroys it on failure.
trp_result trp_exif_apply(trp_exif_orientation orientation, trp_picture *picture);

#endif

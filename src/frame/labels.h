// Telling scenes how large their labels show.
#ifndef TRP_FRAME_LABELS_H
#define TRP_FRAME_LABELS_H

#include "view/projection.h"

/// Has the scenes of a frame's views, which have been checked and synchronised, rasterise their labels for it. It may
/// move their arrays and change the cache, so it comes before any snapshot.
trp_result trp_labels_sharpen(const trp_view *views, size_t count, const trp_screen *screen, trp_frame_stats *stats);

#endif

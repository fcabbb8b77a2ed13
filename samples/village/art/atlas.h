// One picture that frames are painted straight into, with the clips that play them.
#ifndef VILLAGE_ATLAS_H
#define VILLAGE_ATLAS_H

#include "canvas.h"

enum { ATLAS_FRAMES = 1024, ATLAS_CLIPS = 256 };

typedef struct atlas {
    trp_picture picture;
    trp_point next; ///< Where the next frame goes, if it fits in this row.
    int32_t row_height;
    bool overflowed;
    trp_frame_desc frames[ATLAS_FRAMES];
    trp_frame_index steps[ATLAS_FRAMES];
    double durations[ATLAS_FRAMES];
    uint32_t frame_count;
    trp_clip_desc clips[ATLAS_CLIPS];
    char names[ATLAS_CLIPS][sizeof "4294967295"];
    uint32_t clip_count;
} atlas;

/// An empty, transparent atlas, or null if memory has run out.
atlas *atlas_create(trp_size size);
void atlas_destroy(atlas *art);

/// Starts a clip, which is made of the frames added until the next one.
trp_clip_index atlas_begin_clip(atlas *art, bool once);

/// Adds a frame to the latest clip. `bounds` is measured from the frame's pivot.
canvas atlas_add_frame(atlas *art, trp_rect bounds, int milliseconds);

/// A sheet with its own copy of everything. Fails with TRP_ERROR_LIMIT if a frame or clip did not fit.
trp_result atlas_make_sheet(const atlas *art, trp_sheet **sheet);

#endif

// A face whose glyphs are distance fields, which it samples into coverage at any size.
#ifndef TRP_DISTANCE_FIELD_H
#define TRP_DISTANCE_FIELD_H

#include "image/channels.h"
#include "text/face.h"
#include <troupe/image.h>
#include <troupe/sheet.h>

typedef struct trp_field_glyph {
    trp_frame_desc frame; ///< Where it is stored, which is inside its page.
    trp_vec2 offset;      ///< From the pen, on the baseline, to the top left of the untrimmed frame.
} trp_field_glyph;

/// A glyph's id is its place in the list. The face takes the pages over, and leaves them zero, if it succeeds.
trp_result trp_distance_field_create(const trp_allocator *allocator, trp_channels channels, trp_picture *pages,
                                     size_t page_count, const trp_field_glyph *glyphs, size_t glyph_count,
                                     trp_face **face);

#endif

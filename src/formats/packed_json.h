// The list of frames that TexturePacker defined, and that Aseprite writes too.
#ifndef TRP_PACKED_JSON_H
#define TRP_PACKED_JSON_H

#include "formats/common/json.h"
#include "formats/draft.h"

/// The `frames` of `parent`, to loop over: a list or an object. Anything else, and an empty one, is reported.
trp_field trp_packed_frames(const trp_field *parent);

/// Reads one of them, and gives its place the frame's name.
trp_frame_desc trp_packed_frame(trp_field *item);

/// The first page of a file, from the object that has its `image` and `size`.
trp_page_desc trp_packed_page(const trp_field *settings);

#endif

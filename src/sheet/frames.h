// A definition's frames: checking them, and finding them in an image.
#ifndef TRP_FRAMES_H
#define TRP_FRAMES_H

#include "image/turn.h"
#include "sheet/contents.h"

/// Checks one frame, as far as can be without its image, and fills in its defaults.
trp_result trp_frame_fill(trp_frame_desc *frame);

/// Checks that a valid rectangle ends inside an image, which the message calls `url`.
trp_result trp_frame_check_bounds(trp_rect rect, const char *url, trp_size image);

/// Makes a frame of a part of an untrimmed one, with its pivot at the top left. False if none of that part is stored.
bool trp_frame_crop(const trp_frame_desc *whole, trp_rect part, trp_frame_desc *frame);

/// Checks the description's frames or grid, and points it at filled-in copies.
trp_result trp_frames_keep(trp_definition *definition);

/// Returns TRP_ERROR_FRAME_BOUNDS for an index that is known, without the image, to be out of range.
trp_result trp_frames_check_index(const trp_definition *definition, trp_frame_index index);

/// The rest take a checked index. A frame's name may be null.
const char *trp_frames_name(const trp_definition *definition, trp_frame_index index);
uint32_t trp_frames_image(const trp_definition *definition, trp_frame_index index);

/// The frame in an image of that size, or TRP_ERROR_FRAME_BOUNDS, or its fault. Messages call the image `url`.
trp_result trp_frames_locate(const trp_definition *definition, trp_frame_index index, const char *url, trp_size image,
                             trp_frame_desc *frame);

/// The frame's own, or else its sheet's.
static inline float trp_frame_resolution(const trp_sheet_desc *sheet, const trp_frame_desc *frame) {
    return frame->resolution != 0 ? frame->resolution : sheet->resolution;
}

#endif

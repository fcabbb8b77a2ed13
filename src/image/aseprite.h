// An Aseprite file as an image. Only its header is read here; the rest is for the file formats.
#ifndef TRP_ASEPRITE_H
#define TRP_ASEPRITE_H

#include "base/cursor.h"
#include <troupe/io.h>

typedef struct trp_ase_header {
    uint16_t frame_count;
    uint16_t milliseconds; ///< For a frame that gives none.
    trp_size size;
    trp_size pixel; ///< How many of the image's pixels one of the sprite's becomes, so that it keeps its shape.
    size_t pixel_bytes;
    uint8_t transparent_index;
    bool has_layer_opacity;
    bool groups_apart; ///< Each group is composed alone, and then blended as a layer is.
} trp_ase_header;

trp_result trp_ase_read_header(trp_cursor *file, trp_ase_header *header);

/// In the image's pixels.
static inline trp_size trp_ase_frame_size(const trp_ase_header *header) {
    return (trp_size){header->size.width * header->pixel.width, header->size.height * header->pixel.height};
}

/// Composes the first frame, or all in a trp_frame_grid. The file formats define it; in a build without them it fails.
trp_result trp_ase_compose(trp_bytes file, bool all_frames, trp_canvas *canvas);

#endif

// From a file's bytes to pixels.
#ifndef TRP_DECODE_H
#define TRP_DECODE_H

#include "image/codec.h"

/// For messages.
#define TRP_IMAGE_FORMATS "PNG, JPEG, WebP, GIF, BMP, TGA or Aseprite"

/// The format that the bytes start as, or null.
const trp_codec *trp_codec_of(trp_bytes file);

/// The size that an image will have. It decodes no pixel. An unknown format gives TRP_ERROR_UNSUPPORTED, with no
/// message.
trp_result trp_declared_size(const trp_allocator *allocator, trp_bytes file, trp_size *size);

/// Messages leave the URL out.
trp_result trp_decode(const trp_decoding *how, trp_bytes file, trp_picture *picture);

/// The trp_decoder of a file that is a sheet: it gives all of the frames, in a trp_frame_grid.
trp_result trp_decode_frames(void *context, trp_bytes file, trp_canvas *canvas);

#endif

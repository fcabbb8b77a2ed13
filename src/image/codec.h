// The image formats. To add one, write its file, declare it here and give it a row in decode.c.
#ifndef TRP_CODEC_H
#define TRP_CODEC_H

#include "base/error.h"
#include "image/canvas.h"

/// So much of a file is enough to recognise it and, in most formats, to measure it.
enum { TRP_IMAGE_HEAD_BYTES = 128 };

/// Messages leave the URL out.
typedef struct trp_codec {
    bool (*recognises)(trp_bytes file);
    /// The size that `decode` will give. It decodes no pixel.
    trp_result (*measure)(const trp_allocator *allocator, trp_bytes file, trp_size *size);
    /// Of an animation, this gives the first frame.
    trp_result (*decode)(trp_bytes file, trp_canvas *canvas);
    /// Gives every frame, in a trp_frame_grid. Null for a format that makes no sheet.
    trp_result (*decode_frames)(trp_bytes file, trp_canvas *canvas);
    bool measures_whole_file; ///< The size can come anywhere.
} trp_codec;

extern const trp_codec trp_codec_png, trp_codec_jpeg, trp_codec_gif, trp_codec_webp, trp_codec_aseprite, trp_codec_bmp,
    trp_codec_tga;

/// Failures that the formats have in common.
static inline trp_result trp_fail_cut_short(trp_bytes file) {
    return TRP_FAIL(TRP_ERROR_FORMAT, "is cut short after %zu bytes", file.size);
}

static inline trp_result trp_fail_to_hold(size_t bytes, trp_size size) {
    return TRP_FAIL(TRP_ERROR_FORMAT, "is cut short: %zu bytes cannot hold %d x %d pixels", bytes, size.width,
                    size.height);
}

static inline trp_result trp_check_color_index(size_t index, size_t color_count) {
    return index < color_count ? TRP_OK
                               : TRP_FAIL(TRP_ERROR_FORMAT, "is damaged: a pixel has colour %zu of a palette of %zu",
                                          index, color_count);
}

#endif

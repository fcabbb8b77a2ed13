// Image files of every kind, damaged ones included, made without the library. They live until the program ends.
#ifndef SUPPORT_IMAGE_FILES_H
#define SUPPORT_IMAGE_FILES_H

#include <troupe/troupe.h>

typedef enum png_color {
    PNG_GREY = 0,
    PNG_RGB = 2,
    PNG_PALETTE = 3,
    PNG_GREY_ALPHA = 4,
    PNG_RGBA = 6,
} png_color;

typedef struct png_recipe {
    trp_size size;
    png_color color;
    uint8_t depth;
    bool interlaced;
    const uint16_t *samples; ///< Each channel of each pixel. If null, the file has no rows.
    trp_bytes palette, transparency;
    const char *extra_chunk;  ///< The name of an empty chunk to put before the rows.
    size_t surplus_megabytes; ///< Zeros to pack after the rows.
} png_recipe;

int32_t png_channels(png_color color);

trp_bytes png_file(const png_recipe *recipe);
trp_bytes solid_png_file(trp_size size, trp_rgba color);

/// A `data:` URL, in base64.
const char *data_url_of(trp_bytes file);

#endif

// The pixels of one glyph at one size.
#ifndef TRP_GLYPH_IMAGE_H
#define TRP_GLYPH_IMAGE_H

#include <troupe/base.h>

/// The longest side that a rasteriser makes, in texels.
enum { TRP_LARGEST_GLYPH = 1024 };

/// All zero is blank.
typedef struct trp_glyph_image {
    trp_size size;
    trp_rgba *texels; ///< Premultiplied.
    trp_point corner; ///< From the glyph's origin to the top left texel.
    float density;    ///< Texels to a pixel of the font.
    bool has_color;   ///< Else it is white.
} trp_glyph_image;

/// Makes a clear image that holds `ink`, which is measured from the origin, and a texel more on each side, over which a
/// smoothing filter fades it out.
trp_result trp_glyph_image_make(const trp_allocator *allocator, trp_rect ink, float density, trp_glyph_image *image);

/// The texel at a point that is measured from the top left of that ink.
static inline trp_rgba *trp_glyph_ink(const trp_glyph_image *image, int32_t x, int32_t y) {
    return &image->texels[(size_t)(y + 1) * (size_t)image->size.width + (size_t)(x + 1)];
}

static inline trp_rgba trp_white(uint8_t coverage) {
    return (trp_rgba){coverage, coverage, coverage, coverage};
}

/// Makes a white silhouette of `glyph`, grown by `radius` texels. With `keeps_hard`, that of a glyph which has no soft
/// edge has none either.
trp_result trp_glyph_image_dilate(const trp_allocator *allocator, const trp_glyph_image *glyph, float radius,
                                  bool keeps_hard, trp_glyph_image *grown);

#endif

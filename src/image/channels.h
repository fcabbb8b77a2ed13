// The ways in which a font's page holds its glyphs, and the colours that they stand for.
#ifndef TRP_CHANNELS_H
#define TRP_CHANNELS_H

#include <troupe/base.h>

typedef enum trp_encoding {
    TRP_ENCODING_COLOR,    ///< The pixel as it is.
    TRP_ENCODING_COVERAGE, ///< White, with `channel` for alpha.
    TRP_ENCODING_INVERSE,  ///< The same, from dark glyphs on white.
    TRP_ENCODING_OUTLINED, ///< `channel` covers glyph and black outline together, and `fill` the white glyph.
    TRP_ENCODING_HALVES,   ///< The lower half of `channel`'s range covers the outline, and the upper the glyph.
    TRP_ENCODING_SDF,      ///< The distance to the edge, in grey or in alpha.
    TRP_ENCODING_MSDF,     ///< The distance is the median of red, green and blue.
    TRP_ENCODING_FIELD,    ///< Either of those two.
} trp_encoding;

/// All zero leaves a pixel as it is.
typedef struct trp_channels {
    trp_encoding encoding;
    uint32_t channel, fill; ///< 0 is red, and 3 alpha.
    float range;            ///< Of a distance field: the pixels from its least value to its greatest.
} trp_channels;

/// How many pixels inside its glyph a point of a distance field is, from its four channels' levels, of 0 to 255.
float trp_channels_depth(const trp_channels *channels, const float levels[4]);

/// A pixel's colour, with straight alpha.
trp_rgba trp_channels_read(const trp_channels *channels, const uint8_t pixel[4]);

#endif

// From a paragraph's characters to clusters of glyphs, which lines are made of.
#ifndef TRP_SHAPING_H
#define TRP_SHAPING_H

#include "text/paragraph.h"

/// The id of a character that a bitmap font lacks, and has no replacement for either.
static const uint32_t TRP_MISSING_GLYPH = UINT32_MAX - 1;

/// Glyphs that are never parted or reordered. Lengths are the label's pixels.
typedef struct trp_cluster {
    uint32_t first_glyph, glyph_count;
    uint32_t character; ///< Its first.
    float kerning;      ///< With the one before, if that is on its line.
    float width;
} trp_cluster;

/// All zero is empty. It keeps its memory from one text to the next.
typedef struct trp_shaping {
    trp_shaped_glyphs glyphs;
    TRP_ARRAY(trp_cluster) clusters; ///< In the order of their characters.
} trp_shaping;

/// Every font of the chain is shown at `size`. A tab is left with no width.
trp_result trp_shape_paragraph(trp_shaping *shaping, const trp_allocator *allocator, const trp_paragraph *paragraph,
                               const trp_font *font, float size);

/// These are in the font's own pixels.
float trp_space_width(const trp_font *font);

/// How many times its own size the built-in replacement box is drawn beside this font.
int32_t trp_box_scale(const trp_font *font);

#endif

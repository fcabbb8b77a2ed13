// Where a label's glyphs go. Lengths are the label's pixels, which are its font's at the label's size.
#ifndef TRP_LAYOUT_H
#define TRP_LAYOUT_H

#include "text/shaping.h"

typedef struct trp_placed_glyph {
    const trp_font *font; ///< Null for the built-in font's replacement box.
    uint32_t id;
    float scale;     ///< The label's pixels to one of that font's.
    trp_vec2 origin; ///< From the top left of the text's box: the pen, or the top left of a bitmap font's frame.
} trp_placed_glyph;

typedef struct trp_line {
    size_t first_glyph;
    double width;
} trp_line;

/// All zero is empty. It keeps its memory from one text to the next.
typedef struct trp_layout {
    TRP_ARRAY(trp_placed_glyph) glyphs;
    double width, height;

    trp_paragraph paragraph;
    trp_shaping shaping;
    TRP_ARRAY(trp_line) lines;
} trp_layout;

/// Lays out a checked label's text, of that many bytes, in `font`.
trp_result trp_lay_out(trp_layout *layout, const trp_allocator *allocator, const trp_font *font,
                       const trp_label_desc *desc, size_t length);

void trp_layout_free(trp_layout *layout, const trp_allocator *allocator);

#endif

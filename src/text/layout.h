// Breaking text into lines, and stepping along them. Lengths are the font's pixels.
#ifndef TRP_LAYOUT_H
#define TRP_LAYOUT_H

#include "text/font.h"

typedef struct trp_line {
    const char *start, *end;
    const char *next; ///< Where the following line starts; null after the last.
    double width;
} trp_line;

/// A place on a line. Set `font` and `next`, and leave the rest zero.
typedef struct trp_pen {
    const trp_font *font;
    const char *next;
    double x;
    // Of the latest character:
    uint32_t code;
    const trp_glyph *glyph; ///< Null if nothing is to be drawn from the font.
    bool missing;           ///< The font lacks it, and has no replacement either.
    double origin;
} trp_pen;

/// Moves past one character, which is not the text's closing zero.
void trp_pen_step(trp_pen *pen);

/// The line that starts at `start`. Spaces at which it wraps belong to no line. A `wrap_width` of 0 does not wrap.
trp_line trp_line_at(const trp_font *font, const char *start, float wrap_width);

/// How many times its own size the built-in replacement box is drawn beside this font.
int32_t trp_box_scale(const trp_font *font);

#endif

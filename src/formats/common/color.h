// Colours and blend modes, as editors write them.
#ifndef TRP_COLOR_H
#define TRP_COLOR_H

#include <troupe/actor.h>

/// Where a colour of eight digits has its alpha.
typedef enum trp_alpha_place { TRP_ALPHA_FIRST, TRP_ALPHA_LAST } trp_alpha_place;

/// Whether `text` is six or eight hexadecimal digits, with or without a `#` before them and spaces around.
bool trp_parse_hex_color(const char *text, trp_alpha_place alpha, trp_rgba *color);

/// The same with the alpha last, or else rgb(r,g,b), or rgba(r,g,b,a) with a from 0 to 1.
bool trp_parse_css_color(const char *text, trp_rgba *color);

/// One colour under another's tint.
trp_rgb trp_tinted(trp_rgba color, trp_rgb tint);

/// Whether `name`, in any letter case, is that of a blend mode.
bool trp_find_blend(const char *name, trp_blend *blend);

#endif

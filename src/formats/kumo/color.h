// GameKumo's colours.
#ifndef TRP_KUMO_COLOR_H
#define TRP_KUMO_COLOR_H

#include <troupe/base.h>

/// Whether `text` is RRGGBB or RRGGBBAA, with or without a `#`, or rgb(r,g,b), or rgba(r,g,b,a) with a from 0 to 1.
bool trp_kumo_parse_color(const char *text, trp_rgba *color);

#endif

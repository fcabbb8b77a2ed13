// TrueType and OpenType fonts, in a build that has the text libraries.
#ifndef TRP_TRUETYPE_H
#define TRP_TRUETYPE_H

#include "text/font.h"

/// Makes a font from a copy of a file. `label` names the file in later messages; that of a failure here names none.
trp_result trp_truetype_create(const trp_allocator *allocator, trp_bytes file, const char *label,
                               const trp_font_options *options, trp_font **font);

#endif

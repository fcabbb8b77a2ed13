// BMFont files that are not Unicode number their characters by one of Windows' character sets.
#ifndef TRP_CHARSET_H
#define TRP_CHARSET_H

#include "formats/font/bmfont.h"

typedef struct trp_charset trp_charset;

/// By the name or the number that BMFont writes. Null for one that is not known.
const trp_charset *trp_charset_named(const char *name);
const trp_charset *trp_charset_numbered(uint8_t number);

/// Gives the file's characters and kerning pairs their Unicode numbers.
void trp_charset_convert(trp_bmfont *file);

#endif

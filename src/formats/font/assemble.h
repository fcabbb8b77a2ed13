// From a BMFont file's records to a font.
#ifndef TRP_ASSEMBLE_H
#define TRP_ASSEMBLE_H

#include "formats/font/bmfont.h"

/// Makes the font unless the load has failed.
void trp_bmfont_assemble(trp_bmfont *file, trp_font **font);

#endif

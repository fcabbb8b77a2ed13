// The pages of a distance-field BMFont, which the host samples.
#ifndef TRP_FIELD_PAGES_H
#define TRP_FIELD_PAGES_H

#include "formats/font/bmfont.h"

/// Decodes the pages of a draft that is yet to be finished, and gives `parts` a face of them, to which its glyphs'
/// offsets move. If a page cannot be read, or lacks a glyph, the font stays one of bitmaps, whose sheet reports that as
/// any sheet does.
void trp_bmfont_make_face(const trp_bmfont *file, const trp_draft *sheet, trp_font *parts);

#endif

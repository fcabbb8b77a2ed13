// In a libGDX skin, a font's page is no file of its own, but a region of the atlas beside the font.
#ifndef TRP_SKIN_H
#define TRP_SKIN_H

#include "formats/font/bmfont.h"

/// Looks in each atlas in the font's folder, and sets `atlas`, `image` and `region` in the pages that it finds there.
/// Two atlases with one page are an error.
void trp_skin_find_pages(trp_bmfont *file);

#endif

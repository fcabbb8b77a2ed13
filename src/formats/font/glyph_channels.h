// Which of a page's channels hold a glyph, and how.
#ifndef TRP_GLYPH_CHANNELS_H
#define TRP_GLYPH_CHANNELS_H

#include "formats/font/bmfont.h"

/// Sets what only the pages' pixels can say: a file is the same whether they were saved with alpha or as grey.
/// `images` has one for each page.
void trp_bmfont_survey_pages(trp_bmfont *file, const trp_image_desc *images);

trp_channels trp_bmfont_channels(const trp_bmfont *file, const trp_bmfont_page *page, const trp_bmfont_char *record);

#endif

// A BMFont file while it is read. Its three forms hold the same records, in any order.
#ifndef TRP_BMFONT_H
#define TRP_BMFONT_H

#include "formats/draft.h"
#include "formats/font/font.h"

typedef struct trp_bmfont_common {
    int32_t line_height, baseline;
    bool packed;
    int32_t alpha_content; ///< What the pages' alpha holds: 0 to 2 are glyphs or outlines, 3 is zero and 4 is one.
} trp_bmfont_common;

typedef struct trp_bmfont_page {
    trp_place place;
    int32_t id;
    const char *path; ///< May be null.
} trp_bmfont_page;

typedef struct trp_bmfont_char {
    trp_place place;
    uint32_t code;
    trp_rect rect;
    trp_point offset;
    int32_t advance, page;
    int32_t channels; ///< A bit for each that holds the glyph; 0 and 15 both stand for all.
} trp_bmfont_char;

typedef struct trp_bmfont {
    const trp_document *document;
    trp_loader *loader;
    int32_t size;
    bool has_code_page; ///< Its codes are those of a character set other than Unicode and Latin-1.
    bool has_common;
    trp_bmfont_common common;
    TRP_ARRAY(trp_bmfont_page) pages;
    TRP_ARRAY(trp_bmfont_char) chars;
    TRP_ARRAY(trp_kerning) kernings;
} trp_bmfont;

/// Each returns false, having done nothing, if the document is not in its form.
bool trp_bmfont_read_text(trp_bmfont *file);
bool trp_bmfont_read_xml(trp_bmfont *file);
bool trp_bmfont_read_binary(trp_bmfont *file);

/// Blanks the `letter` and `face` values of a text or XML file. Exporters write them unescaped and in any encoding,
/// which would spoil the whole file, and nothing needs them.
void trp_bmfont_blank_remarks(char *bytes, size_t size);

void trp_bmfont_set_common(trp_bmfont *file, const trp_place *place, trp_bmfont_common common);
void trp_bmfont_add_kerning(trp_bmfont *file, uint32_t first, uint32_t second, int32_t amount);

/// Makes the font unless the load has failed.
void trp_bmfont_finish(trp_bmfont *file, trp_font **font);

#endif

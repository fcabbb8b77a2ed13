// A BMFont file while it is read. Its four forms hold the same records, in any order.
#ifndef TRP_BMFONT_H
#define TRP_BMFONT_H

#include "formats/draft.h"
#include "text/font.h"

/// What one channel of the pages holds, as the files number it.
typedef enum trp_bmfont_content {
    TRP_BMFONT_GLYPH,
    TRP_BMFONT_OUTLINE,
    TRP_BMFONT_BOTH,
    TRP_BMFONT_ZERO,
    TRP_BMFONT_ONE,
} trp_bmfont_content;

typedef struct trp_bmfont_common {
    float line_height, baseline;
    trp_size page_size; ///< Zero if the file does not say.
    bool packed;
    trp_bmfont_content contents[4]; ///< Of red, green, blue and alpha.
} trp_bmfont_common;

typedef struct trp_bmfont_page {
    trp_place place;
    int32_t id;
    const char *path; ///< May be null.
    // Found once the file has been read:
    trp_size reach;       ///< Of its glyphs.
    const char *atlas;    ///< The name of the atlas that it is a region of, or null.
    trp_image_desc image; ///< That region's.
    trp_frame_desc region;
    bool has_alpha, is_grey, is_inverse;
} trp_bmfont_page;

typedef struct trp_bmfont_char {
    trp_place place;
    uint32_t code;
    trp_rect rect;
    trp_vec2 offset;
    float advance;
    int32_t page;
    int32_t channels; ///< A bit for each that holds the glyph; 0 and 15 both stand for all.
} trp_bmfont_char;

typedef struct trp_bmfont {
    const trp_document *document;
    trp_loader *loader;
    int32_t size;
    const struct trp_charset *charset; ///< Null if its codes are Unicode's.
    bool lacks_outline;                ///< It says so.
    trp_channels distance_field;       ///< Zero if it is none.
    bool has_common;
    trp_bmfont_common common;
    TRP_ARRAY(trp_bmfont_page) pages;
    TRP_ARRAY(trp_bmfont_char) chars;
    TRP_ARRAY(trp_kerning) kernings;
} trp_bmfont;

/// Each returns false, having done nothing, if the document is not in its form.
bool trp_bmfont_read_text(trp_bmfont *file);
bool trp_bmfont_read_xml(trp_bmfont *file);
bool trp_bmfont_read_json(trp_bmfont *file);
bool trp_bmfont_read_binary(trp_bmfont *file);

/// Blanks the `letter` and `face` values of a text or XML file. Exporters write them unescaped and in any encoding,
/// which would spoil the whole file, and nothing needs them.
void trp_bmfont_blank_remarks(char *bytes, size_t size);

void trp_bmfont_set_common(trp_bmfont *file, const trp_place *place, trp_bmfont_common common);
void trp_bmfont_add_kerning(trp_bmfont *file, uint32_t first, uint32_t second, float amount);

#endif

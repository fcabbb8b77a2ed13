// A face that HarfBuzz shapes and FreeType rasterises.
#ifndef TRP_TRUETYPE_FACE_H
#define TRP_TRUETYPE_FACE_H

#include "base/os.h"
#include "text/font.h"
#include <ft2build.h>
#include <hb.h>

#include FT_FREETYPE_H
#include FT_SYSTEM_H

typedef struct trp_truetype {
    trp_face face;
    trp_allocator allocator;
    char *label;
    char name[128];
    void *file;
    float size;
    float unit; ///< Pixels to a unit of the font's design.
    hb_font_t *shaper;
    struct FT_MemoryRec_ memory;
    FT_Library library;

    trp_mutex lock; ///< For the rest.
    hb_buffer_t *buffer;
    FT_Face outlines;
    FT_F26Dot6 set_size; ///< The one that FreeType has, or 0.
} trp_truetype;

/// The calls of trp_face_calls.
bool trp_truetype_has(const trp_face *face, uint32_t code);
trp_result trp_truetype_shape(trp_face *face, const trp_text_run *run, const trp_allocator *allocator,
                              trp_shaped_glyphs *glyphs);
trp_result trp_truetype_rasterize(trp_face *face, const trp_raster_request *request, const trp_allocator *allocator,
                                  trp_glyph_image *image);

/// The characters from the space to `?`: the digits, and most signs that go with them.
enum { TRP_FIRST_NUMERIC = ' ', TRP_NUMERIC_CODES = 32 };

/// Those of them that a font sets by advances and pairs alone, so that a number needs no shaping.
typedef struct trp_numeric_lists {
    trp_glyph glyphs[TRP_NUMERIC_CODES];
    trp_kerning kernings[TRP_NUMERIC_CODES * TRP_NUMERIC_CODES];
    uint32_t glyph_count, kerning_count;
} trp_numeric_lists;

/// `lists` starts as zero.
void trp_truetype_list_numeric(trp_truetype *face, trp_numeric_lists *lists);

#endif

// What stands behind a font's handle. It never changes once made, so threads and scenes share it freely.
#ifndef TRP_FONT_H
#define TRP_FONT_H

#include <stdatomic.h>
#include <troupe/text.h>

enum { TRP_REPLACEMENT = 0xfffd, TRP_BUILTIN_WIDTH = 6, TRP_BUILTIN_HEIGHT = 12, TRP_BUILTIN_BASELINE = 10 };

static const trp_frame_index TRP_NO_FRAME = UINT32_MAX;

/// The code that BMFont gives the glyph for whatever a font lacks.
static const uint32_t TRP_FALLBACK_CODE = UINT32_MAX;

typedef struct trp_glyph {
    uint32_t code;
    uint32_t order;        ///< In the file: the first of two with one code is used.
    trp_frame_index frame; ///< TRP_NO_FRAME if it has no pixels.
    trp_vec2 offset;       ///< From the pen, at the top of the line, to the frame's top left.
    float advance;
} trp_glyph;

typedef struct trp_kerning {
    uint32_t first, second;
    uint32_t order;
    float amount;
} trp_kerning;

struct trp_font {
    atomic_size_t holds;
    trp_allocator allocator;
    trp_sheet *sheet; ///< Each frame's pivot is its top left.
    int32_t size;
    float line_height, baseline;
    trp_glyph *glyphs;
    trp_kerning *kernings;
    uint32_t glyph_count, kerning_count;
    const trp_glyph *replacement; ///< Null if the font has nothing visible to serve as one.
};

/// Makes a font from a copy of `parts`, whose lists may be in any order, and holds their sheet.
trp_result trp_font_create(const trp_font *parts, trp_font **font);

trp_result trp_font_create_builtin(const trp_allocator *allocator, trp_font **font);
trp_font_info trp_font_builtin_info(void);

/// Accepts null.
void trp_font_retain(trp_font *font);

/// Null if the font lacks it.
const trp_glyph *trp_font_find(const trp_font *font, uint32_t code);

float trp_font_kerning(const trp_font *font, uint32_t first, uint32_t second);

#endif

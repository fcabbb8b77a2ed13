// What stands behind a font's handle. It never changes once made, so threads and scenes share it freely.
#ifndef TRP_FONT_H
#define TRP_FONT_H

#include "text/characters.h"
#include "text/face.h"
#include <stdatomic.h>
#include <troupe/text.h>

enum { TRP_BUILTIN_WIDTH = 6, TRP_BUILTIN_HEIGHT = 12, TRP_BUILTIN_BASELINE = 10 };

enum { TRP_USUAL_FONT_SIZE = 16, TRP_LARGEST_FONT_SIZE = 4096, TRP_MOST_FALLBACKS = 63, TRP_ASCII_CODES = 128 };

static const trp_frame_index TRP_NO_FRAME = UINT32_MAX;

/// The code that BMFont gives the glyph for whatever a font lacks.
static const uint32_t TRP_FALLBACK_CODE = UINT32_MAX;

typedef struct trp_glyph {
    uint32_t code;
    uint32_t order;        ///< In the file: the first of two with one code is used.
    trp_frame_index frame; ///< Or its id in the font's face. TRP_NO_FRAME if it has no pixels.
    trp_vec2 offset;       ///< From the pen, on the baseline, to the frame's top left. Zero if there is a face.
    float advance;
    uint32_t first_kerning, kerning_count; ///< The font's pairs that start with it.
} trp_glyph;

typedef struct trp_kerning {
    uint32_t first, second;
    uint32_t order;
    float amount;
} trp_kerning;

struct trp_font {
    atomic_size_t holds;
    uint32_t serial; ///< Stands for it in caches that outlive it.
    trp_allocator allocator;
    trp_font_info info; ///< A font that has a sheet needs none given.
    trp_sheet *sheet;   ///< A bitmap font's or a BMFont's. Each frame's pivot is its top left.
    trp_face *face;     ///< Null for a bitmap font, whose glyphs are its sheet's frames.
    float size, line_height, baseline;
    /// If the face shapes text, these have only characters that it is known to set by advances and pairs alone.
    trp_glyph *glyphs;
    trp_kerning *kernings;
    uint32_t glyph_count, kerning_count;
    const trp_glyph *printable[TRP_ASCII_CODES]; ///< Null for one that is not listed, and for control characters.
    const trp_glyph *replacement;                ///< Null if the font has nothing visible to serve as one.
    trp_font *chain[1 + TRP_MOST_FALLBACKS];     ///< Itself, and then the fallbacks that it holds.
    uint32_t chain_length;
    bool any_shapes, any_scalable; ///< Of the chain.
};

/// Makes a font from a copy of `parts`, whose lists may be in any order. It holds their sheet, and takes their face
/// over even if it fails.
trp_result trp_font_create(const trp_font *parts, trp_font **font);

/// Whether a font's or a label's size is one that may be asked for.
static inline bool trp_is_font_size(float size) {
    return size == 0 || (size >= 1 && size <= TRP_LARGEST_FONT_SIZE);
}

/// Checks the fields of a font's options that do not depend on its file.
trp_result trp_font_check_options(const trp_font_options *options);

/// Gives a font that has just been made the fallbacks of checked options.
void trp_font_add_fallbacks(trp_font *font, const trp_font_options *options);

trp_result trp_font_create_builtin(const trp_allocator *allocator, trp_font **font);
trp_font_info trp_font_builtin_info(void);
bool trp_builtin_has(uint32_t code);

/// Accepts null.
void trp_font_retain(trp_font *font);

static inline bool trp_font_shapes(const trp_font *font) {
    return font->face != NULL && font->face->calls->shape != NULL;
}

/// These leave the fallbacks aside. The first gives null for a character that is not listed.
const trp_glyph *trp_font_find(const trp_font *font, uint32_t code);
bool trp_font_has(const trp_font *font, uint32_t code);

float trp_font_search_kerning(const trp_font *font, const trp_glyph *first, const trp_glyph *second);

static inline float trp_font_kerning(const trp_font *font, const trp_glyph *first, const trp_glyph *second) {
    return first->kerning_count > 0 ? trp_font_search_kerning(font, first, second) : 0;
}

#endif

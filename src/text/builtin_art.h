// The drawings of the built-in font: `#` is ink, and each glyph is five columns and a space.
#ifndef TRP_BUILTIN_ART_H
#define TRP_BUILTIN_ART_H

#include <uchar.h>

enum {
    TRP_STRIP_COUNT = 8,
    TRP_STRIP_GLYPHS = 16,
    TRP_STRIP_ROWS = 9, ///< Seven for a capital, and two below the baseline.
    TRP_ACCENT_COUNT = 6,
    TRP_ACCENT_ROWS = 3,
};

typedef struct trp_art_strip {
    const char32_t *codes;
    const char *rows[TRP_STRIP_ROWS];
} trp_art_strip;

/// Each of `codes` is the glyph of `letters` at the same place, with the accent right above it.
typedef struct trp_art_accent {
    const char32_t *codes, *letters;
    const char *rows[TRP_ACCENT_ROWS];
} trp_art_accent;

extern const trp_art_strip trp_builtin_strips[TRP_STRIP_COUNT];
extern const trp_art_accent trp_builtin_accents[TRP_ACCENT_COUNT];

#endif

// What every build knows of characters, with or without the text libraries.
#ifndef TRP_CHARACTERS_H
#define TRP_CHARACTERS_H

#include <troupe/base.h>

enum { TRP_SOFT_HYPHEN = 0xad, TRP_ZERO_WIDTH_SPACE = 0x200b, TRP_EMOJI_SELECTOR = 0xfe0f, TRP_REPLACEMENT = 0xfffd };

/// Moves past one character of UTF-8, which is not the text's closing zero.
uint32_t trp_take_character(const char **text);

bool trp_is_line_end(uint32_t code);

/// The soft hyphen, joiners, marks and brackets of direction, invisible operators, tags, variation selectors and the
/// byte order mark.
bool trp_is_invisible(uint32_t code);

/// Unicode's category Zs.
bool trp_is_space(uint32_t code);

/// A space, a tab or an invisible character, which any font can show.
static inline bool trp_is_blank(uint32_t code) {
    return code == '\t' || trp_is_space(code) || trp_is_invisible(code);
}

/// One that a wrapped line leaves off its end.
bool trp_is_breaking_space(uint32_t code);

#endif

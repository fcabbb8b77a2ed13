#include "text/characters.h"

// An ill-formed sequence gives one replacement for as much of it as could have begun a character.
uint32_t trp_take_character(const char **text) {
    const uint8_t lead = (uint8_t) * (*text)++;
    if (lead < 0xc2 || lead > 0xf4) {
        return lead < 0x80 ? lead : TRP_REPLACEMENT;
    }
    const int following = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t code = lead & (0x3fU >> following);
    // The second byte's range rules out overlong forms, surrogates and whatever is past U+10FFFF.
    int least = 0x80 + (lead == 0xe0) * 0x20 + (lead == 0xf0) * 0x10;
    int most = 0xbf - (lead == 0xed) * 0x20 - (lead == 0xf4) * 0x30;
    for (int i = 0; i < following; i++, least = 0x80, most = 0xbf) {
        const uint8_t byte = (uint8_t) * *text;
        if (byte < least || byte > most) {
            return TRP_REPLACEMENT;
        }
        code = code << 6 | (byte & 0x3fU);
        ++*text;
    }
    return code;
}

static bool is_within(uint32_t code, uint32_t first, uint32_t last) {
    return code >= first && code <= last;
}

bool trp_is_line_end(uint32_t code) {
    return is_within(code, '\n', '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

bool trp_is_invisible(uint32_t code) {
    return code == TRP_SOFT_HYPHEN || code == 0x34f || code == 0x61c || is_within(code, 0x180b, 0x180f) ||
           is_within(code, TRP_ZERO_WIDTH_SPACE, 0x200f) || is_within(code, 0x202a, 0x202e) ||
           is_within(code, 0x2060, 0x206f) || is_within(code, 0xfe00, 0xfe0f) || code == 0xfeff ||
           is_within(code, 0xe0020, 0xe007f) || is_within(code, 0xe0100, 0xe01ef);
}

static bool is_no_break_space(uint32_t code) {
    return code == 0xa0 || code == 0x2007 || code == 0x202f;
}

bool trp_is_space(uint32_t code) {
    return code == ' ' || is_no_break_space(code) || code == 0x1680 || is_within(code, 0x2000, 0x200a) ||
           code == 0x205f || code == 0x3000;
}

bool trp_is_breaking_space(uint32_t code) {
    return code == '\t' || code == TRP_ZERO_WIDTH_SPACE || (trp_is_space(code) && !is_no_break_space(code));
}

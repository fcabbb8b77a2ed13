#include "formats/common/color.h"

#include "base/memory.h"
#include "base/os.h"
#include "formats/common/text.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_spaces(const char *text) {
    return text + strspn(text, TRP_SPACES);
}

bool trp_parse_hex_color(const char *text, trp_alpha_place alpha, trp_rgba *color) {
    text = skip_spaces(text);
    text += *text == '#';
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    if ((length != 6 && length != 8) || *skip_spaces(text + length) != '\0') {
        return false;
    }
    const uint32_t bits = (uint32_t)strtoul(text, NULL, 16);
    const uint32_t rgba = length == 6                ? bits << 8 | UINT8_MAX
                          : alpha == TRP_ALPHA_FIRST ? bits << 8 | bits >> 24
                                                     : bits;
    *color = (trp_rgba){(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8), (uint8_t)rgba};
    return true;
}

// `text` is at the opening bracket.
static bool parse_channels(const char *text, trp_rgba *color) {
    uint8_t channels[] = {0, 0, 0, UINT8_MAX};
    size_t count = 0;
    for (; count < sizeof channels && *text == (count == 0 ? '(' : ','); count++) {
        char *end = NULL;
        const double value = strtod(text + 1, &end) * (count == 3 ? UINT8_MAX : 1);
        if (end == text + 1 || !(value >= 0 && value <= UINT8_MAX)) {
            return false;
        }
        channels[count] = (uint8_t)lround(value);
        text = skip_spaces(end);
    }
    *color = (trp_rgba){channels[0], channels[1], channels[2], channels[3]};
    return count >= 3 && *text == ')' && *skip_spaces(text + 1) == '\0';
}

bool trp_parse_css_color(const char *text, trp_rgba *color) {
    text = skip_spaces(text);
    if (!trp_text_starts_with(text, "rgb")) {
        return trp_parse_hex_color(text, TRP_ALPHA_LAST, color);
    }
    const trp_locale previous = trp_os_use_plain_locale();
    const bool parsed = parse_channels(skip_spaces(text + (text[3] == 'a' ? 4 : 3)), color);
    trp_os_restore_locale(&previous);
    return parsed;
}

static uint8_t multiply(uint8_t first, uint8_t second) {
    return (uint8_t)((first * second + UINT8_MAX / 2) / UINT8_MAX);
}

trp_rgb trp_tinted(trp_rgba color, trp_rgb tint) {
    return (trp_rgb){multiply(color.r, tint.r), multiply(color.g, tint.g), multiply(color.b, tint.b)};
}

bool trp_find_blend(const char *name, trp_blend *blend) {
    static const char *const names[] = {[TRP_BLEND_NORMAL] = "normal",
                                        [TRP_BLEND_ADD] = "add",
                                        [TRP_BLEND_MULTIPLY] = "multiply",
                                        [TRP_BLEND_SCREEN] = "screen"};
    for (size_t i = 0; i < TRP_COUNT_OF(names); i++) {
        if (trp_text_matches(name, names[i])) {
            *blend = (trp_blend)i;
            return true;
        }
    }
    return false;
}

#include "formats/kumo/color.h"

#include "base/os.h"
#include "formats/common/text.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_spaces(const char *text) {
    return text + strspn(text, TRP_SPACES);
}

static bool parse_digits(const char *text, trp_rgba *color) {
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    if ((length != 6 && length != 8) || *skip_spaces(text + length) != '\0') {
        return false;
    }
    const unsigned long value = strtoul(text, NULL, 16);
    const unsigned long all = length == 6 ? value << 8 | UINT8_MAX : value;
    *color = (trp_rgba){(uint8_t)(all >> 24), (uint8_t)(all >> 16), (uint8_t)(all >> 8), (uint8_t)all};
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

bool trp_kumo_parse_color(const char *text, trp_rgba *color) {
    text = skip_spaces(text);
    if (!trp_text_starts_with(text, "rgb")) {
        return parse_digits(text + (*text == '#'), color);
    }
    const trp_locale previous = trp_os_use_plain_locale();
    const bool parsed = parse_channels(skip_spaces(text + (text[3] == 'a' ? 4 : 3)), color);
    trp_os_restore_locale(&previous);
    return parsed;
}

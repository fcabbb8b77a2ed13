#include "common/utf8.h"

character first_character(const char *text) {
    static const uint32_t least_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    const character single = {.code = bytes[0], .size = 1, .valid = bytes[0] < 0x80};
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return single;
    }
    const size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return single;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least_code[size] || code > 0x10FFFF || surrogate ? single : (character){code, size, true};
}

bool is_control(uint32_t code) {
    const bool separates_or_reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || separates_or_reorders;
}

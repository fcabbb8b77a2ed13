#include "image/base64.h"

#include "base/error.h"
#include <string.h>

enum { SKIPPED = 64, INVALID = 128 };

static void fill_values(uint8_t values[256]) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    memset(values, INVALID, 256);
    for (uint8_t value = 0; value < 64; value++) {
        values[(uint8_t)digits[value]] = value;
    }
    values['-'] = values['+'];
    values['_'] = values['/'];
    values['='] = values[' '] = values['\t'] = values['\r'] = values['\n'] = SKIPPED;
}

// Decodes groups of four digits for as long as there is nothing else, and returns how many.
static size_t decode_groups(const uint8_t values[256], const uint8_t *text, size_t most, uint8_t *bytes) {
    size_t group = 0;
    for (; group < most; group++, text += 4, bytes += 3) {
        const uint32_t digits[] = {values[text[0]], values[text[1]], values[text[2]], values[text[3]]};
        if ((digits[0] | digits[1] | digits[2] | digits[3]) >= SKIPPED) {
            break;
        }
        const uint32_t bits = digits[0] << 18 | digits[1] << 12 | digits[2] << 6 | digits[3];
        bytes[0] = (uint8_t)(bits >> 16);
        bytes[1] = (uint8_t)(bits >> 8);
        bytes[2] = (uint8_t)bits;
    }
    return group;
}

trp_result trp_base64_decode(trp_bytes text, uint8_t *bytes, size_t *size) {
    const uint8_t *digits = text.data;
    uint8_t values[256];
    fill_values(values);
    size_t written = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (size_t i = 0; i < text.size; i++) {
        const size_t groups =
            bit_count == 0 ? decode_groups(values, digits + i, (text.size - i - 1) / 4, bytes + written) : 0;
        i += 4 * groups;
        written += 3 * groups;
        const uint32_t value = values[digits[i]];
        if (value == INVALID) {
            return TRP_FAIL(TRP_ERROR_FORMAT, "byte %zu of the data is not base64", i);
        }
        bits = value != SKIPPED ? bits << 6 | value : bits;
        bit_count += value != SKIPPED ? 6 : 0;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[written++] = (uint8_t)(bits >> bit_count);
        }
    }
    *size = written;
    return TRP_OK;
}

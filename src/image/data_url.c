#include "image/schemes.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/url.h"
#include <string.h>

static int base64_digit(char digit) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (digit == '-' || digit == '_') {
        return digit == '-' ? 62 : 63;
    }
    const char *found = digit != '\0' ? strchr(digits, digit) : NULL;
    return found != NULL ? (int)(found - digits) : -1;
}

static trp_result decode_base64_in_place(char *text, size_t *length) {
    size_t written = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (size_t i = 0; i < *length; i++) {
        const int digit = base64_digit(text[i]);
        if (digit < 0) {
            if (text[i] == '\0' || strchr("= \t\r\n", text[i]) == NULL) {
                return TRP_FAIL(TRP_ERROR_FORMAT, "byte %zu of the data is not base64", i);
            }
            continue;
        }
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            text[written++] = (char)(bits >> bit_count & 0xff);
        }
    }
    *length = written;
    return TRP_OK;
}

trp_result trp_read_data_url(const trp_read_options *options, const char *url, trp_sink *sink) {
    static const char marker[] = ";base64";
    const char *comma = strchr(url, ',');
    if (comma == NULL) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "has no comma before its data");
    }
    char *data = trp_duplicate_text(&options->allocator, comma + 1);
    if (data == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    size_t length = trp_url_unescape(data, strlen(data));
    const size_t marker_length = strlen(marker);
    const bool base64 = (size_t)(comma - url) >= marker_length && trp_url_starts_with(comma - marker_length, marker);
    trp_result result = base64 ? decode_base64_in_place(data, &length) : TRP_OK;
    if (result == TRP_OK) {
        result = trp_sink_write(sink, data, length);
    }
    trp_free(&options->allocator, data);
    return result;
}

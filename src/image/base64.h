// Base64, in its plain and its URL alphabet.
#ifndef TRP_BASE64_H
#define TRP_BASE64_H

#include <troupe/base.h>

/// The most bytes that so many digits hold.
static inline size_t trp_base64_room(size_t length) {
    return length / 4 * 3 + 3;
}

/// Skips padding and spaces. `bytes` may be the text itself. Returns TRP_ERROR_FORMAT for any other character.
trp_result trp_base64_decode(trp_bytes text, uint8_t *bytes, size_t *size);

#endif

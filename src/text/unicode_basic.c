// Without the text libraries, each character stands alone, text runs from left to right, and lines break at spaces.
#include "base/error.h"
#include "text/characters.h"
#include "text/unicode.h"
#include <string.h>

// NOLINTNEXTLINE(readability-non-const-parameter): the other build writes to it.
bool trp_starts_grapheme(uint32_t before, uint32_t code, int32_t *state) {
    (void)before;
    (void)code;
    (void)state;
    return true;
}

bool trp_normalize(trp_bytes text, bool composed, trp_spelling *spelling) {
    (void)text;
    (void)composed;
    (void)spelling;
    return false;
}

uint32_t trp_script_of(uint32_t code) {
    (void)code;
    return TRP_COMMON_SCRIPT;
}

uint32_t trp_mirror_of(uint32_t code) {
    return code;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the other build writes to it.
void trp_find_breaks(const uint32_t *codes, size_t count, uint32_t *scratch, char *breaks) {
    (void)scratch;
    for (size_t i = 0; i < count; i++) {
        breaks[i] = (char)trp_is_breaking_space(codes[i]);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): the other build writes to it.
trp_result trp_find_levels(const uint32_t *codes, size_t count, trp_direction direction, uint32_t *scratch,
                           int8_t *levels) {
    (void)codes;
    (void)scratch;
    memset(levels, 0, count);
    return direction != TRP_DIRECTION_RIGHT_TO_LEFT
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_UNSUPPORTED, "right-to-left text needs a build of troupe with TROUPE_TEXT");
}

#include "base/error.h"
#include "base/os.h"
#include "text/characters.h"
#include "text/unicode.h"
#include <fribidi.h>
#include <hb.h>
#include <linebreak.h>
#include <utf8proc.h>

// Nothing before the first of these joins a grapheme, and nothing before the second runs from right to left.
enum { FIRST_MARK = 0x300, FIRST_RIGHT_TO_LEFT = 0x590 };

bool trp_starts_grapheme(uint32_t before, uint32_t code, int32_t *state) {
    if (before < FIRST_MARK && code < FIRST_MARK) {
        *state = 0;
        return true;
    }
    return utf8proc_grapheme_break_stateful((int32_t)before, (int32_t)code, state);
}

bool trp_normalize(trp_bytes text, bool composed, trp_spelling *spelling) {
    const utf8proc_option_t form = UTF8PROC_STABLE | (composed ? UTF8PROC_COMPOSE : UTF8PROC_DECOMPOSE);
    int32_t *codes = (int32_t *)spelling->codes;
    utf8proc_ssize_t count =
        utf8proc_decompose(text.data, (utf8proc_ssize_t)text.size, codes, TRP_LONGEST_SPELLING, form);
    count = count > 0 && count <= TRP_LONGEST_SPELLING ? utf8proc_normalize_utf32(codes, count, form) : 0;
    spelling->count = count > 0 ? (size_t)count : 0;
    return count > 0;
}

uint32_t trp_script_of(uint32_t code) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? TRP_COMMON_SCRIPT : (uint32_t)script;
}

uint32_t trp_mirror_of(uint32_t code) {
    return hb_unicode_mirroring(hb_unicode_funcs_get_default(), code);
}

// It fills in a table that the whole process shares.
static void start_libunibreak(void) {
    static trp_mutex lock = TRP_MUTEX_INITIALIZER;
    static bool started;
    trp_mutex_lock(&lock);
    if (!started) {
        init_linebreak();
        started = true;
    }
    trp_mutex_unlock(&lock);
}

// libunibreak 1.1 aborts at U+FFFF and at the letters of a flag. A flag is a grapheme, which is never parted, and
// breaks as an ideograph does.
static uint32_t stand_in_for(uint32_t code) {
    enum { NO_CHARACTER = 0xffff, FIRST_FLAG_LETTER = 0x1f1e6, LAST_FLAG_LETTER = 0x1f1ff, IDEOGRAPH = 0x4e00 };
    return code == NO_CHARACTER || (code >= FIRST_FLAG_LETTER && code <= LAST_FLAG_LETTER) ? IDEOGRAPH : code;
}

// A soft hyphen is no break, since no hyphen would be drawn for it. The rarer spaces always are, whatever the version
// of Unicode that the library knows.
void trp_find_breaks(const uint32_t *codes, size_t count, uint32_t *scratch, char *breaks) {
    start_libunibreak();
    for (size_t i = 0; i < count; i++) {
        scratch[i] = stand_in_for(codes[i]);
    }
    set_linebreaks_utf32(scratch, count, NULL, breaks);
    for (size_t i = 0; i < count; i++) {
        breaks[i] = (char)((breaks[i] == LINEBREAK_ALLOWBREAK && codes[i] != TRP_SOFT_HYPHEN) ||
                           (codes[i] != ' ' && trp_is_breaking_space(codes[i])));
    }
}

trp_result trp_find_levels(const uint32_t *codes, size_t count, trp_direction direction, uint32_t *scratch,
                           int8_t *levels) {
    static const FriBidiParType bases[] = {FRIBIDI_PAR_ON, FRIBIDI_PAR_LTR, FRIBIDI_PAR_RTL};
    bool may_turn = direction == TRP_DIRECTION_RIGHT_TO_LEFT;
    for (size_t i = 0; i < count; i++) {
        may_turn |= codes[i] >= FIRST_RIGHT_TO_LEFT;
        levels[i] = 0;
    }
    if (!may_turn) {
        return TRP_OK;
    }
    FriBidiParType base = bases[direction];
    const FriBidiStrIndex length = (FriBidiStrIndex)count;
    FriBidiCharType *types = scratch;
    FriBidiBracketType *brackets = scratch + count;
    fribidi_get_bidi_types(codes, length, types);
    fribidi_get_bracket_types(codes, length, types, brackets);
    return fribidi_get_par_embedding_levels_ex(types, brackets, length, &base, levels) != 0
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "out of memory, finding the directions of a text");
}

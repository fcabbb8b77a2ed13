// Unicode's algorithms. unicode_full.c has them from the text libraries, and unicode_basic.c has what a build without
// those does instead.
#ifndef TRP_UNICODE_H
#define TRP_UNICODE_H

#include <troupe/text.h>

/// A longer grapheme is left as it is spelt.
enum { TRP_LONGEST_SPELLING = 16 };

/// The tag of characters that belong to no one script.
static const uint32_t TRP_COMMON_SCRIPT = (uint32_t)'Z' << 24 | 'y' << 16 | 'y' << 8 | 'y';

typedef struct trp_spelling {
    uint32_t codes[TRP_LONGEST_SPELLING];
    size_t count;
} trp_spelling;

/// Whether `code` starts a grapheme. `state` is 0 at the start of the text, and each pair is to be given in turn.
bool trp_starts_grapheme(uint32_t before, uint32_t code, int32_t *state);

/// The composed or the decomposed normal form of some UTF-8. False if there is none to be had.
bool trp_normalize(trp_bytes text, bool composed, trp_spelling *spelling);

uint32_t trp_script_of(uint32_t code);

/// The character that stands for this one in right-to-left text, such as the other of two brackets.
uint32_t trp_mirror_of(uint32_t code);

/// Says of each character of a paragraph whether a line may end after it. `scratch` has room for as many.
void trp_find_breaks(const uint32_t *codes, size_t count, uint32_t *scratch, char *breaks);

/// Gives each character of a paragraph its level of embedding, which is odd where text runs from right to left.
/// `scratch` has room for twice as many.
trp_result trp_find_levels(const uint32_t *codes, size_t count, trp_direction direction, uint32_t *scratch,
                           int8_t *levels);

#endif

// From bytes to text, and small questions about text that must not depend on the locale.
#ifndef TRP_TEXT_H
#define TRP_TEXT_H

#include "loader/loader.h"

#define TRP_SPACES " \t\n"

/// Whether the bytes are UTF-16, or hold no zero.
bool trp_is_text(trp_bytes file);

/// The file as UTF-8 with "\n" line ends and no byte order mark, in the load's memory. Null after an error.
char *trp_text_decode(const trp_place *place, trp_bytes file);

/// The line, from 1, on which `position` stands.
size_t trp_text_line(const char *text, const char *position);

/// Cuts the spaces off both ends, in place, and returns the new start.
char *trp_text_trim(char *text);

bool trp_text_starts_with(const char *text, const char *start);

/// The byte, with an ASCII letter in lower case.
int trp_text_folded(char letter);

/// Compares without regard to the case of ASCII letters.
bool trp_text_matches(const char *first, const char *second);

/// What follows the last slash of either kind.
const char *trp_base_name(const char *path);

#endif

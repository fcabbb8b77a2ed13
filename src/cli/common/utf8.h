// Reading text of unknown origin, one character at a time.
#ifndef CLI_UTF8_H
#define CLI_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct character {
    uint32_t code;
    size_t size; ///< Bytes.
    bool valid;  ///< If not, it is one stray byte, and `code` is that byte.
} character;

/// The first character of a string that is not empty.
character first_character(const char *text);

/// Whether a terminal would act on the character, by moving, recolouring or reordering text, and not show it.
bool is_control(uint32_t code);

#endif

#include "render/pattern.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WIDTH_DIGITS = 3, MOST_WIDTH = 100 };

bool is_pattern(const char *text) {
    size_t numbers = 0;
    for (text = strchr(text, '%'); text != NULL; text = strchr(text + 1, '%')) {
        text++;
        if (*text == '%') {
            continue;
        }
        const size_t digits = strspn(text, "0123456789");
        if (text[digits] != 'd' || digits > MOST_WIDTH_DIGITS || strtoul(text, NULL, 10) > MOST_WIDTH) {
            return false;
        }
        numbers++;
    }
    return numbers == 1;
}

char *fill_pattern(const char *pattern, uint32_t number) {
    const size_t size = strlen(pattern) + MOST_WIDTH + 1;
    char *name = is_pattern(pattern) ? malloc(size) : NULL;
    if (name != NULL) {
        snprintf(name, size, pattern, (int)number);
    }
    return name;
}

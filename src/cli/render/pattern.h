// File names with a number in them. A pattern has one %d, %5d or %05d, and %% for a percent sign.
#ifndef CLI_RENDER_PATTERN_H
#define CLI_RENDER_PATTERN_H

#include <stdbool.h>
#include <stdint.h>

bool is_pattern(const char *text);

/// The name for `number`, which the caller frees. Null if memory ran out, or if `pattern` is not one.
char *fill_pattern(const char *pattern, uint32_t number);

#endif

// The values that options take.
#ifndef CLI_OPTION_VALUES_H
#define CLI_OPTION_VALUES_H

#include "common/options.h"

/// Stores `text` in the option's target. On failure trp_error_message() says what the option takes.
trp_result store_value(const option *target, const char *text);

#endif

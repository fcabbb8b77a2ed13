// JSON on stdout. Build it with cJSON, unchecked: print_json() fails if memory ran out on the way.
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "common/report.h"
#include <cJSON.h>

/// Call once, before anything uses cJSON.
void begin_json(void);

/// Appends an empty object to an array, and returns it.
cJSON *add_object(cJSON *array);

/// Prints `value` and deletes it. The text is valid UTF-8 with no raw control character, whatever its strings hold.
trp_result print_json(cJSON *value);

#endif

// JSON on stdout. Build it with cJSON, unchecked: print_json() fails if memory ran out on the way.
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "common/report.h"
#include <cJSON.h>

/// Call once, before anything uses cJSON.
void begin_json(void);

/// Appends an empty object to an array, and returns it.
cJSON *add_object(cJSON *array);

/// Fails if memory has run out for any JSON so far.
trp_result check_json_memory(void);

/// An object's member, or null. Accepts null, and what is no object.
static inline const cJSON *json_at(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

/// Whether `read` is what `text` becomes when it is printed as JSON and read again.
bool is_json_text_of(const char *read, const char *text);

/// Prints `value` and deletes it. The text is valid UTF-8 with no raw control character, whatever its strings hold.
trp_result print_json(cJSON *value);

#endif

// One value in a text file, with its place. Each reader here reports a value of the wrong kind, and then gives
// something harmless to go on with. `32`, `32.0` and `"32"` are the same number.
#ifndef TRP_FIELD_H
#define TRP_FIELD_H

#include "loader/loader.h"

/// With neither `text` nor `json`, the file lacks it.
typedef struct trp_field {
    trp_place place;
    const char *text;
    const struct cJSON *json;
} trp_field;

/// Whole numbers stay within this of zero, so that adding a few cannot overflow.
enum { TRP_MOST_WHOLE = 1 << 28 };

bool trp_field_exists(trp_field field);

/// Reports a field that is missing, and returns whether it exists.
bool trp_field_require(trp_field field);

/// Reports that the field is not `expected`, such as "a number", and says what it is.
void trp_field_reject(trp_field field, const char *expected);

/// Whether the field is a finite number. It reports nothing.
bool trp_field_to_number(trp_field field, double *number);

/// Each gives `fallback` for a missing field.
double trp_field_number(trp_field field, double fallback);
double trp_field_positive(trp_field field, double fallback);
int32_t trp_field_whole(trp_field field, int32_t fallback);
bool trp_field_flag(trp_field field, bool fallback);

/// Likewise. A colour is #RRGGBB or #AARRGGBB, and is missing if it is empty.
int32_t trp_field_at_least(trp_field field, int32_t least, int32_t fallback);
trp_rgba trp_field_color(trp_field field, trp_rgba fallback);

/// trp_field_whole() for a trimmed frame's offset. Packers write any number for that of an empty picture, so one that
/// is out of range is brought to the end of it.
int32_t trp_field_offset(trp_field field);

/// A size that a file only mentions: zero, with nothing reported, unless both fields are sound.
trp_size trp_field_size(trp_field width, trp_field height);

/// A whole number that must be there.
int32_t trp_field_need_whole(trp_field field);

/// Null for a missing field.
const char *trp_field_text(trp_field field);

#endif

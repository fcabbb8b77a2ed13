#include "formats/common/field.h"

#include "base/os.h"
#include "formats/common/color.h"
#include "formats/common/text.h"
#include <cjson/cJSON.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Keeps a number, its inverse and their products with a whole number within a float's range.
#define MOST_NUMBER 1e15

bool trp_field_exists(trp_field field) {
    return field.text != NULL || (field.json != NULL && !cJSON_IsNull(field.json));
}

bool trp_field_require(trp_field field) {
    if (!trp_field_exists(field)) {
        trp_complain(&field.place, "is missing");
    }
    return trp_field_exists(field);
}

static const char *kind_of(const cJSON *json) {
    if (cJSON_IsBool(json)) {
        return cJSON_IsTrue(json) ? "true" : "false";
    }
    return cJSON_IsArray(json) ? "a list" : cJSON_IsObject(json) ? "an object" : "null";
}

void trp_field_reject(trp_field field, const char *expected) {
    if (field.text != NULL) {
        trp_complain(&field.place, "must be %s, not \"%.60s\"", expected, field.text);
    } else if (cJSON_IsNumber(field.json)) {
        trp_complain(&field.place, "must be %s, not %.15g", expected, field.json->valuedouble);
    } else {
        trp_complain(&field.place, "must be %s, not %s", expected, kind_of(field.json));
    }
}

bool trp_field_to_number(trp_field field, double *number) {
    if (field.text == NULL) {
        *number = cJSON_IsNumber(field.json) ? field.json->valuedouble : NAN;
        return isfinite(*number);
    }
    const trp_locale previous = trp_os_use_plain_locale();
    char *end = NULL;
    *number = strtod(field.text, &end);
    trp_os_restore_locale(&previous);
    return end > field.text && end[strspn(end, TRP_SPACES)] == '\0' && strpbrk(field.text, "xX") == NULL &&
           isfinite(*number);
}

// Whether the field exists and is a number from `least` to `most`.
static bool read_within(trp_field field, double least, double most, const char *expected, double *number) {
    if (!trp_field_exists(field)) {
        return false;
    }
    if (!trp_field_to_number(field, number) || *number < least || *number > most) {
        trp_field_reject(field, isfinite(*number) && fabs(*number) > most ? "nearer to 0" : expected);
        return false;
    }
    return true;
}

double trp_field_number(trp_field field, double fallback) {
    double number = 0;
    return read_within(field, -MOST_NUMBER, MOST_NUMBER, "a number", &number) ? number : fallback;
}

double trp_field_positive(trp_field field, double fallback) {
    double number = 0;
    return read_within(field, 1 / MOST_NUMBER, MOST_NUMBER, "a number above 0", &number) ? number : fallback;
}

int32_t trp_field_whole(trp_field field, int32_t fallback) {
    double number = 0;
    if (!read_within(field, -TRP_MOST_WHOLE, TRP_MOST_WHOLE, "a whole number", &number)) {
        return fallback;
    }
    const int32_t whole = (int32_t)lround(number);
    if (whole != number && !field.place.rounds) {
        trp_field_reject(field, "a whole number");
        return fallback;
    }
    if (whole != number) {
        trp_warn(&field.place, "is not a whole number; using %d", whole);
    }
    return whole;
}

int32_t trp_field_at_least(trp_field field, int32_t least, int32_t fallback) {
    const int32_t number = trp_field_whole(field, fallback);
    if (number < least && number != fallback) {
        trp_complain(&field.place, "must be at least %d, not %d", least, number);
        return fallback;
    }
    return number;
}

trp_rgba trp_field_color(trp_field field, trp_rgba fallback) {
    const char *text = trp_field_text(field);
    trp_rgba color = fallback;
    if (text != NULL && text[0] != '\0' && !trp_parse_hex_color(text, TRP_ALPHA_FIRST, &color)) {
        trp_field_reject(field, "a colour, #RRGGBB or #AARRGGBB");
    }
    return color;
}

int32_t trp_field_offset(trp_field field) {
    double number = 0;
    return trp_field_to_number(field, &number) && fabs(number) > TRP_MOST_WHOLE ? TRP_MOST_WHOLE
                                                                                : trp_field_whole(field, 0);
}

trp_size trp_field_size(trp_field width, trp_field height) {
    double sides[2] = {0};
    const bool sound = trp_field_to_number(width, &sides[0]) && trp_field_to_number(height, &sides[1]) &&
                       fmin(sides[0], sides[1]) >= 1 && fmax(sides[0], sides[1]) <= TRP_MOST_WHOLE;
    return sound ? (trp_size){(int32_t)lround(sides[0]), (int32_t)lround(sides[1])} : (trp_size){0};
}

int32_t trp_field_need_whole(trp_field field) {
    // 1 is valid as a position and as a size, so that no second error follows from the first.
    return trp_field_require(field) ? trp_field_whole(field, 1) : 1;
}

bool trp_field_flag(trp_field field, bool fallback) {
    if (!trp_field_exists(field)) {
        return fallback;
    }
    const char *word = field.text != NULL ? field.text : kind_of(field.json);
    if (trp_text_matches(word, "true") || trp_text_matches(word, "false")) {
        return trp_text_matches(word, "true");
    }
    double number = 0;
    if (trp_field_to_number(field, &number) && (number == 0 || number == 1)) {
        return number == 1;
    }
    trp_field_reject(field, "true or false");
    return fallback;
}

const char *trp_field_text(trp_field field) {
    if (field.text == NULL && trp_field_exists(field)) {
        trp_field_reject(field, "text");
    }
    return field.text;
}

#include "common/option_values.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#define EXPECTED(...) FAIL(TRP_ERROR_ARGUMENT, __VA_ARGS__)

// Each take_ function reads from the front of *text, and moves it past what was read.

static bool take_word(const char **text, const char *word) {
    const bool found = strncmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

static bool take_whole(const char **text, double least, double most, uint32_t *value) {
    const size_t digits = strspn(*text, "0123456789");
    const double number = (double)strtoull(*text, NULL, 10);
    if (digits == 0 || number < least || number > most) {
        return false;
    }
    *value = (uint32_t)number;
    *text += digits;
    return true;
}

static bool take_number(const char **text, double least, double most, double *value) {
    char *end = NULL;
    *value = strtod(*text, &end);
    const bool found = end != *text;
    *text = end;
    return found && *value >= least && *value <= most;
}

bool parse_whole(const char *text, uint32_t *value) {
    return take_whole(&text, 0, UINT32_MAX, value) && *text == '\0';
}

static trp_result find_choice(const option *target, const char *text, unsigned *found) {
    const char *word = target->value;
    for (unsigned position = 0; *word != '\0'; position++) {
        const size_t length = strcspn(word, "|");
        if (strlen(text) == length && strncmp(text, word, length) == 0) {
            *found = position;
            return TRP_OK;
        }
        word += length + (word[length] == '|');
    }
    return EXPECTED("one of %s", target->value);
}

choice_word choice_at(const char *choices, unsigned position) {
    for (; position > 0; position--) {
        choices += strcspn(choices, "|") + 1;
    }
    choice_word word;
    snprintf(word.text, sizeof word.text, "%.*s", (int)strcspn(choices, "|"), choices);
    return word;
}

static trp_result store_repeated(text_list *texts, const char *text) {
    if (texts->count == MOST_REPEATS) {
        return EXPECTED("at most %d values in all", MOST_REPEATS);
    }
    texts->items[texts->count++] = text;
    return TRP_OK;
}

static trp_result store_backend(const option *target, const char *text) {
    TRY(find_choice(target, text, &(unsigned){0}));
    for (*target->backend = TRP_BACKEND_AUTO; strcmp(text, trp_backend_name(*target->backend)) != 0;) {
        ++*target->backend;
    }
    return TRP_OK;
}

static trp_result store_whole(const option *target, const char *text) {
    if (!take_whole(&text, target->least, target->most, target->whole) || *text != '\0') {
        return EXPECTED("a whole number from %.0f to %.0f", target->least, target->most);
    }
    return TRP_OK;
}

static trp_result store_number(const option *target, const char *text) {
    if (!take_number(&text, target->least, target->most, target->number) || *text != '\0') {
        return EXPECTED("a number from %.10g to %.10g", target->least, target->most);
    }
    return TRP_OK;
}

static trp_result store_size(const option *target, const char *text) {
    uint32_t width = 0;
    uint32_t height = 0;
    if (!take_whole(&text, 1, target->most, &width) || !take_word(&text, "x") ||
        !take_whole(&text, 1, target->most, &height) || *text != '\0') {
        return EXPECTED("a size such as 64x48, with sides from 1 to %.0f", target->most);
    }
    *target->size = (trp_size){(int32_t)width, (int32_t)height};
    return TRP_OK;
}

static trp_result store_point(const option *target, const char *text) {
    double x = 0;
    double y = 0;
    if (!take_number(&text, -FLT_MAX, FLT_MAX, &x) || !take_word(&text, ",") ||
        !take_number(&text, -FLT_MAX, FLT_MAX, &y) || *text != '\0') {
        return EXPECTED("a point such as 120,-40.5");
    }
    *target->point = (trp_vec2){(float)x, (float)y};
    return TRP_OK;
}

static trp_result store_color(const option *target, const char *text) {
    take_word(&text, "#");
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if ((digits != 6 && digits != 8) || text[digits] != '\0') {
        return EXPECTED("a colour in hexadecimal, RRGGBB or RRGGBBAA");
    }
    const unsigned long read = strtoul(text, NULL, 16);
    const unsigned long bits = digits == 6 ? read << 8 | 0xFF : read;
    *target->color = (trp_rgba){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits};
    return TRP_OK;
}

static trp_result store_range(const option *target, const char *text) {
    whole_range *range = target->range;
    if (!take_whole(&text, 0, target->most, &range->first) || !take_word(&text, "..") ||
        !take_whole(&text, range->first, target->most, &range->last) || *text != '\0') {
        return EXPECTED("a rising range such as 0..59, up to %.0f", target->most);
    }
    return TRP_OK;
}

trp_result store_value(const option *target, const char *text) {
    if (target->text != NULL) {
        *target->text = text;
        return TRP_OK;
    }
    return target->texts != NULL     ? store_repeated(target->texts, text)
           : target->choice != NULL  ? find_choice(target, text, target->choice)
           : target->backend != NULL ? store_backend(target, text)
           : target->whole != NULL   ? store_whole(target, text)
           : target->number != NULL  ? store_number(target, text)
           : target->size != NULL    ? store_size(target, text)
           : target->point != NULL   ? store_point(target, text)
           : target->color != NULL   ? store_color(target, text)
                                     : store_range(target, text);
}

// One option, and the values that it takes.
#ifndef CLI_OPTION_VALUES_H
#define CLI_OPTION_VALUES_H

#include "common/report.h"

/// The words for the library's enums, in their order.
#define FILTER_CHOICES "nearest|linear|pixel-art"
#define BLEND_CHOICES "normal|add|multiply|screen"
#define OCCLUSION_CHOICES "auto|on|off"
#define ORDERING_CHOICES "auto|host|device"
#define VARIANTS_CHOICES "auto|background|inline|general"

/// Whole numbers, both ends included.
typedef struct whole_range {
    uint32_t first, last;
} whole_range;

enum { MOST_REPEATS = 12 };

/// The values of an option that may be given several times.
typedef struct text_list {
    const char *items[MOST_REPEATS];
    size_t count;
} text_list;

typedef struct option {
    const char *name;  ///< Such as "--zoom".
    const char *value; ///< What --help calls its value, such as "Z"; null for a flag. For a choice, "a|b|c".
    const char *help;
    const char *alias; ///< Such as "-o".

    /// Where the value goes; set one. It is left alone unless the option is given.
    bool *flag;
    const char **text;
    text_list *texts;
    unsigned *choice;     ///< The word's position in `value`. An enum that counts from 0 fits.
    trp_backend *backend; ///< One of those that `value` names.
    uint32_t *whole;      ///< From `least` to `most`.
    double *number;       ///< From `least` to `most`.
    trp_size *size;       ///< WxH, each from 1 to `most`.
    trp_vec2 *point;      ///< X,Y.
    trp_rgba *color;      ///< RRGGBB or RRGGBBAA.
    whole_range *range;   ///< A..B, each from 0 to `most`.
    double least, most;

    bool *given; ///< Optional: set if the option is given.
} option;

/// Stores `text` in the option's target. On failure trp_error_message() says what the option takes.
trp_result store_value(const option *target, const char *text);

typedef struct choice_word {
    char text[16];
} choice_word;

/// The word at a position that "a|b|c" has.
choice_word choice_at(const char *choices, unsigned position);

/// Reads the whole of `text` as decimal digits.
bool parse_whole(const char *text, uint32_t *value);

#endif

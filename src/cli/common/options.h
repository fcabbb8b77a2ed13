// A command line, described by a table from which both the parsing and --help come.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "common/report.h"

typedef struct word_list {
    char **items;
    size_t count;
} word_list;

/// Whole numbers, both ends included.
typedef struct whole_range {
    uint32_t first, last;
} whole_range;

typedef struct option {
    const char *name;  ///< Such as "--zoom".
    const char *value; ///< What --help calls its value, such as "Z"; null for a flag. For a choice, "a|b|c".
    const char *help;
    const char *alias; ///< Such as "-o".

    /// Where the value goes; set one. It is left alone unless the option is given.
    bool *flag;
    const char **text;
    unsigned *choice;   ///< The word's position in `value`. An enum that counts from 0 fits.
    uint32_t *whole;    ///< From `least` to `most`.
    double *number;     ///< From `least` to `most`.
    trp_size *size;     ///< WxH, each from 1 to `most`.
    trp_vec2 *point;    ///< X,Y.
    trp_rgba *color;    ///< RRGGBB or RRGGBBAA.
    whole_range *range; ///< A..B, each from 0 to `most`.
    double least, most;

    bool *given; ///< Optional: set if the option is given.
} option;

typedef struct usage {
    const char *command;  ///< Such as "troupe render".
    const char *synopsis; ///< What follows it, such as "FILE -o OUT.png [OPTIONS]".
    const char *about;
    const char *example; ///< Whole command lines, with newlines between them.
    const char *operand; ///< What an operand is called, such as "FILE".
    size_t least_operands, most_operands;
    const option *options;
    size_t option_count;
} usage;

/// The arguments of main(), less the program's name.
word_list program_words(int count, char **words);

/// Stores the options in `words`, and leaves only the operands there. Returns false if the command is to end at once
/// with `*code`, because help or a mistake has been printed.
bool parse_options(const usage *use, word_list *words, exit_code *code);

/// Prints a mistake in the command line, and where to find help. Returns EXIT_USAGE.
exit_code usage_error(const usage *use, const char *format, ...) TRP_PRINTF(2);

/// Reads the whole of `text` as decimal digits.
bool parse_whole(const char *text, uint32_t *value);

#endif

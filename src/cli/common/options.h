// A command line, described by a table from which both the parsing and --help come.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "common/option_values.h"

typedef struct word_list {
    char **items;
    size_t count;
} word_list;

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

/// The option that the first `length` bytes of `word` name, or null.
const option *find_option(const usage *use, const char *word, size_t length);

/// Stores the options in `words`, and leaves only the operands there. Returns false if the command is to end at once
/// with `*code`, because help or a mistake has been printed.
bool parse_options(const usage *use, word_list *words, exit_code *code);

/// Prints a mistake in the command line, and where to find help. Returns EXIT_USAGE.
exit_code usage_error(const usage *use, const char *format, ...) TRP_PRINTF(2);

#endif

#include "common/options.h"

#include <string.h>

enum { HELP_COLUMN = 28 };

word_list program_words(int count, char **words) {
    return count > 0 ? (word_list){words + 1, (size_t)count - 1} : (word_list){0};
}

exit_code usage_error(const usage *use, const char *format, ...) {
    print_text(stderr, "%s: ", use->command);
    va_list arguments;
    va_start(arguments, format);
    print_text_list(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nRun `%s --help` for its options.\n", use->command);
    return EXIT_USAGE;
}

static void print_option(const option *shown) {
    size_t column = shown->alias != NULL ? print_text(stdout, "  %s, ", shown->alias) : print_text(stdout, "  ");
    column += print_text(stdout, "%s", shown->name);
    column += shown->value != NULL ? print_text(stdout, " %s", shown->value) : 0;
    if (column + 2 > HELP_COLUMN) {
        putchar('\n');
        column = 0;
    }
    printf("%*s%s\n", (int)(HELP_COLUMN - column), "", shown->help);
}

static void print_help(const usage *use) {
    printf("Usage: %s %s\n\n%s\n\nOptions:\n", use->command, use->synopsis, use->about);
    for (size_t i = 0; i < use->option_count; i++) {
        print_option(&use->options[i]);
    }
    print_option(&(option){"--help", NULL, "Show this text", "-h"});
    printf("\nExample%s:\n", strchr(use->example, '\n') != NULL ? "s" : "");
    for (const char *line = use->example; *line != '\0';) {
        const size_t length = strcspn(line, "\n");
        printf("  %.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

static bool is_named(const char *name, const char *word, size_t length) {
    return name != NULL && strlen(name) == length && strncmp(name, word, length) == 0;
}

const option *find_option(const usage *use, const char *word, size_t length) {
    for (size_t i = 0; i < use->option_count; i++) {
        if (is_named(use->options[i].name, word, length) || is_named(use->options[i].alias, word, length)) {
            return &use->options[i];
        }
    }
    return NULL;
}

static const char *take_first(word_list *words) {
    if (words->count == 0) {
        return NULL;
    }
    words->count--;
    return *words->items++;
}

// The value follows an equals sign in `word`, or is the first of `rest`.
static exit_code parse_option(const usage *use, const char *word, word_list *rest) {
    const size_t length = strcspn(word, "=");
    const char *joined = word[length] == '=' ? word + length + 1 : NULL;
    const option *found = find_option(use, word, length);
    if (found == NULL) {
        return usage_error(use, "there is no option \"%.*s\"", (int)length, word);
    }
    if (found->given != NULL) {
        *found->given = true;
    }
    if (found->flag != NULL) {
        *found->flag = true;
        return joined == NULL ? EXIT_OK : usage_error(use, "%s takes no value", found->name);
    }
    const char *text = joined != NULL ? joined : take_first(rest);
    if (text == NULL) {
        return usage_error(use, "%s needs a value: %s", word, found->value);
    }
    if (store_value(found, text) != TRP_OK) {
        return usage_error(use, "%s takes %s, not \"%s\"", found->name, trp_error_message(), text);
    }
    return EXIT_OK;
}

static exit_code check_operands(const usage *use, word_list operands) {
    if (operands.count < use->least_operands) {
        return usage_error(use, "%s is missing", use->operand);
    }
    if (operands.count > use->most_operands) {
        return usage_error(use, "did not expect \"%s\"", operands.items[use->most_operands]);
    }
    return EXIT_OK;
}

bool parse_options(const usage *use, word_list *words, exit_code *code) {
    word_list rest = *words;
    bool options_ended = false;
    words->count = 0;
    *code = EXIT_OK;
    while (rest.count > 0 && *code == EXIT_OK) {
        char *word = rest.items[0];
        take_first(&rest);
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            words->items[words->count++] = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(use);
            return false;
        } else {
            *code = parse_option(use, word, &rest);
        }
    }
    *code = *code == EXIT_OK ? check_operands(use, *words) : *code;
    return *code == EXIT_OK;
}

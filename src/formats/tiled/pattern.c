#include "formats/tiled/pattern.h"

#include <stdlib.h>
#include <string.h>

// No file system has names of over 255 characters.
enum { MOST_TERMS = 128, MOST_LETTERS = 255, ASCII_COUNT = 128, GROUP_EDGES = 4 };

#define DIGITS "0123456789"
#define WORD_LETTERS DIGITS "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/// A choice of characters, repeated.
typedef struct term {
    bool ascii[ASCII_COUNT];
    bool others;   ///< Any that is not ASCII.
    uint32_t wide; ///< Or one such, as take_letter() gives it.
    long least, most;
} term;

struct trp_pattern {
    term *terms;
    size_t count;
    size_t edges[GROUP_EDGES]; ///< The terms before which the groups open and close.
    size_t edge_count;
    bool at_start, at_end;
};

typedef struct search {
    const trp_pattern *pattern;
    uint32_t letters[MOST_LETTERS];
    size_t length;
    size_t starts[MOST_TERMS + 1]; ///< Of each term, in letters.
    /// Each term is tried once at each letter, so that no pattern takes exponential time.
    bool tried[MOST_TERMS][MOST_LETTERS + 1];
} search;

// The bytes of one UTF-8 character, as a number.
static uint32_t take_letter(const char **next) {
    uint32_t letter = (unsigned char)*(*next)++;
    while (letter >= ASCII_COUNT && letter <= UINT32_MAX >> 8 && ((unsigned char)**next & 0xc0) == 0x80) {
        letter = letter << 8 | (unsigned char)*(*next)++;
    }
    return letter;
}

static void invert(term *choice) {
    for (size_t i = 0; i < ASCII_COUNT; i++) {
        choice->ascii[i] = !choice->ascii[i];
    }
    choice->others = true;
}

// Adds a character, or an escape. Like the readers below, it stops at what it does not know, and returns false.
static bool read_letter(const char **next, term *choice) {
    const bool escaped = **next == '\\';
    const char first = (*next)[escaped];
    const char *set = !escaped ? "" : first == 'd' ? DIGITS : first == 'w' ? WORD_LETTERS : first == 's' ? " \t" : "";
    if (first == '\0' || (escaped && set[0] == '\0' && first != '_' && strchr(WORD_LETTERS, first) != NULL)) {
        return false;
    }
    *next += escaped;
    const uint32_t letter = take_letter(next);
    if (letter >= ASCII_COUNT) {
        choice->wide = letter;
    } else if (set[0] == '\0') {
        choice->ascii[letter] = true;
    }
    for (; *set != '\0'; set++) {
        choice->ascii[(unsigned char)*set] = true;
    }
    return true;
}

static bool is_plain(char letter) {
    return letter != '\0' && (unsigned char)letter < ASCII_COUNT && strchr("[]\\", letter) == NULL;
}

// `next` is past the opening bracket.
static bool read_class(const char **next, term *choice) {
    const bool inverted = **next == '^';
    *next += inverted;
    do {
        const char *range = *next;
        if (is_plain(range[0]) && range[1] == '-' && is_plain(range[2]) && range[0] <= range[2]) {
            memset(&choice->ascii[(unsigned char)range[0]], true, (size_t)(range[2] - range[0]) + 1);
            *next += 3;
        } else if (range[0] == '[' || !read_letter(next, choice) || choice->wide != 0) {
            *next = range;
            return false;
        }
    } while (**next != ']');
    ++*next;
    if (inverted) {
        invert(choice);
    }
    return true;
}

static bool read_repeat(const char **next, term *choice) {
    const char sign = **next;
    choice->least = sign != '*' && sign != '?';
    choice->most = sign == '*' || sign == '+' ? MOST_LETTERS : 1;
    if (sign != '{') {
        *next += sign == '*' || sign == '+' || sign == '?';
        return true;
    }
    const char *comma = *next + 1 + strspn(*next + 1, DIGITS);
    const char *end = *comma == ',' ? comma + 1 + strspn(comma + 1, DIGITS) : comma;
    if (comma == *next + 1 || *end != '}') {
        return false;
    }
    choice->least = strtol(*next + 1, NULL, 10);
    choice->most = end == comma ? choice->least : end == comma + 1 ? MOST_LETTERS : strtol(comma + 1, NULL, 10);
    *next = end + 1;
    return true;
}

static bool read_term(const char **next, term *choice) {
    if (**next == '.') {
        ++*next;
        invert(choice);
    } else if (**next == '[') {
        ++*next;
        return read_class(next, choice) && read_repeat(next, choice);
    } else if (strchr("()|*+?{^$", **next) != NULL || !read_letter(next, choice)) {
        return false;
    }
    return read_repeat(next, choice);
}

static bool read_terms(const char **next, trp_pattern *pattern) {
    pattern->at_start = **next == '^';
    *next += pattern->at_start;
    while (**next != '\0' && strcmp(*next, "$") != 0) {
        if (**next == "()"[pattern->edge_count % 2] && (*next)[1] != '?' && pattern->edge_count < GROUP_EDGES) {
            pattern->edges[pattern->edge_count++] = pattern->count;
            ++*next;
        } else if (pattern->count == MOST_TERMS || !read_term(next, &pattern->terms[pattern->count++])) {
            return false;
        }
    }
    pattern->at_end = **next == '$';
    return true;
}

const trp_pattern *trp_pattern_read(trp_field regexp) {
    trp_loader *loader = regexp.place.loader;
    const char *next = trp_field_require(regexp) ? trp_field_text(regexp) : NULL;
    trp_pattern *pattern = next != NULL ? trp_loader_allocate(loader, 1, sizeof *pattern) : NULL;
    if (pattern == NULL ||
        (pattern->terms = trp_loader_allocate(loader, TRP_MIN(strlen(next) + 1, MOST_TERMS), sizeof(term))) == NULL) {
        return NULL;
    }
    if (!read_terms(&next, pattern)) {
        trp_report(&regexp.place, TRP_ERROR_UNSUPPORTED,
                   "\"%.200s\" is not supported from \"%.20s\" on; it may have %d of characters, \\d, \\w, \\s, . and "
                   "[...], each with ?, *, + or {...}, between ^ and $, and two plain groups",
                   regexp.text, next, MOST_TERMS);
        return NULL;
    }
    if (pattern->edge_count != GROUP_EDGES) {
        trp_complain(&regexp.place, "\"%.200s\" must have two groups, for x and y", regexp.text);
        return NULL;
    }
    return pattern;
}

static bool accepts(const term *choice, uint32_t letter) {
    return letter < ASCII_COUNT ? choice->ascii[letter] : choice->others || letter == choice->wide;
}

// Each term takes as much as it can.
static bool matches_from(search *state, size_t index, size_t start) {
    state->starts[index] = start;
    if (index == state->pattern->count) {
        return !state->pattern->at_end || start == state->length;
    }
    if (state->tried[index][start]) {
        return false;
    }
    state->tried[index][start] = true;
    const term *choice = &state->pattern->terms[index];
    size_t end = start;
    while (end < state->length && (long)(end - start) < choice->most && accepts(choice, state->letters[end])) {
        end++;
    }
    for (long count = (long)(end - start); count >= choice->least; count--) {
        if (matches_from(state, index + 1, start + (size_t)count)) {
            return true;
        }
    }
    return false;
}

bool trp_pattern_match(const trp_pattern *pattern, const char *name, trp_bytes captures[2]) {
    search state = {pattern};
    const char *places[MOST_LETTERS + 1] = {name};
    while (*name != '\0' && state.length < MOST_LETTERS) {
        state.letters[state.length++] = take_letter(&name);
        places[state.length] = name;
    }
    size_t start = 0;
    while (!matches_from(&state, 0, start)) {
        if (pattern->at_start || start++ == state.length) {
            return false;
        }
    }
    for (size_t i = 0; i < 2; i++) {
        const char *first = places[state.starts[pattern->edges[2 * i]]];
        captures[i] = (trp_bytes){first, (size_t)(places[state.starts[pattern->edges[2 * i + 1]]] - first)};
    }
    return true;
}

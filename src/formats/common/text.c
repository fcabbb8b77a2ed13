#include "formats/common/text.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// No character of any encoding read here is more than this many times as long in UTF-8.
enum { MOST_GROWTH = 3 };

static const char *wide_encoding(trp_bytes file) {
    if (file.size >= 2 && memcmp(file.data, "\xff\xfe", 2) == 0) {
        return "UTF-16LE";
    }
    return file.size >= 2 && memcmp(file.data, "\xfe\xff", 2) == 0 ? "UTF-16BE" : NULL;
}

bool trp_is_text(trp_bytes file) {
    return wide_encoding(file) != NULL || file.size == 0 || memchr(file.data, 0, file.size) == NULL;
}

static void unify_line_ends(char *text) {
    char *written = text + strcspn(text, "\r");
    for (const char *next = written; *next != '\0'; next++) {
        if (*next != '\r') {
            *written++ = *next;
        } else if (next[1] != '\n') {
            *written++ = '\n';
        }
    }
    *written = '\0';
}

char *trp_text_decode(const trp_place *place, trp_bytes file) {
    const char *wide = wide_encoding(file);
    const char *encoding = wide != NULL ? wide : "UTF-8";
    size_t room = wide != NULL ? file.size / 2 * MOST_GROWTH : file.size;
    char *text = trp_loader_allocate(place->loader, room + 1, 1);
    if (text == NULL) {
        return NULL;
    }
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        trp_report(place, errno == ENOMEM ? TRP_ERROR_OUT_OF_MEMORY : TRP_ERROR_UNSUPPORTED,
                   "is %s, which this system cannot convert", encoding);
        return NULL;
    }
    // iconv() does not write to its input, but takes it without const.
    char *input = NULL;
    memcpy(&input, &file.data, sizeof input);
    char *end = text;
    const bool converted = iconv(converter, &input, &file.size, &end, &room) != (size_t)-1;
    iconv_close(converter);
    const bool whole = converted && strlen(text) == (size_t)(end - text);
    unify_line_ends(text);
    if (!whole) {
        const trp_place line = trp_place_line(place, trp_text_line(text, text + strlen(text)));
        trp_complain(&line, "is not valid %s; save the file as UTF-8", encoding);
        return NULL;
    }
    return trp_text_starts_with(text, BYTE_ORDER_MARK) ? text + strlen(BYTE_ORDER_MARK) : text;
}

size_t trp_text_line(const char *text, const char *position) {
    size_t line = 1;
    for (; text < position; text++) {
        line += *text == '\n';
    }
    return line;
}

char *trp_text_trim(char *text) {
    text += strspn(text, TRP_SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(TRP_SPACES, text[length - 1]) != NULL) {
        text[--length] = '\0';
    }
    return text;
}

bool trp_text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

int trp_text_folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool trp_text_matches(const char *first, const char *second) {
    while (*first != '\0' && trp_text_folded(*first) == trp_text_folded(*second)) {
        first++;
        second++;
    }
    return *first == '\0' && *second == '\0';
}

const char *trp_base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

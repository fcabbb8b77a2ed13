#include "common/report.h"

#include "common/utf8.h"
#include <stdlib.h>

static size_t print_escaped(FILE *stream, const char *text) {
    size_t count = 0;
    while (*text != '\0') {
        const character next = first_character(text);
        if (next.valid && !is_control(next.code)) {
            fwrite(text, 1, next.size, stream);
            count++;
        } else {
            char escape[16];
            count += (size_t)snprintf(escape, sizeof escape, next.size == 1 ? "\\x%02x" : "\\u%04x", next.code);
            fputs(escape, stream);
        }
        text += next.size;
    }
    return count;
}

size_t print_text_list(FILE *stream, const char *format, va_list arguments) {
    char start[1024] = "";
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(start, sizeof start, format, arguments);
    char *whole = length >= (int)sizeof start ? malloc((size_t)length + 1) : NULL;
    if (whole != NULL) {
        vsnprintf(whole, (size_t)length + 1, format, again);
    }
    va_end(again);
    const size_t count = print_escaped(stream, whole != NULL ? whole : start);
    free(whole);
    return count;
}

size_t print_text(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t count = print_text_list(stream, format, arguments);
    va_end(arguments);
    return count;
}

void print_line(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_text_list(stream, format, arguments);
    va_end(arguments);
    fputc('\n', stream);
}

void print_warning(const char *format, ...) {
    fputs("troupe: warning: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    print_text_list(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

exit_code exit_code_of(trp_result result) {
    if (result == TRP_OK) {
        return EXIT_OK;
    }
    print_line(stderr, "troupe: %s", trp_error_message());
    return EXIT_FAILED;
}

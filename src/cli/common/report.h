// Text for people. Control characters and bytes that are not UTF-8 are shown as escapes, wherever they came from.
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <stdarg.h>
#include <stdio.h>
#include <troupe/troupe.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/// Returns from the calling function unless `call` gives TRP_OK.
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const trp_result tried = (call);                                                                               \
        if (tried != TRP_OK) {                                                                                         \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

/// Sets trp_error_message(), and is `result`.
#define FAIL(result, ...) (trp_error_set(result, __VA_ARGS__), (trp_result)(result))
#define FAIL_OUT_OF_MEMORY() FAIL(TRP_ERROR_OUT_OF_MEMORY, "out of memory")

typedef enum exit_code {
    EXIT_OK,
    EXIT_FAILED, ///< Bad input, or a failure.
    EXIT_USAGE,
} exit_code;

/// As fprintf. A newline is escaped too, so end a line with print_line(). Returns the characters written.
size_t print_text(FILE *stream, const char *format, ...) TRP_PRINTF(2);
size_t print_text_list(FILE *stream, const char *format, va_list arguments);
void print_line(FILE *stream, const char *format, ...) TRP_PRINTF(2);

/// Prints "troupe: warning: ..." on stderr.
void print_warning(const char *format, ...) TRP_PRINTF(1);

/// EXIT_OK for TRP_OK. Otherwise prints trp_error_message() on stderr, and returns EXIT_FAILED.
exit_code exit_code_of(trp_result result);

#endif

// Failing with a message.
#ifndef TRP_ERROR_H
#define TRP_ERROR_H

#include <troupe/base.h>

enum { TRP_MESSAGE_SIZE = 2048 };

/// Sets the message and gives `code`. A macro, so that static analysis sees which code comes back.
#define TRP_FAIL(code, ...) (trp_error_set(code, __VA_ARGS__), (trp_result)(code))

/// Returns from the calling function if `call` fails.
#define TRP_TRY(call)                                                                                                  \
    do {                                                                                                               \
        const trp_result tried = (call);                                                                               \
        if (tried != TRP_OK) {                                                                                         \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

/// Returns TRP_ERROR_ARGUMENT from the calling function if `pointer` is null.
#define TRP_NEED(pointer)                                                                                              \
    do {                                                                                                               \
        if ((pointer) == NULL) {                                                                                       \
            return TRP_FAIL(TRP_ERROR_ARGUMENT, "%s: %s is null", __func__, #pointer);                                 \
        }                                                                                                              \
    } while (0)

/// Puts "`place`: " in front of this thread's message, and returns `result`. A long place is shortened.
trp_result trp_error_at(trp_result result, const char *place);

#endif

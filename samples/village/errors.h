// Passing failures on to the caller.
#ifndef VILLAGE_ERRORS_H
#define VILLAGE_ERRORS_H

#include <troupe/troupe.h>

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const trp_result tried = (call);                                                                               \
        if (tried != TRP_OK) {                                                                                         \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

#define FAIL_OUT_OF_MEMORY() (trp_error_set(TRP_ERROR_OUT_OF_MEMORY, "out of memory"), TRP_ERROR_OUT_OF_MEMORY)

#endif

#include "base/failure.h"

#include "base/memory.h"
#include <string.h>

trp_failure *trp_failure_capture(const trp_allocator *allocator, trp_result result) {
    const size_t size = strlen(trp_error_message()) + 1;
    trp_failure *failure = trp_allocate(allocator, 1, sizeof *failure + size);
    if (failure != NULL) {
        *failure = (trp_failure){.holds = 1, .result = result};
        memcpy(failure->message, trp_error_message(), size);
    }
    return failure;
}

trp_failure *trp_failure_retain(trp_failure *failure) {
    failure->holds++;
    return failure;
}

void trp_failure_release(const trp_allocator *allocator, trp_failure *failure) {
    if (failure != NULL && --failure->holds == 0) {
        trp_free(allocator, failure);
    }
}

trp_result trp_failure_raise(const trp_failure *failure) {
    return trp_error_set(failure->result, "%s", failure->message);
}

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[TRP_MESSAGE_SIZE];

const char *trp_error_message(void) {
    return message;
}

trp_result trp_error_set(trp_result result, const char *format, ...) {
    // The old message may be among the arguments.
    char text[TRP_MESSAGE_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    if (format != NULL) {
        vsnprintf(text, sizeof text, format, arguments);
    }
    va_end(arguments);
    memcpy(message, text, strlen(text) + 1);
    return result;
}

trp_result trp_error_at(trp_result result, const char *place) {
    const size_t most = strncmp(place, "data:", 5) == 0 ? 48 : TRP_MESSAGE_SIZE / 2;
    return trp_error_set(result, "%.*s%s: %s", (int)most, place, strlen(place) > most ? "..." : "", message);
}

const char *trp_result_name(trp_result result) {
    static const char *const names[] = {
        [TRP_OK] = "OK",
        [TRP_ERROR_ARGUMENT] = "ARGUMENT",
        [TRP_ERROR_DISPOSED] = "DISPOSED",
        [TRP_ERROR_FRAME_INVALID] = "FRAME_INVALID",
        [TRP_ERROR_FRAME_BOUNDS] = "FRAME_BOUNDS",
        [TRP_ERROR_CLIP_INVALID] = "CLIP_INVALID",
        [TRP_ERROR_NOT_FOUND] = "NOT_FOUND",
        [TRP_ERROR_IO] = "IO",
        [TRP_ERROR_FORMAT] = "FORMAT",
        [TRP_ERROR_UNSUPPORTED] = "UNSUPPORTED",
        [TRP_ERROR_LIMIT] = "LIMIT",
        [TRP_ERROR_OUT_OF_MEMORY] = "OUT_OF_MEMORY",
        [TRP_ERROR_TIMEOUT] = "TIMEOUT",
        [TRP_ERROR_NO_DEVICE] = "NO_DEVICE",
        [TRP_ERROR_DEVICE] = "DEVICE",
        [TRP_ERROR_DEVICE_LOST] = "DEVICE_LOST",
    };
    return (size_t)result < sizeof names / sizeof *names ? names[result] : "UNKNOWN";
}

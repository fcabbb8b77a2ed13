// What a read asks for.
#ifndef TRP_REQUEST_H
#define TRP_REQUEST_H

#include <stdatomic.h>
#include <stddef.h>

typedef struct trp_request {
    const char *url;
    size_t head;                  ///< If not 0, reading stops after this many bytes.
    const atomic_bool *cancelled; ///< Another thread may set it, to end a fetch early. May be null.
} trp_request;

#endif

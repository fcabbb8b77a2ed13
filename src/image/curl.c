#include "image/curl.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/os.h"

enum { MOST_IDLE = 4 };

// Sheets load with no renderer, so connections belong to the process, as libcurl's own globals do.
static trp_mutex mutex = TRP_MUTEX_INITIALIZER;
static trp_curl curl;
static CURLM *idle[MOST_IDLE];
static size_t idle_count;

// clang-format off
#define FUNCTION(name) {"curl_" #name, offsetof(trp_curl, name)}
// clang-format on

static trp_result load_functions(void) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
        FUNCTION(easy_init),     FUNCTION(easy_setopt),     FUNCTION(easy_getinfo),        FUNCTION(easy_cleanup),
        FUNCTION(easy_strerror), FUNCTION(multi_init),      FUNCTION(multi_add_handle),    FUNCTION(multi_perform),
        FUNCTION(multi_poll),    FUNCTION(multi_info_read), FUNCTION(multi_remove_handle), FUNCTION(multi_cleanup),
    };
    void *library = trp_os_open_library(TRP_OS_CHOOSE("libcurl.so.4", "libcurl.4.dylib", "libcurl-4.dll"));
    if (library == NULL) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "fetching needs libcurl: %s", trp_error_message());
    }
    trp_curl found;
    for (size_t i = 0; i < TRP_COUNT_OF(functions); i++) {
        if (!trp_os_load_function(library, functions[i].name, (char *)&found + functions[i].offset)) {
            return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "fetching needs libcurl 7.66 or later; this one lacks %s",
                            functions[i].name);
        }
    }
    curl = found;
    return TRP_OK;
}

// The first handle sets up libcurl's globals, which older versions cannot do on two threads at once.
static trp_result take_alone(trp_curl_handles *handles) {
    TRP_TRY(curl.easy_init != NULL ? TRP_OK : load_functions());
    *handles = (trp_curl_handles){&curl, .easy = curl.easy_init()};
    if (handles->easy != NULL) {
        handles->multi = idle_count > 0 ? idle[--idle_count] : curl.multi_init();
    }
    if (handles->multi == NULL) {
        curl.easy_cleanup(handles->easy);
        return TRP_FAIL(TRP_ERROR_IO, "libcurl did not start");
    }
    return TRP_OK;
}

trp_result trp_curl_take(trp_curl_handles *handles) {
    trp_mutex_lock(&mutex);
    const trp_result result = take_alone(handles);
    trp_mutex_unlock(&mutex);
    return result;
}

void trp_curl_return(const trp_curl_handles *handles) {
    curl.multi_remove_handle(handles->multi, handles->easy);
    curl.easy_cleanup(handles->easy);
    trp_mutex_lock(&mutex);
    const bool kept = idle_count < MOST_IDLE;
    if (kept) {
        idle[idle_count++] = handles->multi;
    }
    trp_mutex_unlock(&mutex);
    if (!kept) {
        curl.multi_cleanup(handles->multi);
    }
}

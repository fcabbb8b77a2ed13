// Fetching through libcurl. It is loaded on first use, so that no program pays for it or needs it to start.
#include "image/schemes.h"

#include "base/error.h"
#include "base/os.h"

#if TRP_HAS_CURL

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <math.h>

enum { MOST_REDIRECTS = 8, HTTP_NOT_FOUND = 404, HTTP_GONE = 410 };

typedef struct curl_functions {
    CURL *(*init)(void);
    CURLcode (*set)(CURL *, CURLoption, ...);
    CURLcode (*get)(CURL *, CURLINFO, ...);
    CURLcode (*perform)(CURL *);
    void (*cleanup)(CURL *);
    const char *(*describe)(CURLcode);
} curl_functions;

typedef struct download {
    trp_sink *sink;
    trp_result refusal;
} download;

static trp_result load_curl(curl_functions *curl) {
    void *library = trp_os_open_library(TRP_OS_CHOOSE("libcurl.so.4", "libcurl.4.dylib", "libcurl-4.dll"));
    if (library == NULL) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "fetching needs libcurl: %s", trp_error_message());
    }
    *curl = (curl_functions){
        .init = (CURL * (*)(void)) trp_os_find_function(library, "curl_easy_init"),
        .set = (CURLcode(*)(CURL *, CURLoption, ...))trp_os_find_function(library, "curl_easy_setopt"),
        .get = (CURLcode(*)(CURL *, CURLINFO, ...))trp_os_find_function(library, "curl_easy_getinfo"),
        .perform = (CURLcode(*)(CURL *))trp_os_find_function(library, "curl_easy_perform"),
        .cleanup = (void (*)(CURL *))trp_os_find_function(library, "curl_easy_cleanup"),
        .describe = (const char *(*)(CURLcode))trp_os_find_function(library, "curl_easy_strerror"),
    };
    return TRP_OK;
}

// The first handle sets up libcurl's globals, which older versions cannot do on two threads at once.
static CURL *new_handle(const curl_functions *curl) {
    static trp_mutex mutex = TRP_MUTEX_INITIALIZER;
    trp_mutex_lock(&mutex);
    CURL *handle = curl->init();
    trp_mutex_unlock(&mutex);
    return handle;
}

static size_t take_piece(const char *data, size_t size, size_t count, void *context) {
    download *into = context;
    into->refusal = trp_sink_write(into->sink, data, size * count);
    return into->refusal == TRP_OK ? size * count : 0;
}

static trp_result explain(const curl_functions *curl, CURL *handle, CURLcode code, const trp_read_options *options) {
    long status = 0;
    switch (code) {
    case CURLE_OK:
        return TRP_OK;
    case CURLE_OPERATION_TIMEDOUT:
        return TRP_FAIL(TRP_ERROR_LIMIT, "took longer than the limit network_seconds of %g",
                        options->io.network_seconds);
    case CURLE_FILESIZE_EXCEEDED:
        return TRP_FAIL(TRP_ERROR_LIMIT, "is over the limit file_bytes of %zu", options->limits.file_bytes);
    case CURLE_HTTP_RETURNED_ERROR:
        curl->get(handle, CURLINFO_RESPONSE_CODE, &status);
        return trp_error_set(status == HTTP_NOT_FOUND || status == HTTP_GONE ? TRP_ERROR_NOT_FOUND : TRP_ERROR_IO,
                             "the server answered with status %ld", status);
    default:
        return TRP_FAIL(TRP_ERROR_IO, "cannot fetch: %s", curl->describe(code));
    }
}

static trp_result fetch(const trp_read_options *options, const char *url, trp_sink *sink) {
    curl_functions curl;
    TRP_TRY(load_curl(&curl));
    CURL *handle = new_handle(&curl);
    if (handle == NULL) {
        return TRP_FAIL(TRP_ERROR_IO, "libcurl did not start");
    }
    download into = {.sink = sink};
    curl.set(handle, CURLOPT_URL, url);
    curl.set(handle, CURLOPT_NOSIGNAL, 1L);
    curl.set(handle, CURLOPT_FAILONERROR, 1L);
    curl.set(handle, CURLOPT_FOLLOWLOCATION, 1L);
    curl.set(handle, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
#if CURL_AT_LEAST_VERSION(7, 85, 0)
    curl.set(handle, CURLOPT_PROTOCOLS_STR, "http,https");
#else
    curl.set(handle, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
    curl.set(handle, CURLOPT_TIMEOUT_MS, (long)fmin(ceil(options->io.network_seconds * 1000), INT32_MAX));
    curl.set(handle, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)(options->limits.file_bytes & INT64_MAX));
    curl.set(handle, CURLOPT_USERAGENT, "troupe/" TRP_VERSION);
    curl.set(handle, CURLOPT_WRITEFUNCTION, take_piece);
    curl.set(handle, CURLOPT_WRITEDATA, &into);
    const CURLcode code = curl.perform(handle);
    const trp_result result = into.refusal != TRP_OK ? into.refusal : explain(&curl, handle, code, options);
    curl.cleanup(handle);
    return result;
}

#endif

trp_result trp_read_network_url(const trp_read_options *options, const char *url, trp_sink *sink) {
    if (!options->io.allow_network) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "the network is off; allow_network or --allow-network turns it on");
    }
#if TRP_HAS_CURL
    return fetch(options, url, sink);
#else
    (void)url;
    (void)sink;
    return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "this build has no libcurl");
#endif
}

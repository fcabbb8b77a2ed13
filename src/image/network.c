// Fetching http: and https: URLs.
#include "image/schemes.h"

#include "base/error.h"

#if TRP_HAS_CURL

#include "base/memory.h"
#include "image/curl.h"
#include "image/url.h"
#include <math.h>

enum {
    MOST_REDIRECTS = 8,
    POLL_MILLISECONDS = 20,
    HTTP_MOVED = 300,
    HTTP_BAD = 400,
    HTTP_NOT_FOUND = 404,
    HTTP_GONE = 410
};

typedef struct transfer {
    trp_curl_handles handles;
    const trp_read_options *options;
    trp_request request;
    trp_sink *sink;
    trp_result refusal;
} transfer;

static long status_of(const trp_curl_handles *handles) {
    long status = 0;
    handles->curl->easy_getinfo(handles->easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

// The page that comes with an error is read too, since leaving it would cost the connection.
static size_t take_piece(const char *data, size_t size, size_t count, void *context) {
    transfer *into = context;
    into->refusal = trp_sink_write(into->sink, data, size * count);
    return into->refusal == TRP_OK ? size * count : 0;
}

// The libcurl that runs may be older or newer than the headers, so it has to accept each option.
static trp_result configure(transfer *fetch) {
    const trp_read_options *options = fetch->options;
    CURLcode (*const set)(CURL *, CURLoption, ...) = fetch->handles.curl->easy_setopt;
    CURL *easy = fetch->handles.easy;
    const long protocols = CURLPROTO_HTTP | CURLPROTO_HTTPS;
    const CURLcode codes[] = {
        set(easy, CURLOPT_URL, fetch->request.url),
        set(easy, CURLOPT_NOSIGNAL, 1L),
        set(easy, CURLOPT_FOLLOWLOCATION, 1L),
        set(easy, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS),
        // Every version knows these two, and only those from 7.85 on the forms that take a string.
        set(easy, CURLOPT_PROTOCOLS, protocols),
        set(easy, CURLOPT_REDIR_PROTOCOLS, protocols),
        set(easy, CURLOPT_ACCEPT_ENCODING, ""),
        set(easy, CURLOPT_TIMEOUT_MS, (long)fmin(ceil(options->io.network_seconds * 1000), INT32_MAX)),
        set(easy, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)(options->limits.file_bytes & INT64_MAX)),
        set(easy, CURLOPT_USERAGENT, "troupe/" TRP_VERSION),
        set(easy, CURLOPT_WRITEFUNCTION, take_piece),
        set(easy, CURLOPT_WRITEDATA, fetch),
    };
    for (size_t i = 0; i < TRP_COUNT_OF(codes); i++) {
        if (codes[i] != CURLE_OK) {
            return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "libcurl refuses a setting that a safe fetch needs: %s",
                            fetch->handles.curl->easy_strerror(codes[i]));
        }
    }
    return TRP_OK;
}

static CURLcode perform(const trp_curl_handles *handles, const atomic_bool *cancelled) {
    const trp_curl *curl = handles->curl;
    CURLMcode code = curl->multi_add_handle(handles->multi, handles->easy);
    while (code == CURLM_OK && (cancelled == NULL || !*cancelled)) {
        int count = 0;
        code = curl->multi_perform(handles->multi, &count);
        const CURLMsg *ended = curl->multi_info_read(handles->multi, &count);
        if (ended != NULL) {
            return ended->data.result;
        }
        code = code == CURLM_OK ? curl->multi_poll(handles->multi, NULL, 0, POLL_MILLISECONDS, NULL) : code;
    }
    return code == CURLM_OK ? CURLE_ABORTED_BY_CALLBACK : CURLE_FAILED_INIT;
}

static trp_result explain(const transfer *fetch, CURLcode code) {
    const long status = status_of(&fetch->handles);
    if (status >= (code == CURLE_OK ? HTTP_MOVED : HTTP_BAD)) {
        return trp_error_set(status == HTTP_NOT_FOUND || status == HTTP_GONE ? TRP_ERROR_NOT_FOUND : TRP_ERROR_IO,
                             "the server answered with status %ld", status);
    }
    if (fetch->refusal != TRP_OK || code == CURLE_OK) {
        return fetch->refusal;
    }
    if (code == CURLE_OPERATION_TIMEDOUT) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "took longer than the limit network_seconds of %g",
                        fetch->options->io.network_seconds);
    }
    if (code == CURLE_FILESIZE_EXCEEDED) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "is over the limit file_bytes of %zu", fetch->options->limits.file_bytes);
    }
    return TRP_FAIL(TRP_ERROR_IO, "cannot fetch: %s", fetch->handles.curl->easy_strerror(code));
}

static trp_result find_new_url(const transfer *fetch, char **moved_to) {
    const trp_curl_handles *handles = &fetch->handles;
    long redirects = 0;
    const char *url = NULL;
    handles->curl->easy_getinfo(handles->easy, CURLINFO_REDIRECT_COUNT, &redirects);
    handles->curl->easy_getinfo(handles->easy, CURLINFO_EFFECTIVE_URL, &url);
    return redirects > 0 && url != NULL ? trp_url_resolve(&fetch->options->allocator, NULL, url, moved_to) : TRP_OK;
}

static trp_result run(transfer *fetch, char **moved_to) {
    TRP_TRY(configure(fetch));
    TRP_TRY(explain(fetch, perform(&fetch->handles, fetch->request.cancelled)));
    return find_new_url(fetch, moved_to);
}

#endif

trp_result trp_read_network_url(const trp_read_options *options, trp_request request, trp_sink *sink, char **moved_to) {
    if (!options->io.allow_network) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "the network is off; allow_network or --allow-network turns it on");
    }
#if TRP_HAS_CURL
    transfer fetch = {.options = options, .request = request, .sink = sink};
    TRP_TRY(trp_curl_take(&fetch.handles));
    const trp_result result = run(&fetch, moved_to);
    trp_curl_return(&fetch.handles);
    return result;
#else
    (void)request, (void)sink, (void)moved_to;
    return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "this build has no libcurl");
#endif
}

// libcurl. It is loaded on first use, so that no program pays for it or needs it to start.
#ifndef TRP_CURL_H
#define TRP_CURL_H

#include <troupe/base.h>

#define CURL_DISABLE_TYPECHECK
#define CURL_DISABLE_DEPRECATION
#include <curl/curl.h>

typedef struct trp_curl {
    CURL *(*easy_init)(void);
    CURLcode (*easy_setopt)(CURL *, CURLoption, ...);
    CURLcode (*easy_getinfo)(CURL *, CURLINFO, ...);
    void (*easy_cleanup)(CURL *);
    const char *(*easy_strerror)(CURLcode);
    CURLM *(*multi_init)(void);
    CURLMcode (*multi_add_handle)(CURLM *, CURL *);
    CURLMcode (*multi_perform)(CURLM *, int *);
    CURLMcode (*multi_poll)(CURLM *, struct curl_waitfd *, unsigned, int, int *);
    CURLMsg *(*multi_info_read)(CURLM *, int *);
    CURLMcode (*multi_remove_handle)(CURLM *, CURL *);
    CURLMcode (*multi_cleanup)(CURLM *);
} trp_curl;

/// What one fetch works with. The multi handle holds the connections that earlier fetches left open.
typedef struct trp_curl_handles {
    const trp_curl *curl;
    CURLM *multi;
    CURL *easy;
} trp_curl_handles;

/// Any thread. What is taken must be returned, which keeps its connections for a later fetch.
trp_result trp_curl_take(trp_curl_handles *handles);
void trp_curl_return(const trp_curl_handles *handles);

#endif

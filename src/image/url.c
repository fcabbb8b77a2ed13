#include "image/url.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/os.h"
#include <stdio.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { MOST_LINKS = 40 };

// The C library's tolower() follows the locale.
static char lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool trp_url_starts_with(const char *text, const char *start) {
    while (*start != '\0' && lower(*text) == *start) {
        text++;
        start++;
    }
    return *start == '\0';
}

bool trp_url_has_scheme(const char *url, const char *scheme) {
    return trp_url_starts_with(url, scheme) && url[strlen(scheme)] == ':';
}

static bool is_slash(char letter) {
    return letter == '/' || (TRP_OS_WINDOWS_PATHS && letter == '\\');
}

static bool has_drive(const char *path) {
    return TRP_OS_WINDOWS_PATHS && strspn(path, LETTERS) == 1 && path[1] == ':' && is_slash(path[2]);
}

static bool has_share(const char *path) {
    return TRP_OS_WINDOWS_PATHS && is_slash(path[0]) && is_slash(path[1]);
}

bool trp_url_is_path(const char *resolved) {
    return is_slash(resolved[0]) || has_drive(resolved);
}

bool trp_url_is_network(const char *url) {
    return trp_url_has_scheme(url, "http") || trp_url_has_scheme(url, "https");
}

static int hex_digit(char digit) {
    static const char digits[] = "0123456789abcdef";
    const char *found = digit != '\0' ? strchr(digits, lower(digit)) : NULL;
    return found != NULL ? (int)(found - digits) : -1;
}

size_t trp_url_unescape(char *text, size_t length) {
    size_t written = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '%' && i + 2 < length && hex_digit(text[i + 1]) >= 0 && hex_digit(text[i + 2]) >= 0) {
            text[written++] = (char)(hex_digit(text[i + 1]) * 16 + hex_digit(text[i + 2]));
            i += 2;
        } else {
            text[written++] = text[i];
        }
    }
    return written;
}

// The length of "scheme:", or 0. A drive letter is no scheme, and nor is the start of a name like "walk:1.png".
static size_t scheme_length(const char *url) {
    const size_t length = strspn(url, LETTERS "0123456789+.-");
    const bool found = length >= 2 && strchr(LETTERS, url[0]) != NULL && url[length] == ':' && url[length + 1] == '/';
    return found ? length + 1 : 0;
}

// The length of "scheme://host", "C:" or "//server/share", which `..` cannot climb past.
static size_t root_length(const char *url) {
    if (has_drive(url)) {
        return 2;
    }
    if (has_share(url)) {
        const size_t server = 2 + strcspn(url + 2, "/");
        return url[server] == '\0' ? server : server + 1 + strcspn(url + server + 1, "/");
    }
    const size_t scheme = scheme_length(url);
    if (scheme == 0 || url[scheme + 1] != '/') {
        return scheme;
    }
    return scheme + 2 + strcspn(url + scheme + 2, trp_url_is_network(url) ? "/?#" : "/");
}

// Where the path ends: only a network URL has a query or a fragment after it.
static size_t path_end(const char *url) {
    return trp_url_is_network(url) ? strcspn(url, "?#") : strlen(url);
}

size_t trp_url_folder_length(const char *resolved) {
    const size_t root = root_length(resolved);
    size_t length = path_end(resolved);
    while (length > root && resolved[length - 1] != '/') {
        length--;
    }
    return length;
}

static void normalise_root(char *url) {
    for (size_t i = scheme_length(url); i > 0; i--) {
        url[i - 1] = lower(url[i - 1]);
    }
    if (has_drive(url)) {
        url[0] = (char)(lower(url[0]) - 'a' + 'A');
    }
    // A fragment is never sent.
    if (trp_url_is_network(url)) {
        url[strcspn(url, "#")] = '\0';
    }
}

// Whether `..` after the first `length` bytes would leave by a link. Windows goes by the path's letters alone.
static bool leaves_by_link(char *url, size_t length, char target[TRP_PATH_SIZE]) {
    const char next = url[length];
    url[length] = '\0';
    const bool linked = !TRP_OS_WINDOWS_PATHS && url[0] == '/' && trp_os_follow_link(url, target);
    url[length] = next;
    return linked;
}

// To a server an empty segment is a name like any other, and a closing slash matters.
// Returns null when it is done. At a link before `..` it stops, and returns what has to be put after `target`.
static const char *remove_dots(char *url, char target[TRP_PATH_SIZE]) {
    const bool network = trp_url_is_network(url);
    const size_t root = root_length(url);
    const size_t end = path_end(url);
    size_t written = root;
    bool ends_in_dots = false;
    for (size_t start = root; start < end;) {
        const size_t length = TRP_MIN(strcspn(url + start + 1, "/") + 1, end - start);
        ends_in_dots = (length == 2 || length == 3) && memcmp(url + start, "/..", length) == 0;
        if (ends_in_dots && length == 3) {
            if (leaves_by_link(url, written, target)) {
                return url + start;
            }
            while (written > root && url[--written] != '/') {
            }
        } else if (!ends_in_dots && (length > 1 || network)) {
            memmove(url + written, url + start, length);
            written += length;
        }
        start += length;
    }
    if (network ? ends_in_dots : written == root && end > root) {
        url[written++] = '/';
    }
    memmove(url + written, url + end, strlen(url + end) + 1);
    return NULL;
}

static trp_result file_url_to_path(char *url) {
    const char *path = url + root_length(url);
    const char *host = url + TRP_MIN(strlen(url), strlen("file://"));
    if (path > host && !trp_url_starts_with(host, "localhost/")) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "%s: names a host; an absolute path starts file:///", url);
    }
    if (strstr(path, "%00") != NULL || path[0] != '/') {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "%s: is not a path", url);
    }
    const size_t length = strlen(path);
    memmove(url, path, length);
    url[trp_url_unescape(url, length)] = '\0';
    if (has_drive(url + 1)) {
        memmove(url, url + 1, strlen(url));
    }
    return TRP_OK;
}

// Puts `reference` after the first `length` bytes of a resolved URL.
static char *join(const trp_allocator *allocator, const char *base, size_t length, const char *reference) {
    char *joined = trp_allocate(allocator, length + 3 * strlen(reference) + 2, 1);
    if (joined == NULL) {
        return NULL;
    }
    char *next = (char *)memcpy(joined, base, length) + length;
    if (length > 0 && next[-1] != '/' && !is_slash(reference[0])) {
        *next++ = '/';
    }
    const bool escape = trp_url_is_network(length > 0 ? base : reference);
    for (const unsigned char *byte = (const unsigned char *)reference; *byte != '\0'; byte++) {
        if (escape && (*byte <= ' ' || *byte >= 0x7f || (*byte == '#' && length > 0))) {
            next += snprintf(next, sizeof "%FF", "%%%02X", *byte);
        } else {
            *next++ = (char)*byte;
        }
    }
    *next = '\0';
    return joined;
}

static bool stands_alone(const char *url) {
    return scheme_length(url) > 0 || trp_url_has_scheme(url, "data") || has_drive(url);
}

static void turn_slashes(char *url) {
    for (; *url != '\0'; url++) {
        *url = (char)(is_slash(*url) ? '/' : *url);
    }
}

// Replaces `*url`, which the caller frees whatever this returns.
static trp_result normalise(const trp_allocator *allocator, char **url) {
    char target[TRP_PATH_SIZE];
    turn_slashes(*url);
    normalise_root(*url);
    const char *rest = remove_dots(*url, target);
    for (int links = 0; rest != NULL && links < MOST_LINKS; links++) {
        char *joined = join(allocator, target, strlen(target), rest);
        if (joined == NULL) {
            return TRP_ERROR_OUT_OF_MEMORY;
        }
        trp_free(allocator, *url);
        *url = joined;
        rest = remove_dots(*url, target);
    }
    return rest == NULL ? TRP_OK : TRP_FAIL(TRP_ERROR_IO, "%s: the path has over %d links", target, MOST_LINKS);
}

// `base` is resolved, and its first `length` bytes are the folder.
static trp_result resolve_in(const trp_allocator *allocator, const char *base, size_t length, const char *url,
                             char **resolved) {
    if (url[0] == '\0') {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the URL is empty");
    }
    if (stands_alone(url) || (has_share(url) && trp_url_is_path(base))) {
        length = 0;
    } else if (is_slash(url[0])) {
        length = root_length(base);
    }
    char *joined = join(allocator, base, length, url);
    if (joined == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_result result = trp_url_has_scheme(joined, "file") ? file_url_to_path(joined) : TRP_OK;
    if (result == TRP_OK && !trp_url_has_scheme(joined, "data")) {
        result = normalise(allocator, &joined);
    }
    if (result != TRP_OK) {
        trp_free(allocator, joined);
        return result;
    }
    *resolved = joined;
    return TRP_OK;
}

static trp_result resolve_from_working_folder(const trp_allocator *allocator, const char *url, char **resolved) {
    if (stands_alone(url) || is_slash(url[0])) {
        return resolve_in(allocator, "", 0, url, resolved);
    }
    char *folder = NULL;
    TRP_TRY(trp_os_working_folder(allocator, &folder));
    const trp_result result = resolve_in(allocator, folder, strlen(folder), url, resolved);
    trp_free(allocator, folder);
    return result;
}

trp_result trp_url_resolve(const trp_allocator *allocator, const char *folder, const char *url, char **resolved) {
    // An absolute path stays a path under any base, so that resolving twice changes nothing.
    if (folder == NULL || folder[0] == '\0' || stands_alone(url) || is_slash(url[0])) {
        return resolve_from_working_folder(allocator, url, resolved);
    }
    char *base = NULL;
    TRP_TRY(resolve_from_working_folder(allocator, folder, &base));
    const trp_result result = resolve_in(allocator, base, path_end(base), url, resolved);
    trp_free(allocator, base);
    return result;
}

static trp_result resolve_beside(const trp_allocator *allocator, const char *file, const char *url, char **resolved) {
    if (trp_url_has_scheme(file, "data")) {
        return resolve_from_working_folder(allocator, url, resolved);
    }
    if (trp_url_is_network(file) && (trp_url_has_scheme(url, "file") || has_drive(url))) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "%s: a file from the network may not name a local one", url);
    }
    return resolve_in(allocator, file, trp_url_folder_length(file), url, resolved);
}

trp_result trp_url_resolve_beside(const trp_allocator *allocator, const char *file, const char *url, char **resolved) {
    char *found = NULL;
    TRP_TRY(resolve_beside(allocator, file, url, &found));
    // Windows would sign in to that server with the user's credentials.
    if (has_share(found) && (root_length(found) != root_length(file) || strncmp(found, file, root_length(file)) != 0)) {
        trp_free(allocator, found);
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "%s: a file may not name a network share other than its own", url);
    }
    *resolved = found;
    return TRP_OK;
}

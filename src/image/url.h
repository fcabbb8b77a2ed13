// Resolving URLs, so that every spelling of one resource is one string.
// A resolved file is its absolute path. Any other URL keeps its scheme, in lower case. None has `.` or `..` segments.
// Links are followed only where `..` comes after one, since that leads out of the folder that the link stands for.
// On Windows a path has forward slashes, and may start with a drive, as `C:/`, or a share, as `//server/share/`.
#ifndef TRP_URL_H
#define TRP_URL_H

#include <troupe/base.h>

/// Resolves `url` against `folder`, itself a URL or null for the working directory. The caller frees `resolved`.
trp_result trp_url_resolve(const trp_allocator *allocator, const char *folder, const char *url, char **resolved);

/// Resolves a reference found in the file at the resolved URL `file`.
trp_result trp_url_resolve_beside(const trp_allocator *allocator, const char *file, const char *url, char **resolved);

/// How much of a resolved URL is its folder, with the last slash.
size_t trp_url_folder_length(const char *resolved);

/// Whether `text` starts with `start`, which is given in lower case, in either case.
bool trp_url_starts_with(const char *text, const char *start);

/// Whether `url` starts with `scheme`, given in lower case, and a colon.
bool trp_url_has_scheme(const char *url, const char *scheme);

/// Whether a resolved URL is a file's path.
bool trp_url_is_path(const char *resolved);

bool trp_url_is_network(const char *url);

/// Undoes percent escapes in place, and returns the new length.
size_t trp_url_unescape(char *text, size_t length);

#endif

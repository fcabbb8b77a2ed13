// Finding the file that a path in a document means. Every kind of reference goes by these rules, in this order:
//
// 1. The path, from where the document really is.
// 2. The same path in another letter case or Unicode normal form, in any of its parts. Two such files are an error.
// 3. Only if the path's folder does not exist: its last part, beside the document.
// 4. Only where the reference allows it: the document's own stem, with ".png".
#ifndef TRP_PATHS_H
#define TRP_PATHS_H

#include "formats/common/document.h"

typedef struct trp_reference {
    const char *noun; ///< For messages, such as "tileset".
    const char *path; ///< May be null.
    bool or_png;      ///< The path may have left out its ".png".
    bool by_stem;     ///< Rule 4 holds. Where it finds one file and the path another, that is an error.
} trp_reference;

typedef struct trp_search {
    trp_result result;
    /// Resolved, in the load's memory. After a failure it is where the file should be; null if there is no one place.
    const char *url;
    char message[TRP_MESSAGE_SIZE]; ///< The error or the warning, if any.
} trp_search;

/// Reports nothing.
void trp_search_for(const trp_document *document, trp_reference reference, trp_search *search);

/// Reports what the search for an image found, and returns its URL. That is null after an error; a missing image is
/// none if the load allows it.
const char *trp_report_image(const trp_place *place, const trp_search *search);

/// The two together.
const char *trp_find_image(const trp_document *document, const trp_place *place, trp_reference reference);

/// The same for a URL that the load's caller gave, which is taken as it is.
const char *trp_find_given_image(const trp_place *place, const char *url);

/// A path that is only passed on to the host, by the first two rules; it may name nothing. Null if it is no valid URL.
const char *trp_find_for_host(const trp_document *document, const char *path);

/// The folder that the document really is in, with its last slash. Null unless that is a local one.
const char *trp_local_folder(const trp_document *document);

/// A resolved URL as the document would name it: without the document's folder, if it lies in that.
const char *trp_short_url(const trp_document *document, const char *url);

#endif

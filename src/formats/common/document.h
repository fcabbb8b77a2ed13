// A file that a load has opened: its bytes, and its text, JSON or XML where it has them.
#ifndef TRP_DOCUMENT_H
#define TRP_DOCUMENT_H

#include "loader/loader.h"

typedef struct trp_document {
    struct trp_document *next;
    trp_cleanup cleanup;
    bool sound; ///< It has been read and parsed.
    trp_place place;
    const char *url;      ///< Resolved. Null for content that was given with no URL.
    const char *location; ///< Where it really is, after a link or a redirect. Null if that is nowhere.
    bool from_memory;
    trp_bytes bytes;
    trp_file file;                     ///< Holds the bytes, unless they are from memory.
    char *text;                        ///< UTF-8 with "\n" line ends. Null for a binary file.
    struct cJSON *json;                ///< The outermost object of a JSON file.
    size_t json_bytes;                 ///< What the load has claimed for that.
    const struct trp_xml_element *xml; ///< The outermost element of an XML file.
} trp_document;

/// Counts the document towards the limit file_bytes, as opening it does, and returns whether the load is within that.
bool trp_document_count(const trp_document *document);

/// Resolves a URL that the load's caller gave, into the load's memory. Null after an error.
const char *trp_resolve_given(trp_loader *loader, const char *url);

/// Resolves a path that the document holds, with either kind of slash, into the load's memory.
/// Null, with this thread's message set, if it is no valid URL.
const char *trp_document_resolve(const trp_document *document, const char *reference);

#endif

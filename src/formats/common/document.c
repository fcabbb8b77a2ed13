#include "formats/common/document.h"

#include "image/url.h"
#include <string.h>

// Moves a newly resolved URL into the load's memory.
static const char *keep_url(trp_loader *loader, trp_result result, char *resolved) {
    if (result != TRP_OK) {
        trp_loader_check(loader, result == TRP_ERROR_OUT_OF_MEMORY ? result : TRP_OK);
        return NULL;
    }
    const char *kept = trp_loader_copy(loader, resolved, strlen(resolved));
    trp_free(&loader->options.read.allocator, resolved);
    return kept;
}

const char *trp_resolve_given(trp_loader *loader, const char *url) {
    const trp_read_options *read = &loader->options.read;
    char *resolved = NULL;
    const trp_result result = trp_url_resolve(&read->allocator, read->io.base_url, url, &resolved);
    return trp_loader_check(loader, result) ? keep_url(loader, result, resolved) : NULL;
}

const char *trp_document_resolve(const trp_document *document, const char *reference) {
    trp_loader *loader = document->place.loader;
    char *path = trp_loader_copy(loader, reference, strlen(reference));
    if (path == NULL) {
        return NULL;
    }
    for (char *slash = strchr(path, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    const trp_read_options *read = &loader->options.read;
    char *resolved = NULL;
    const trp_result result = document->location != NULL
                                  ? trp_url_resolve_beside(&read->allocator, document->location, path, &resolved)
                                  : trp_url_resolve(&read->allocator, read->io.base_url, path, &resolved);
    return keep_url(loader, result, resolved);
}

bool trp_document_count(const trp_document *document) {
    const trp_place *place = &document->place;
    const size_t most = place->loader->options.read.limits.file_bytes;
    place->loader->document_bytes += document->bytes.size;
    if (place->loader->document_bytes > most) {
        trp_report(place, TRP_ERROR_LIMIT, "%s over the limit file_bytes of %zu",
                   document->bytes.size > most ? "is" : "takes the files that are read together", most);
    }
    return place->loader->document_bytes <= most;
}

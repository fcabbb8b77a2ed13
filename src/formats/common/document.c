#include "formats/common/document.h"

#include "base/memory.h"
#include "formats/common/json.h"
#include "formats/common/text.h"
#include "formats/common/xml.h"
#include "image/read.h"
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
    const trp_result result = document->url != NULL && !trp_url_has_scheme(document->url, "data")
                                  ? trp_url_resolve_beside(&read->allocator, document->url, path, &resolved)
                                  : trp_url_resolve(&read->allocator, read->io.base_url, path, &resolved);
    return keep_url(loader, result, resolved);
}

static trp_document *add_document(trp_loader *loader, const char *name, const char *url) {
    trp_document *document = trp_loader_allocate(loader, 1, sizeof *document);
    if (document == NULL) {
        return NULL;
    }
    document->place = (trp_place){loader, .fault = TRP_ERROR_FORMAT};
    document->place.file = name == NULL ? "memory" : trp_url_has_scheme(name, "data") ? "data URL" : name;
    document->url = url;
    document->next = loader->documents;
    loader->documents = document;
    if (url != NULL) {
        trp_loader_check(loader, trp_map_insert(&loader->document_urls, &loader->arena.allocator, &document->node,
                                                trp_text_bytes(url)));
    }
    return document;
}

static trp_result read_bytes(trp_document *document) {
    trp_content content = {0};
    TRP_TRY(trp_read_url(&document->place.loader->options.read, document->url, &content));
    document->owned_bytes = content.data;
    document->bytes = (trp_bytes){content.data, content.size};
    return TRP_OK;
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

static trp_document *parse_content(trp_document *document) {
    const trp_place *place = &document->place;
    if (!trp_document_count(document)) {
        return NULL;
    }
    if (!trp_is_text(document->bytes)) {
        return document;
    }
    document->text = trp_text_decode(place, document->bytes);
    if (document->text == NULL) {
        return NULL;
    }
    if (trp_is_json(document->text)) {
        document->json = trp_json_parse(place, document->text);
        return document->json != NULL ? document : NULL;
    }
    if (trp_is_xml(document->text)) {
        document->xml = trp_xml_parse(place, document->text);
        return document->xml != NULL ? document : NULL;
    }
    return document;
}

static trp_document *parse(trp_document *document) {
    document->sound = parse_content(document) != NULL;
    return document->sound ? document : NULL;
}

static const trp_document *find_open(const trp_loader *loader, const char *url) {
    return (const trp_document *)trp_map_find(&loader->document_urls, trp_text_bytes(url));
}

trp_document *trp_document_open(trp_loader *loader, const char *url) {
    const trp_load_options *options = &loader->options;
    const char *resolved = url != NULL ? trp_resolve_given(loader, url) : NULL;
    trp_document *document = url == NULL || resolved != NULL ? add_document(loader, url, resolved) : NULL;
    if (document == NULL) {
        return NULL;
    }
    document->from_memory = options->content.data != NULL;
    document->bytes = options->content;
    return document->from_memory || trp_loader_check(loader, read_bytes(document)) ? parse(document) : NULL;
}

bool trp_document_open_sibling(const trp_document *from, const trp_place *place, const char *reference,
                               const trp_document **sibling) {
    trp_loader *loader = place->loader;
    const char *url = trp_document_resolve(from, reference);
    if (url == NULL) {
        trp_warn(place, "is left out: %s", trp_error_message());
        return false;
    }
    if (find_open(loader, url) != NULL) {
        return true;
    }
    if (loader->document_urls.count > loader->options.read.limits.nesting) {
        trp_report(place, TRP_ERROR_LIMIT, "is one file more than the limit nesting of %u lets a file include",
                   loader->options.read.limits.nesting);
        return false;
    }
    trp_document *document = add_document(loader, reference, url);
    const trp_result result = document != NULL ? read_bytes(document) : TRP_ERROR_OUT_OF_MEMORY;
    if (result == TRP_ERROR_OUT_OF_MEMORY || result == TRP_ERROR_LIMIT) {
        trp_loader_check(loader, result);
    } else if (result != TRP_OK) {
        trp_warn(place, "is left out: %s", trp_error_message());
    }
    *sibling = result == TRP_OK ? parse(document) : NULL;
    return *sibling != NULL;
}

const trp_document *trp_document_open_part(const trp_document *from, const trp_place *place, const char *reference) {
    const char *url = trp_document_resolve(from, reference);
    if (url == NULL) {
        trp_complain(place, "%s", trp_error_message());
        return NULL;
    }
    const trp_document *known = find_open(place->loader, url);
    if (known != NULL) {
        return known->sound ? known : NULL;
    }
    trp_document *document = add_document(place->loader, reference, url);
    return document != NULL && trp_place_check(place, read_bytes(document)) ? parse(document) : NULL;
}

void trp_document_close(trp_document *document) {
    trp_free(&document->place.loader->options.read.allocator, document->owned_bytes);
    cJSON_Delete(document->json);
}

#include "formats/common/open.h"

#include "base/list.h"
#include "base/os.h"
#include "formats/common/json.h"
#include "formats/common/memo.h"
#include "formats/common/paths.h"
#include "formats/common/probe.h"
#include "formats/common/raw_names.h"
#include "formats/common/text.h"
#include "formats/common/xml.h"
#include "image/read.h"
#include "image/url.h"
#include <string.h>

static const trp_document *find_open(const trp_loader *loader, const char *url) {
    const trp_document **known = trp_recall(&loader->document_urls, trp_text_bytes(url));
    return known != NULL ? *known : NULL;
}

static void list_as(const trp_document *document, const char *url) {
    trp_loader *loader = document->place.loader;
    const trp_document **known = url != NULL && find_open(loader, url) == NULL
                                     ? trp_remember(loader, &loader->document_urls, trp_text_bytes(url), sizeof *known)
                                     : NULL;
    if (known != NULL) {
        *known = document;
    }
}

static void move_to(trp_document *document, const char *url) {
    document->location = trp_loader_copy(document->place.loader, url, strlen(url));
    list_as(document, document->location);
}

static void close_document(trp_cleanup *cleanup) {
    trp_document *document = TRP_OWNER(cleanup, trp_document, cleanup);
    trp_file_destroy(&document->file);
    cJSON_Delete(document->json);
}

static trp_document *add_document(trp_loader *loader, const char *name, const char *url) {
    trp_document *document = trp_loader_allocate(loader, 1, sizeof *document);
    if (document == NULL) {
        return NULL;
    }
    document->place = (trp_place){loader, .fault = TRP_ERROR_FORMAT};
    document->place.file = name == NULL ? "memory" : trp_url_has_scheme(name, "data") ? "data URL" : name;
    document->url = url;
    document->location = url != NULL && !trp_url_has_scheme(url, "data") ? url : NULL;
    document->next = loader->documents;
    loader->documents = document;
    loader->file = loader->document_count++ == 0 ? document->place.file : loader->file;
    trp_loader_defer(loader, &document->cleanup, close_document);
    list_as(document, url);
    char target[TRP_PATH_SIZE];
    if (url != NULL && trp_url_is_path(url) && trp_os_follow_link(url, target)) {
        move_to(document, target);
    }
    return document;
}

static trp_result read_bytes(trp_document *document) {
    TRP_TRY(trp_probe_read(document->place.loader, document->url, &document->file));
    document->bytes = trp_file_bytes(&document->file);
    if (document->file.moved_to != NULL) {
        move_to(document, document->file.moved_to);
    }
    return TRP_OK;
}

static trp_document *parse_content(trp_document *document) {
    const trp_place *place = &document->place;
    if (!trp_document_count(document)) {
        return NULL;
    }
    if (!trp_is_text(document->bytes)) {
        return document;
    }
    if (place->loader->monitor != NULL) {
        place->loader->monitor->files++;
        place->loader->monitor->bytes += document->bytes.size;
    }
    document->text = trp_text_decode(place, document->bytes);
    if (document->text == NULL) {
        return NULL;
    }
    if (trp_is_json(document->text)) {
        const size_t claimed = place->loader->claimed_bytes;
        document->json = trp_json_parse(place, document->text);
        document->json_bytes = place->loader->claimed_bytes - claimed;
        return document->json != NULL ? document : NULL;
    }
    if (trp_is_xml(document->text)) {
        char *escaped = trp_escape_raw_names(place->loader, document->text);
        document->xml = escaped != NULL ? trp_xml_parse(place, escaped) : NULL;
        return document->xml != NULL ? document : NULL;
    }
    return document;
}

static trp_document *parse(trp_document *document) {
    document->sound = parse_content(document) != NULL;
    return document->sound ? document : NULL;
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

// Only limits and memory make it an error that a sibling cannot be read.
static bool leave_out(const trp_place *place, trp_result result, const char *cause) {
    const bool fatal = result == TRP_ERROR_OUT_OF_MEMORY || result == TRP_ERROR_LIMIT;
    trp_report(place, fatal ? result : TRP_OK, "%s%s", fatal ? "" : "is left out: ", cause);
    return false;
}

static void pass_on_warning(const trp_place *place, const trp_search *search) {
    if (search->result == TRP_OK && search->message[0] != '\0') {
        trp_warn(place, "%s", search->message);
    }
}

bool trp_document_open_sibling(const trp_document *from, const trp_place *place, const char *path,
                               const trp_document **sibling) {
    trp_loader *loader = place->loader;
    const char *named = trp_document_resolve(from, path);
    if (named != NULL && find_open(loader, named) != NULL) {
        return true;
    }
    trp_search search;
    trp_search_for(from, (trp_reference){"sheet", path}, &search);
    if (search.result == TRP_ERROR_FORMAT) {
        trp_complain(place, "%s", search.message);
        return false;
    }
    if (search.result != TRP_OK) {
        return leave_out(place, search.result, search.message);
    }
    if (find_open(loader, search.url) != NULL) {
        return true;
    }
    pass_on_warning(place, &search);
    if (loader->document_count > loader->options.read.limits.nesting) {
        trp_report(place, TRP_ERROR_LIMIT, "is one file more than the limit nesting of %u lets a file include",
                   loader->options.read.limits.nesting);
        return false;
    }
    trp_document *document = add_document(loader, path, search.url);
    const trp_result result = document != NULL ? read_bytes(document) : TRP_ERROR_OUT_OF_MEMORY;
    if (result != TRP_OK) {
        return leave_out(place, result, trp_error_message());
    }
    if (document->location != NULL && find_open(loader, document->location) != document) {
        return true;
    }
    *sibling = parse(document);
    return *sibling != NULL;
}

static const trp_document *open_found(const trp_place *place, const char *path, const trp_search *search) {
    const trp_document *known = search->url != NULL ? find_open(place->loader, search->url) : NULL;
    if (known != NULL) {
        return known;
    }
    pass_on_warning(place, search);
    trp_document *document = add_document(place->loader, path, search->url);
    if (search->result != TRP_OK) {
        trp_report(place, search->result, "%s", search->message);
    } else if (document != NULL && trp_place_check(place, read_bytes(document))) {
        parse(document);
    }
    return document;
}

const trp_document *trp_document_open_part(const trp_document *from, const trp_place *place, const char *noun,
                                           const char *path) {
    const char *named = trp_document_resolve(from, path);
    const trp_document *document = named != NULL ? find_open(place->loader, named) : NULL;
    if (document == NULL) {
        trp_search search;
        trp_search_for(from, (trp_reference){noun, path}, &search);
        document = open_found(place, path, &search);
    }
    if (document != NULL) {
        list_as(document, named);
    }
    return document != NULL && document->sound ? document : NULL;
}

void trp_document_drop_json(const trp_document *document) {
    trp_loader *loader = document->place.loader;
    trp_document *own = loader->documents;
    while (own != document) {
        own = own->next;
    }
    cJSON_Delete(own->json);
    loader->claimed_bytes -= own->json_bytes;
    own->json = NULL;
    own->json_bytes = 0;
}

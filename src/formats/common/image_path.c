#include "formats/common/image_path.h"

#include "base/memory.h"
#include "base/os.h"
#include "formats/common/text.h"
#include "image/read.h"
#include "image/url.h"
#include <stdio.h>
#include <string.h>

// Two, as in "hero.atlas.txt".
enum { MOST_EXTENSIONS = 2 };

typedef struct search {
    const trp_document *document;
    trp_loader *loader;
    const char *first, *latest; ///< URLs tried.
    char tried[TRP_MESSAGE_SIZE / 2];
} search;

typedef struct twin_search {
    trp_loader *loader;
    const char *name, *twin;
} twin_search;

const char *trp_short_url(const trp_document *document, const char *url) {
    if (trp_url_has_scheme(url, "data")) {
        return "a data URL";
    }
    const size_t folder = document->url != NULL ? (size_t)(trp_base_name(document->url) - document->url) : 0;
    return folder > 0 && strncmp(url, document->url, folder) == 0 ? url + folder : url;
}

static void note(search *state, const char *what, const char *cause) {
    const size_t length = strlen(state->tried);
    snprintf(state->tried + length, sizeof state->tried - length, "%s%.300s%s%.300s%s", length > 0 ? ", " : "", what,
             cause != NULL ? " (" : "", cause != NULL ? cause : "", cause != NULL ? ")" : "");
}

static bool try_path(search *state, const char *path) {
    if (path == NULL || path[0] == '\0') {
        return false;
    }
    const char *url = trp_document_resolve(state->document, path);
    if (url == NULL) {
        note(state, path, trp_error_message());
        return false;
    }
    if (state->latest != NULL && strcmp(url, state->latest) == 0) {
        return false;
    }
    state->first = state->first != NULL ? state->first : url;
    state->latest = url;
    const trp_result result = trp_probe_url(&state->loader->options.read, url);
    if (result == TRP_ERROR_OUT_OF_MEMORY) {
        trp_loader_check(state->loader, result);
    } else if (result != TRP_OK) {
        note(state, trp_short_url(state->document, url), result == TRP_ERROR_NOT_FOUND ? NULL : trp_error_message());
    }
    return result == TRP_OK;
}

// Of several twins the first in byte order wins, so that the folder's own order does not matter.
static bool visit_name(void *context, const char *name) {
    twin_search *state = context;
    if (trp_text_matches(name, state->name) && (state->twin == NULL || strcmp(name, state->twin) < 0)) {
        state->twin = trp_loader_copy(state->loader, name, strlen(name));
    }
    return true;
}

// Looks in the folder that holds `neighbour`.
static bool try_other_case(search *state, const char *neighbour, const char *name) {
    const char *url = state->document->url;
    if (url == NULL || neighbour == NULL || !trp_url_is_path(url) || !trp_url_is_path(neighbour)) {
        return false;
    }
    twin_search twins = {state->loader, name};
    const char *folder = trp_loader_copy(state->loader, neighbour, (size_t)(trp_base_name(neighbour) - neighbour));
    if (folder != NULL) {
        trp_os_list_folder(folder, visit_name, &twins);
    }
    return twins.twin != NULL && try_path(state, trp_loader_format(state->loader, "%s%s", folder, twins.twin));
}

static bool try_name(search *state, const char *name) {
    const char *named = state->first;
    if (try_path(state, name) || try_other_case(state, state->document->url, name) ||
        try_other_case(state, named, name)) {
        return true;
    }
    if (state->document->url != NULL && trp_url_is_path(state->document->url)) {
        note(state, "that name in any letter case", NULL);
    }
    return false;
}

static bool try_own_stem(search *state) {
    const char *url = state->document->url;
    if (url == NULL || trp_url_has_scheme(url, "data")) {
        return false;
    }
    const char *name = trp_base_name(url);
    char *stem = trp_loader_copy(state->loader, name, trp_url_is_network(url) ? strcspn(name, "?#") : strlen(name));
    for (int i = 0; stem != NULL && i < MOST_EXTENSIONS; i++) {
        char *dot = strrchr(stem, '.');
        if (dot != NULL) {
            *dot = '\0';
        }
        if (try_path(state, trp_loader_format(state->loader, "%s.png", stem))) {
            return true;
        }
    }
    return false;
}

static trp_result missing_result(const trp_loader *loader) {
    return loader->options.allow_missing_images ? TRP_OK : TRP_ERROR_NOT_FOUND;
}

const char *trp_find_image(const trp_document *document, const trp_place *place, const char *path, bool try_stem) {
    search state = {document, place->loader};
    if (try_path(&state, path)) {
        return state.latest;
    }
    const bool named = path != NULL && path[0] != '\0';
    const char *name = named && !trp_url_has_scheme(path, "data") ? trp_base_name(path) : "";
    char problem[TRP_MESSAGE_SIZE / 4];
    snprintf(problem, sizeof problem, named ? "cannot find the image \"%.400s\"" : "names no image", path);
    if ((name[0] != '\0' && try_name(&state, name)) || (try_stem && try_own_stem(&state))) {
        trp_warn(place, "%s; using %s", problem, trp_short_url(document, state.latest));
        return state.latest;
    }
    const trp_result result = state.first != NULL ? missing_result(state.loader) : TRP_ERROR_NOT_FOUND;
    trp_report(place, result, "%s%s%s", problem, state.tried[0] != '\0' ? "; tried " : "", state.tried);
    return result == TRP_OK ? state.first : NULL;
}

const char *trp_find_given_image(const trp_place *place, const char *url) {
    trp_loader *loader = place->loader;
    const char *resolved = trp_resolve_given(loader, url);
    if (resolved == NULL) {
        return NULL;
    }
    trp_result result = trp_probe_url(&loader->options.read, resolved);
    if (result != TRP_OK) {
        result = result == TRP_ERROR_NOT_FOUND ? missing_result(loader) : result;
        trp_report(place, result, "the image given in its place: %s", trp_error_message());
    }
    return result == TRP_OK ? resolved : NULL;
}

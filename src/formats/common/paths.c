#include "formats/common/paths.h"

#include "base/os.h"
#include "formats/common/listing.h"
#include "formats/common/probe.h"
#include "formats/common/text.h"
#include "image/url.h"
#include <stdio.h>
#include <string.h>

// Links that lead in a circle could make a path's spellings countless.
enum { MOST_SPELLINGS = 16 };

typedef struct spellings {
    const char *paths[MOST_SPELLINGS];
    size_t count;
} spellings;

typedef struct seeker {
    const trp_document *document;
    trp_loader *loader;
    trp_search *search;
    const char *first, *latest; ///< URLs tried.
    bool folder_exists;         ///< That of a path that was tried.
    bool listed;
    char tried[TRP_MESSAGE_SIZE / 2];
} seeker;

const char *trp_short_url(const trp_document *document, const char *url) {
    if (trp_url_has_scheme(url, "data")) {
        return "a data URL";
    }
    const size_t folder = document->location != NULL ? trp_url_folder_length(document->location) : 0;
    return folder > 0 && strncmp(url, document->location, folder) == 0 ? url + folder : url;
}

const char *trp_local_folder(const trp_document *document) {
    const char *file = trp_document_resolve(document, "_");
    const char *folder = file != NULL && trp_url_is_path(file)
                             ? trp_loader_copy(document->place.loader, file, trp_url_folder_length(file))
                             : NULL;
    return folder != NULL && trp_os_is_folder(folder) ? folder : NULL;
}

static void add_spelling(spellings *found, const char *path, bool must_be_folder) {
    if (path != NULL && found->count < MOST_SPELLINGS && (!must_be_folder || trp_os_is_folder(path))) {
        found->paths[found->count++] = path;
    }
}

// What each of the folders holds under one part of a path.
static spellings descend(trp_loader *loader, const spellings *folders, trp_bytes name, bool is_folder) {
    spellings found = {0};
    for (size_t i = 0; i < folders->count; i++) {
        const char *folder = folders->paths[i];
        const trp_listed *listed = trp_list_spellings(loader, folder, name);
        // A folder may be passed through, and not listed.
        if (listed == NULL && is_folder) {
            add_spelling(&found, trp_loader_format(loader, "%s%.*s/", folder, (int)name.size, (const char *)name.data),
                         true);
        }
        for (; listed != NULL; listed = listed->twin) {
            add_spelling(&found, trp_loader_format(loader, "%s%s%s", folder, listed->name, is_folder ? "/" : ""),
                         is_folder);
        }
    }
    return found;
}

// The part of the path that is the document's own folder is spelt right already.
static spellings find_spellings(seeker *state, const char *home, const char *path) {
    size_t known = strcspn(path, "/") + 1;
    for (size_t i = 0; home[i] != '\0' && home[i] == path[i]; i++) {
        known = home[i] == '/' ? i + 1 : known;
    }
    spellings found = {0};
    add_spelling(&found, trp_loader_copy(state->loader, path, known), false);
    const char *name = path + known;
    for (const char *slash = NULL; found.count > 0 && (slash = strchr(name, '/')) != NULL; name = slash + 1) {
        found = descend(state->loader, &found, (trp_bytes){name, (size_t)(slash - name)}, true);
    }
    state->listed = true;
    state->folder_exists |= found.count > 0;
    return descend(state->loader, &found, trp_text_bytes(name), false);
}

static trp_result fail_with_two(const seeker *state, const char *one, const char *other, const char *advice) {
    const bool in_order = strcmp(one, other) < 0;
    state->search->url = NULL;
    return TRP_FAIL(TRP_ERROR_FORMAT, "it could be %.500s or %.500s; %s",
                    trp_short_url(state->document, in_order ? one : other),
                    trp_short_url(state->document, in_order ? other : one), advice);
}

static trp_result try_url(const seeker *state, const char *url) {
    const trp_probe *probe = trp_probe_url(state->loader, url);
    if (probe->result != TRP_ERROR_NOT_FOUND) {
        state->search->url = url;
    }
    return probe->result == TRP_OK ? TRP_OK : trp_error_set(probe->result, "%s", probe->message);
}

static trp_result try_spellings(seeker *state, const char *url) {
    const char *home = trp_url_is_path(url) ? trp_local_folder(state->document) : NULL;
    const spellings found = home != NULL ? find_spellings(state, home, url) : (spellings){0};
    const char *file = NULL;
    for (size_t i = 0; i < found.count; i++) {
        if (trp_probe_url(state->loader, found.paths[i])->result == TRP_ERROR_NOT_FOUND) {
            continue;
        }
        if (file != NULL) {
            return fail_with_two(state, file, found.paths[i], "spell the path as one of them");
        }
        file = found.paths[i];
    }
    return file != NULL ? try_url(state, file) : TRP_ERROR_NOT_FOUND;
}

// The first two rules. A file that is there and cannot be read ends the search too, so that no other stands in for it.
static trp_result try_path(seeker *state, const char *path) {
    const char *url = path != NULL ? trp_document_resolve(state->document, path) : NULL;
    if (url == NULL) {
        return TRP_ERROR_UNSUPPORTED;
    }
    if (state->latest == NULL || strcmp(url, state->latest) != 0) {
        const size_t length = strlen(state->tried);
        snprintf(state->tried + length, sizeof state->tried - length, "%s%.300s", length > 0 ? ", " : "",
                 trp_short_url(state->document, url));
    }
    state->first = state->first != NULL ? state->first : url;
    state->latest = url;
    const trp_result result = try_url(state, url);
    return result == TRP_ERROR_NOT_FOUND ? try_spellings(state, url) : result;
}

// Sets `exact` if the file is just where the path says.
static trp_result try_endings(seeker *state, const char *path, bool or_png, bool *exact) {
    trp_result result = try_path(state, path);
    if (result == TRP_ERROR_NOT_FOUND && or_png) {
        result = try_path(state, trp_loader_format(state->loader, "%s.png", path));
    }
    *exact = state->search->url == state->latest;
    return result;
}

static bool is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[1] == ':' && (path[2] == '/' || path[2] == '\\')) ||
           trp_url_has_scheme(path, "file");
}

// The first three rules. Where folders cannot be listed, only an absolute path is known to be from another machine.
static trp_result try_reference(seeker *state, trp_reference reference, bool *exact) {
    const trp_result result = try_endings(state, reference.path, reference.or_png, exact);
    const char *name = trp_base_name(reference.path);
    const bool absent = result == TRP_ERROR_NOT_FOUND || (result != TRP_OK && state->first == NULL);
    const bool lacks_folder = state->listed ? !state->folder_exists : is_absolute(reference.path);
    if (!absent || !lacks_folder || name == reference.path || name[0] == '\0') {
        return result;
    }
    const trp_result beside = try_endings(state, name, reference.or_png, exact);
    *exact = false;
    return beside;
}

// "hero.atlas.txt" has the stem "hero", and "hero.v2.xml" has "hero.v2".
static const char *stem_path(const trp_document *document) {
    static const char *const inner_extensions[] = {".atlas", ".ase", ".aseprite", ".png"};
    const char *name = document->location + trp_url_folder_length(document->location);
    const size_t length = trp_url_is_network(document->location) ? strcspn(name, "?") : strlen(name);
    char *stem = trp_loader_copy(document->place.loader, name, length);
    char *dot = stem != NULL ? strrchr(stem, '.') : NULL;
    if (dot != NULL) {
        *dot = '\0';
        dot = strrchr(stem, '.');
    }
    for (size_t i = 0; dot != NULL && i < TRP_COUNT_OF(inner_extensions); i++) {
        if (trp_text_matches(dot, inner_extensions[i])) {
            *dot = '\0';
        }
    }
    return stem != NULL ? trp_loader_format(document->place.loader, "./%s.png", stem) : NULL;
}

static bool are_alike(trp_loader *loader, const char *one, const char *other) {
    if (strcmp(one, other) == 0) {
        return true;
    }
    trp_file files[2] = {{0}};
    trp_result result = trp_probe_read(loader, one, &files[0]);
    result = result == TRP_OK ? trp_probe_read(loader, other, &files[1]) : result;
    trp_loader_check(loader, result == TRP_ERROR_OUT_OF_MEMORY ? result : TRP_OK);
    const bool alike =
        result == TRP_OK && files[0].size == files[1].size && memcmp(files[0].data, files[1].data, files[0].size) == 0;
    trp_file_destroy(&files[0]);
    trp_file_destroy(&files[1]);
    return alike;
}

// The fourth rule, after the first three have given `result`. Some servers answer 403 for what they lack.
static trp_result try_stem(seeker *state, trp_result result, bool *exact) {
    const char *named = state->search->url;
    if (result == TRP_OK) {
        const bool agrees = try_path(state, stem_path(state->document)) != TRP_OK ||
                            are_alike(state->loader, named, state->search->url);
        const char *by_stem = state->search->url;
        state->search->url = named;
        return agrees ? TRP_OK : fail_with_two(state, named, by_stem, "correct the path, or choose with --image");
    }
    if (result != TRP_ERROR_NOT_FOUND && (named == NULL || !trp_url_is_network(named))) {
        return result;
    }
    *exact = false;
    return try_path(state, stem_path(state->document));
}

static void explain(const seeker *state, trp_reference reference, const char *problem) {
    trp_search *search = state->search;
    if (search->result == TRP_OK) {
        snprintf(search->message, sizeof search->message, "%s; using %.500s", problem,
                 trp_short_url(state->document, search->url));
    } else if (search->result == TRP_ERROR_NOT_FOUND) {
        snprintf(search->message, sizeof search->message, "%s%s%s%s", problem, state->first != NULL ? "; tried " : "",
                 state->tried, state->listed ? ", in any letter case" : "");
    } else {
        snprintf(search->message, sizeof search->message, "cannot use the %s \"%.400s\": %.1400s", reference.noun,
                 reference.path != NULL ? reference.path : "", trp_error_message());
    }
}

void trp_search_for(const trp_document *document, trp_reference reference, trp_search *search) {
    seeker state = {document, document->place.loader, search};
    const bool named = reference.path != NULL && reference.path[0] != '\0';
    bool exact = false;
    search->url = NULL;
    search->message[0] = '\0';
    search->result = named ? try_reference(&state, reference, &exact) : TRP_ERROR_NOT_FOUND;
    if (reference.by_stem && document->location != NULL) {
        search->result = try_stem(&state, search->result, &exact);
    }
    if (search->result == TRP_OK && exact) {
        return;
    }
    search->url = search->result == TRP_ERROR_NOT_FOUND ? state.first : search->url;
    char problem[TRP_MESSAGE_SIZE / 4];
    snprintf(problem, sizeof problem, named ? "cannot find the %s \"%.400s\"" : "names no %s", reference.noun,
             reference.path);
    explain(&state, reference, problem);
}

const char *trp_report_image(const trp_place *place, const trp_search *search) {
    const bool allowed =
        search->url != NULL && place->loader->options.allow_missing_images && search->result != TRP_ERROR_OUT_OF_MEMORY;
    const trp_result result = allowed ? TRP_OK : search->result;
    if (search->message[0] != '\0') {
        trp_report(place, result, "%s", search->message);
    }
    return result == TRP_OK ? search->url : NULL;
}

const char *trp_find_image(const trp_document *document, const trp_place *place, trp_reference reference) {
    trp_search search;
    trp_search_for(document, reference, &search);
    return trp_report_image(place, &search);
}

const char *trp_find_given_image(const trp_place *place, const char *url) {
    trp_search search = {.url = trp_resolve_given(place->loader, url)};
    const trp_probe *probe = search.url != NULL ? trp_probe_url(place->loader, search.url) : NULL;
    if (probe != NULL && probe->result != TRP_OK) {
        search.result = probe->result;
        search.url = probe->result == TRP_ERROR_NOT_FOUND ? search.url : NULL;
        snprintf(search.message, sizeof search.message, "the image given in its place: %s", probe->message);
    }
    return trp_report_image(place, &search);
}

const char *trp_find_for_host(const trp_document *document, const char *path) {
    const char *url = trp_document_resolve(document, path);
    const char *home = url != NULL && trp_url_is_path(url) ? trp_local_folder(document) : NULL;
    seeker state = {document, document->place.loader};
    const spellings found = home != NULL ? find_spellings(&state, home, url) : (spellings){0};
    return found.count == 1 ? found.paths[0] : url;
}

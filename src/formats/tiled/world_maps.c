#include "formats/tiled/world_maps.h"

#include "base/os.h"
#include "formats/common/json.h"
#include "formats/common/listing.h"
#include "formats/common/open.h"
#include "formats/common/paths.h"
#include "formats/common/text.h"
#include "formats/tiled/pattern.h"
#include <stdlib.h>
#include <string.h>

// Each is tried on every file in the folder.
enum { MOST_PATTERNS = 256 };

typedef TRP_ARRAY(const char *) names;

typedef struct search {
    const trp_document *world;
    bool (*is_map)(const trp_document *document);
    trp_world_maps maps;
    const char *folder;
    names files;
} search;

// Tiled itself never looks at the type, and older worlds have none.
bool trp_tiled_is_world(const trp_document *document) {
    const trp_field root = trp_json_root(document);
    const char *type = trp_json_at(&root, "type").text;
    const trp_field maps = trp_json_at(&root, "maps");
    const trp_field patterns = trp_json_at(&root, "patterns");
    const trp_field map = trp_json_first(&maps);
    const trp_field pattern = trp_json_first(&patterns);
    return (type != NULL && strcmp(type, "world") == 0) || trp_json_has(&map, "fileName") ||
           trp_json_has(&pattern, "regexp");
}

static void open_map(search *state, const trp_place *place, const char *path, trp_vec2 position) {
    trp_loader *loader = place->loader;
    const size_t known = loader->document_count;
    const trp_world_map map = {trp_document_open_part(state->world, place, "map", path), path, position};
    if (map.document == NULL) {
        return;
    }
    // A map that is placed again is read again, and so counts again.
    const bool again = loader->document_count == known;
    if (!state->is_map(map.document)) {
        trp_complain(place, "\"%.400s\" is not a Tiled map", path);
    } else if (!again || (loader->result == TRP_OK && trp_document_count(map.document))) {
        TRP_APPEND(loader, state->maps, map);
    }
}

static void open_listed(search *state, const trp_field *entry) {
    const trp_field path = trp_json_at(entry, "fileName");
    if (trp_field_require(path) && trp_field_text(path) != NULL) {
        const float x = (float)trp_field_whole(trp_json_at(entry, "x"), 0);
        open_map(state, &path.place, path.text, (trp_vec2){x, (float)trp_field_whole(trp_json_at(entry, "y"), 0)});
    }
}

// Tiled takes the files in order of name, whatever their letter case.
static int compare_names(const void *first, const void *second) {
    const char *a = *(const char *const *)first;
    const char *b = *(const char *const *)second;
    size_t i = 0;
    while (a[i] != '\0' && trp_text_folded(a[i]) == trp_text_folded(b[i])) {
        i++;
    }
    return a[i] != b[i] ? trp_text_folded(a[i]) - trp_text_folded(b[i]) : strcmp(a, b);
}

// Hidden files, such as the twins that macOS leaves on other file systems, are passed over.
static void list_files(search *state, const trp_place *place) {
    state->folder = trp_local_folder(state->world);
    if (state->folder == NULL) {
        trp_report(place, TRP_ERROR_UNSUPPORTED,
                   "need the world to be in a local folder, which can be searched; name its maps under \"maps\"");
        return;
    }
    for (const trp_listed *listed = trp_list_folder(place->loader, state->folder); listed; listed = listed->next) {
        const char *name = listed->name;
        if (name[0] != '.') {
            TRP_APPEND(place->loader, state->files, name);
        }
    }
    if (state->files.count > 0) {
        qsort(state->files.items, state->files.count, sizeof *state->files.items, compare_names);
    }
}

// As in Tiled, what is no whole number counts as 0.
static double number_in(trp_bytes capture) {
    char digits[16] = "";
    memcpy(digits, capture.data, capture.size < sizeof digits ? capture.size : 0);
    char *end = NULL;
    const long long number = strtoll(digits, &end, 10);
    return *end == '\0' ? (double)number : 0;
}

static void open_matching(search *state, const trp_field *entry) {
    trp_loader *loader = entry->place.loader;
    const trp_pattern *pattern = trp_pattern_read(trp_json_at(entry, "regexp"));
    const double step_x = trp_field_whole(trp_json_at(entry, "multiplierX"), 1);
    const double step_y = trp_field_whole(trp_json_at(entry, "multiplierY"), 1);
    const double x = trp_field_whole(trp_json_at(entry, "offsetX"), 0);
    const double y = trp_field_whole(trp_json_at(entry, "offsetY"), 0);
    for (size_t i = 0; pattern != NULL && i < state->files.count; i++) {
        const char *name = state->files.items[i];
        trp_bytes found[2];
        const char *path =
            trp_pattern_match(pattern, name, found) ? trp_loader_format(loader, "%s%s", state->folder, name) : NULL;
        if (path != NULL && !trp_os_is_folder(path)) {
            open_map(state, &entry->place, name,
                     (trp_vec2){(float)(x + number_in(found[0]) * step_x), (float)(y + number_in(found[1]) * step_y)});
        }
    }
}

trp_world_maps trp_tiled_open_maps(const trp_document *world, bool (*is_map)(const trp_document *document)) {
    search state = {world, is_map};
    const trp_field root = trp_json_root(world);
    const trp_field maps = trp_json_at(&root, "maps");
    const trp_field patterns = trp_json_at(&root, "patterns");
    TRP_JSON_EACH(entry, &maps) {
        open_listed(&state, &entry);
    }
    const size_t count = trp_json_list(patterns) ? trp_json_count(patterns) : 0;
    if (count > MOST_PATTERNS) {
        trp_report(&patterns.place, TRP_ERROR_LIMIT, "a world may have %d", MOST_PATTERNS);
    } else if (count > 0) {
        list_files(&state, &patterns.place);
        TRP_JSON_EACH(entry, &patterns) {
            open_matching(&state, &entry);
        }
    }
    if (state.maps.count == 0 && root.place.loader->result == TRP_OK) {
        trp_complain(&root.place, "the world has no maps%s", count > 0 ? "; no file beside it matches a pattern" : "");
    }
    return state.maps;
}

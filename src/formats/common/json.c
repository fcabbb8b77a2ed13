#include "formats/common/json.h"

#include "base/memory.h"
#include "base/os.h"
#include "formats/common/text.h"
#include <errno.h>
#include <string.h>

enum {
    // What cJSON takes for a value, and for a string beyond its letters, with what malloc adds to a block.
    VALUE_BYTES = sizeof(cJSON) + 16,
    STRING_BYTES = 32,
    LEAST_PACKED_LIST = 4096, ///< Bytes.
};

typedef struct census {
    const char *too_deep; ///< Where the nesting passes the limit, or null.
    size_t bytes;         ///< That the tree will take.
} census;

// Every parse writes cJSON's global error position.
static trp_mutex parser_mutex = TRP_MUTEX_INITIALIZER;

bool trp_is_json(const char *text) {
    text += strspn(text, TRP_SPACES);
    return text[0] == '{' || trp_text_starts_with(text, "//") || trp_text_starts_with(text, "/*");
}

// The closing quote of the string that starts at `quote`, or the text's last character.
static char *string_end(char *quote) {
    char *next = quote + 1 + strcspn(quote + 1, "\"\\");
    while (*next == '\\') {
        next += next[1] != '\0' ? 2 : 1;
        next += strcspn(next, "\"\\");
    }
    return *next == '"' ? next : next - 1;
}

// Blanks the comment at `start`, keeping its line ends, and returns its last character.
static char *blank_comment(char *start) {
    const bool block = start[1] == '*';
    char *end = start + 2;
    while (*end != '\0' && (block ? end[0] != '*' || end[1] != '/' : *end != '\n')) {
        end++;
    }
    end += block && *end != '\0' ? 2 : 0;
    for (char *next = start; next < end; next++) {
        *next = *next == '\n' ? '\n' : ' ';
    }
    return end - 1;
}

// A Tiled layer's "data", or an LDtk layer's "intGridCsv", can be millions of numbers, each of which would take 40
// times its length as a value of its own. As one string they are the layer's CSV form.
static void pack_cells(char *key_end) {
    char *list = key_end + 1 + strspn(key_end + 1, ":" TRP_SPACES);
    const size_t length = *list == '[' ? 1 + strspn(list + 1, "0123456789.," TRP_SPACES) : 0;
    if (length >= LEAST_PACKED_LIST && list[length] == ']') {
        list[0] = list[length] = '"';
    }
}

// Blanks comments and trailing commas.
static census make_strict(char *text, uint32_t most_depth) {
    census found = {.bytes = VALUE_BYTES};
    char *previous = NULL;
    uint32_t depth = 0;
    for (char *next = text; *next != '\0'; next++) {
        if (next[0] == '/' && (next[1] == '/' || next[1] == '*')) {
            next = blank_comment(next);
            continue;
        }
        if ((*next == '{' || *next == '[') && ++depth > most_depth) {
            return (census){next};
        }
        if (*next == '}' || *next == ']') {
            depth -= depth > 0;
            if (previous != NULL && *previous == ',') {
                *previous = ' ';
            }
        }
        found.bytes += *next == ',' || *next == '{' || *next == '[' ? VALUE_BYTES : 0;
        previous = (unsigned char)*next > ' ' ? next : previous;
        if (*next == '"') {
            next = string_end(next);
            found.bytes += STRING_BYTES + (size_t)(next - previous);
            if (trp_text_starts_with(previous, "\"data\"") || trp_text_starts_with(previous, "\"intGridCsv\"")) {
                pack_cells(next);
            }
        }
    }
    return found;
}

// The file may be any that another has pointed at, so the message quotes none of it.
static void report_syntax(const trp_place *place, const char *text, const char *position) {
    const trp_place line = trp_place_line(place, trp_text_line(text, position));
    if (position[strspn(position, TRP_SPACES)] == '\0') {
        trp_complain(&line, "the JSON ends before it is complete");
        return;
    }
    size_t column = 1;
    for (; position > text && position[-1] != '\n'; position--) {
        column += ((unsigned char)position[-1] & 0xc0) != 0x80;
    }
    trp_complain(&line, "is not valid JSON near column %zu; look for a missing comma, quote or bracket", column);
}

cJSON *trp_json_parse(const trp_place *place, char *text) {
    const uint32_t most = TRP_MIN(place->loader->options.read.limits.nesting, (uint32_t)CJSON_NESTING_LIMIT);
    const census found = make_strict(text, most);
    if (found.too_deep != NULL) {
        const trp_place line = trp_place_line(place, trp_text_line(text, found.too_deep));
        trp_report(&line, TRP_ERROR_LIMIT, "is nested deeper than the limit nesting of %u", most);
        return NULL;
    }
    if (!trp_loader_claim(place->loader, found.bytes, 1)) {
        return NULL;
    }
    const char *position = NULL;
    trp_mutex_lock(&parser_mutex);
    const trp_locale previous = trp_os_use_plain_locale();
    errno = 0;
    cJSON *json = cJSON_ParseWithOpts(text, &position, true);
    // cJSON has one answer for bad syntax and for no memory.
    const bool starved = errno == ENOMEM;
    trp_os_restore_locale(&previous);
    trp_mutex_unlock(&parser_mutex);
    if (json == NULL && starved) {
        trp_report(place, TRP_ERROR_OUT_OF_MEMORY, "out of memory, in parsing JSON that needs %zu bytes", found.bytes);
    } else if (json == NULL) {
        report_syntax(place, text, position != NULL ? position : text);
    }
    return json;
}

static trp_field field_of(trp_place place, const cJSON *json) {
    return (trp_field){place, json != NULL && cJSON_IsString(json) ? json->valuestring : NULL, json};
}

trp_field trp_json_root(const trp_document *document) {
    return field_of(document->place, document->json);
}

trp_field trp_json_at(const trp_field *object, const char *key) {
    const cJSON *member = cJSON_IsObject(object->json) ? cJSON_GetObjectItemCaseSensitive(object->json, key) : NULL;
    return field_of(trp_place_key(&object->place, key), member);
}

bool trp_json_has(const trp_field *object, const char *key) {
    return trp_field_exists(trp_json_at(object, key));
}

static bool is_kind(trp_field field, bool matches, const char *kind) {
    if (!matches && trp_field_exists(field)) {
        trp_field_reject(field, kind);
    }
    return matches;
}

bool trp_json_object(trp_field field) {
    return is_kind(field, cJSON_IsObject(field.json), "an object");
}

bool trp_json_list(trp_field field) {
    return is_kind(field, cJSON_IsArray(field.json), "a list");
}

bool trp_json_need_object(trp_field field) {
    return trp_field_require(field) && trp_json_object(field);
}

static trp_field item_of(const trp_place *parent, const cJSON *json, size_t index) {
    trp_field item = field_of(trp_place_item(parent, NULL, index), json);
    item.place.name = json != NULL ? json->string : NULL;
    return item;
}

trp_field trp_json_first(const trp_field *parent) {
    return item_of(&parent->place, parent->json != NULL ? parent->json->child : NULL, 0);
}

trp_field trp_json_next(trp_field item) {
    return item_of(item.place.parent, item.json->next, item.place.index + 1);
}

size_t trp_json_count(trp_field field) {
    return (size_t)cJSON_GetArraySize(field.json);
}

// Reads the members in order, so that their problems come in order.
static void read_wholes(trp_field field, const char *const *keys, size_t count, int32_t *values) {
    const bool found = trp_json_need_object(field);
    for (size_t i = 0; i < count; i++) {
        values[i] = found ? trp_field_need_whole(trp_json_at(&field, keys[i])) : 1;
    }
}

static const char *const rect_keys[] = {"x", "y", "w", "h"};

trp_point trp_json_point(trp_field field) {
    int32_t values[2];
    read_wholes(field, rect_keys, 2, values);
    return (trp_point){values[0], values[1]};
}

trp_size trp_json_size(trp_field field) {
    int32_t values[2];
    read_wholes(field, rect_keys + 2, 2, values);
    return (trp_size){values[0], values[1]};
}

trp_rect trp_json_rect(trp_field field) {
    int32_t values[4];
    read_wholes(field, rect_keys, 4, values);
    return (trp_rect){values[0], values[1], values[2], values[3]};
}

trp_vec2 trp_json_vector(trp_field field) {
    float values[2] = {0};
    const bool found = trp_json_need_object(field);
    for (size_t i = 0; found && i < 2; i++) {
        const trp_field member = trp_json_at(&field, rect_keys[i]);
        values[i] = trp_field_require(member) ? (float)trp_field_number(member, 0) : 0;
    }
    return (trp_vec2){values[0], values[1]};
}

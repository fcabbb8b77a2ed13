// BMFont's text, XML and JSON forms, which all hold tags with attributes.
#include "formats/common/json.h"
#include "formats/common/text.h"
#include "formats/common/xml.h"
#include "formats/font/charset.h"
#include <math.h>
#include <string.h>

#define BLANKS " \t"
#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

// Twice what any exporter writes on a line.
enum { MOST_ATTRIBUTES = 32 };

// Pixels, in a distance field whose file gives none.
enum { USUAL_RANGE = 4 };

typedef struct tag {
    trp_place place;
    const trp_xml_element *element; ///< One of these is null.
    const trp_field *object;
} tag;

// An empty value counts as none.
static trp_field attribute(const tag *from, const char *name) {
    if (from->object != NULL) {
        return trp_json_at(from->object, name);
    }
    trp_field field = trp_xml_attribute(&from->place, from->element, name);
    field.text = field.text != NULL && field.text[0] != '\0' ? field.text : NULL;
    return field;
}

static int32_t whole(const tag *from, const char *name) {
    return trp_field_whole(attribute(from, name), 0);
}

static int32_t needed(const tag *from, const char *name) {
    return trp_field_need_whole(attribute(from, name));
}

// Exporters that scale a font leave fractions of a pixel in its measures.
static float pixels(const tag *from, const char *name, float fallback) {
    const trp_field field = attribute(from, name);
    const double number = trp_field_number(field, fallback);
    if (fabs(number) > TRP_MOST_WHOLE) {
        trp_field_reject(field, "nearer to 0");
        return fallback;
    }
    return (float)number;
}

static float needed_pixels(const tag *from, const char *name) {
    return trp_field_require(attribute(from, name)) ? pixels(from, name, 1) : 1;
}

static bool is_zero(const tag *from, const char *name) {
    double number = 0;
    return trp_field_to_number(attribute(from, name), &number) && number == 0;
}

// The fallback glyph's code is written as -1, or as its unsigned twin.
static uint32_t code(const tag *from, const char *name) {
    const trp_field field = attribute(from, name);
    const double number = trp_field_require(field) ? trp_field_number(field, 0) : 0;
    if (number < -1 || number > UINT32_MAX || number != floor(number)) {
        trp_field_reject(field, "a character's number");
        return 0;
    }
    return (uint32_t)(int64_t)number;
}

static void read_info(trp_bmfont *file, const tag *from) {
    file->size = whole(from, "size");
    const char *charset = attribute(from, "charset").text;
    file->charset = charset != NULL && is_zero(from, "unicode") ? trp_charset_named(charset) : NULL;
    file->lacks_outline = is_zero(from, "outline");
}

static void read_common(trp_bmfont *file, const tag *from) {
    static const char *const channels[] = {"redChnl", "greenChnl", "blueChnl", "alphaChnl"};
    trp_bmfont_common common = {.line_height = needed_pixels(from, "lineHeight")};
    common.baseline = pixels(from, "base", common.line_height);
    common.page_size = trp_field_size(attribute(from, "scaleW"), attribute(from, "scaleH"));
    common.packed = trp_field_flag(attribute(from, "packed"), false);
    for (size_t i = 0; i < TRP_COUNT_OF(channels); i++) {
        common.contents[i] = (trp_bmfont_content)whole(from, channels[i]);
    }
    trp_bmfont_set_common(file, &from->place, common);
}

static void read_page(trp_bmfont *file, const tag *from) {
    const int32_t id = trp_field_whole(attribute(from, "id"), (int32_t)file->pages.count);
    const trp_bmfont_page page = {from->place, id, attribute(from, "file").text};
    TRP_APPEND(file->loader, file->pages, page);
}

static void read_char(trp_bmfont *file, const tag *from) {
    trp_bmfont_char record = {from->place, code(from, "id")};
    record.rect.x = needed(from, "x");
    record.rect.y = needed(from, "y");
    record.rect.width = needed(from, "width");
    record.rect.height = needed(from, "height");
    record.offset.x = pixels(from, "xoffset", 0);
    record.offset.y = pixels(from, "yoffset", 0);
    record.advance = needed_pixels(from, "xadvance");
    record.page = whole(from, "page");
    record.channels = whole(from, "chnl");
    TRP_APPEND(file->loader, file->chars, record);
}

static void read_kerning(trp_bmfont *file, const tag *from) {
    const uint32_t first = code(from, "first");
    const uint32_t second = code(from, "second");
    trp_bmfont_add_kerning(file, first, second, needed_pixels(from, "amount"));
}

static void read_distance_field(trp_bmfont *file, const tag *from) {
    const trp_field type = attribute(from, "fieldType");
    const char *name = type.text != NULL ? type.text : "msdf";
    const bool has_three = trp_text_matches(name, "msdf") || trp_text_matches(name, "mtsdf");
    if (!has_three && !trp_text_matches(name, "sdf") && !trp_text_matches(name, "psdf")) {
        trp_report(&type.place, TRP_ERROR_UNSUPPORTED, "must be sdf, psdf, msdf or mtsdf");
    }
    file->distance_field =
        (trp_channels){has_three ? TRP_ENCODING_MSDF : TRP_ENCODING_SDF,
                       .range = (float)trp_field_positive(attribute(from, "distanceRange"), USUAL_RANGE)};
}

// The counts of `chars` and `kernings` are wrong too often to be read.
static void read_tag(trp_bmfont *file, const trp_xml_element *element) {
    static const struct {
        const char *name;
        void (*read)(trp_bmfont *file, const tag *from);
    } readers[] = {{"char", read_char},     {"kerning", read_kerning}, {"info", read_info},
                   {"common", read_common}, {"page", read_page},       {"distanceField", read_distance_field}};
    tag from = {trp_place_line(&file->document->place, element->line), element};
    from.place.rounds = true;
    for (size_t i = 0; i < TRP_COUNT_OF(readers); i++) {
        if (strcmp(element->name, readers[i].name) == 0) {
            readers[i].read(file, &from);
        }
    }
}

bool trp_bmfont_read_xml(trp_bmfont *file) {
    const trp_xml_element *root = file->document->xml;
    if (root == NULL || strcmp(root->name, "font") != 0) {
        return false;
    }
    for (const trp_xml_element *child = root->first_child; child != NULL; child = child->next) {
        read_tag(file, child);
        for (const trp_xml_element *item = child->first_child; item != NULL; item = item->next) {
            read_tag(file, item);
        }
    }
    return true;
}

// A record keeps its place, which must outlive the fields that lead to it.
static tag json_tag(const trp_bmfont *file, const char *key, const trp_field *object) {
    const trp_place *root = &file->document->place;
    return (tag){object->place.has_index ? trp_place_item(root, key, object->place.index) : trp_place_key(root, key),
                 .object = object};
}

static void read_json_tag(trp_bmfont *file, const char *key, trp_field object,
                          void (*read)(trp_bmfont *file, const tag *from)) {
    object.place.rounds = true;
    const tag from = json_tag(file, key, &object);
    if (trp_json_object(object)) {
        read(file, &from);
    }
}

// As msdf-bmfont-xml writes it, with a list of paths for the pages.
bool trp_bmfont_read_json(trp_bmfont *file) {
    const trp_field root = trp_json_root(file->document);
    if (file->document->json == NULL || !trp_json_has(&root, "common") || !trp_json_has(&root, "chars")) {
        return false;
    }
    read_json_tag(file, "info", trp_json_at(&root, "info"), read_info);
    read_json_tag(file, "common", trp_json_at(&root, "common"), read_common);
    read_json_tag(file, "distanceField", trp_json_at(&root, "distanceField"), read_distance_field);
    const trp_field pages = trp_json_at(&root, "pages");
    const trp_field chars = trp_json_at(&root, "chars");
    const trp_field kernings = trp_json_at(&root, "kernings");
    TRP_JSON_EACH(item, &pages) {
        const trp_bmfont_page page = {json_tag(file, "pages", &item).place, (int32_t)file->pages.count,
                                      trp_field_text(item)};
        TRP_APPEND(file->loader, file->pages, page);
    }
    TRP_JSON_EACH(item, &chars) {
        read_json_tag(file, "chars", item, read_char);
    }
    TRP_JSON_EACH(item, &kernings) {
        read_json_tag(file, "kernings", item, read_kerning);
    }
    return true;
}

// Ends the string at `end`, and returns what follows it.
static char *cut_at(char *end) {
    if (*end != '\0') {
        *end++ = '\0';
    }
    return end;
}

// Quotes are not escaped, so only one that ends a word closes the value.
static char *end_of_quoted(char *value) {
    while (*value != '\0' && (*value != '"' || strchr(BLANKS, value[1]) == NULL)) {
        value++;
    }
    return value;
}

// A value with no quotes may hold spaces, so it runs up to the next `key=`.
static char *end_of_bare(char *value) {
    for (;;) {
        char *end = value + strcspn(value, BLANKS);
        value = end + strspn(end, BLANKS);
        if (*value == '\0' || value[strspn(value, WORD)] == '=') {
            return end;
        }
    }
}

static void read_line(trp_bmfont *file, char *line, size_t number) {
    const char *attributes[2 * MOST_ATTRIBUTES + 1] = {0};
    line += strspn(line, BLANKS);
    char *rest = cut_at(line + strcspn(line, BLANKS));
    for (size_t i = 0; i < MOST_ATTRIBUTES && strchr(rest, '=') != NULL; i++) {
        char *value = cut_at(strchr(rest, '='));
        attributes[2 * i] = trp_text_trim(rest);
        char *quote = value + strspn(value, BLANKS);
        attributes[2 * i + 1] = *quote == '"' ? quote + 1 : value;
        rest = cut_at(*quote == '"' ? end_of_quoted(quote + 1) : end_of_bare(value));
    }
    read_tag(file, &(trp_xml_element){.name = line, .attributes = attributes, .line = number});
}

static bool has_line(const char *text, const char *name) {
    const size_t length = strlen(name);
    for (; text != NULL; text = strchr(text, '\n')) {
        text += strspn(text, TRP_SPACES);
        if (strncmp(text, name, length) == 0 && (text[length] == ' ' || text[length] == '\t')) {
            return true;
        }
    }
    return false;
}

bool trp_bmfont_read_text(trp_bmfont *file) {
    char *line = file->document->text;
    if (file->document->xml != NULL || !(has_line(line, "info") || has_line(line, "common"))) {
        return false;
    }
    for (size_t number = 1; *line != '\0' && !file->loader->out_of_memory; number++) {
        char *next = cut_at(line + strcspn(line, "\n"));
        read_line(file, line, number);
        line = next;
    }
    return true;
}

// The length of `key` and its quoted value, if `text` starts with them after a blank; else 0.
static size_t remark_length(const char *text, size_t size, const char *key) {
    const size_t start = 1 + strlen(key);
    if (size <= start || (text[0] != ' ' && text[0] != '\t') || memcmp(text + 1, key, start - 1) != 0) {
        return 0;
    }
    // An unescaped quote, or a line end, can be the letter itself.
    size_t end = start + (start + 1 < size && text[start + 1] == '"');
    while (end < size && text[end] != '"' && text[end] != '\n') {
        end++;
    }
    return end < size && text[end] == '"' ? end + 1 : 0;
}

void trp_bmfont_blank_remarks(char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        const size_t letter = remark_length(bytes + i, size - i, "letter=\"");
        const size_t length = letter > 0 ? letter : remark_length(bytes + i, size - i, "face=\"");
        for (size_t end = i + length; i + 1 < end; i++) {
            bytes[i + 1] = bytes[i + 1] == '\n' ? '\n' : ' ';
        }
    }
}

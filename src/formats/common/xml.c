#include "formats/common/xml.h"

#include "base/memory.h"
#include "formats/common/text.h"
#include <expat.h>
#include <limits.h>
#include <string.h>

// The least that an element's name and list of attributes take.
enum { ELEMENT_EXTRA_BYTES = 32 };

enum { LONG_TEXT = 4096, LEAST_PIECE = 1 << 16 };

typedef struct tree {
    const trp_place *place;
    char *source;
    XML_Parser parser;
    trp_xml_element top; ///< Holds the outermost element.
    trp_xml_element *open;
    char *borrowed_end; ///< Of the open element's text, if that lies in the source.
    uint32_t depth;
    bool stopped;
} tree;

// expat's memory functions take no context. This is set only while this thread parses.
static _Thread_local trp_loader *current_loader;

static void *expat_reallocate(void *block, size_t size) {
    void *moved = trp_reallocate(&current_loader->options.read.allocator, block, size, 1);
    trp_loader_check(current_loader, moved != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY);
    return moved;
}

static void *expat_allocate(size_t size) {
    return expat_reallocate(NULL, size);
}

static void expat_free(void *block) {
    trp_free(&current_loader->options.read.allocator, block);
}

bool trp_is_xml(const char *text) {
    return text[strspn(text, TRP_SPACES)] == '<';
}

// Packers put comments before the declaration, where XML allows none, and the encoding it names is by now UTF-8.
static void blank_declaration(char *text) {
    text += strspn(text, TRP_SPACES);
    while (trp_text_starts_with(text, "<!--")) {
        text += strlen("<!--");
        while (*text != '\0' && !trp_text_starts_with(text, "-->")) {
            text++;
        }
        text += *text != '\0' ? strlen("-->") : 0;
        text += strspn(text, TRP_SPACES);
    }
    const char *end = trp_text_starts_with(text, "<?xml") ? strstr(text, "?>") : NULL;
    for (; end != NULL && text < end + strlen("?>"); text++) {
        *text = *text == '\n' ? '\n' : ' ';
    }
}

static trp_place current_place(const tree *built) {
    return trp_place_line(built->place, XML_GetCurrentLineNumber(built->parser));
}

static void stop(tree *built) {
    built->stopped = true;
    XML_StopParser(built->parser, XML_FALSE);
}

static trp_xml_element *copy_element(trp_loader *loader, const char *name, const char **attributes) {
    size_t count = 0;
    while (attributes[count] != NULL) {
        count++;
    }
    trp_xml_element *element = trp_loader_allocate(loader, 1, sizeof *element);
    const char **copies = trp_loader_allocate(loader, count + 1, sizeof *copies);
    if (element == NULL || copies == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        copies[i] = trp_loader_copy(loader, attributes[i], strlen(attributes[i]));
    }
    *element = (trp_xml_element){trp_loader_copy(loader, name, strlen(name)), copies, ""};
    return loader->out_of_memory ? NULL : element;
}

static void open_element(void *context, const char *name, const char **attributes) {
    tree *built = context;
    const trp_place place = current_place(built);
    const uint32_t most = place.loader->options.read.limits.nesting;
    if (++built->depth > most) {
        trp_report(&place, TRP_ERROR_LIMIT, "is nested deeper than the limit nesting of %u", most);
        stop(built);
        return;
    }
    trp_xml_element *element = copy_element(place.loader, name, attributes);
    if (element == NULL) {
        stop(built);
        return;
    }
    trp_xml_element *parent = built->open;
    element->line = place.line;
    element->parent = parent;
    *(parent->last_child != NULL ? &parent->last_child->next : &parent->first_child) = element;
    parent->last_child = built->open = element;
}

static void close_element(void *context, const char *name) {
    (void)name;
    tree *built = context;
    if (built->borrowed_end != NULL) {
        *built->borrowed_end = '\0';
        built->borrowed_end = NULL;
    }
    // expat still closes an empty element whose opening stopped it.
    if (!built->stopped) {
        built->open = built->open->parent;
        built->depth--;
    }
}

// A map's cells can be most of a large file, so a long text with no markup in it stays where it is.
static bool borrow_text(tree *built) {
    trp_xml_element *element = built->open;
    if (element->text_length == 0) {
        char *start = built->source + XML_GetCurrentByteIndex(built->parser);
        const size_t length = start[-1] == '>' ? strcspn(start, "<&") : 0;
        if (length >= LONG_TEXT && trp_text_starts_with(start + length, "</")) {
            element->text = start;
            element->text_length = length;
            built->borrowed_end = start + length;
        }
    }
    return built->borrowed_end != NULL;
}

static void add_text(void *context, const char *text, int length) {
    tree *built = context;
    trp_xml_element *element = built->open;
    if (borrow_text(built)) {
        return;
    }
    const size_t total = element->text_length + (size_t)length;
    if (total >= element->text_capacity) {
        char *grown = trp_loader_allocate(built->place->loader, 2 * total + 1, 1);
        if (grown == NULL) {
            stop(built);
            return;
        }
        element->text = element->text_room = memcpy(grown, element->text, element->text_length);
        element->text_capacity = 2 * total + 1;
    }
    memcpy(element->text_room + element->text_length, text, (size_t)length);
    element->text_length = total;
}

// Entities and default attributes let a small file stand for a vast one.
static void refuse_definitions(void *context, const char *name, const char *system, const char *public, int defines) {
    (void)name, (void)system, (void)public;
    tree *built = context;
    if (defines) {
        const trp_place place = current_place(built);
        trp_report(&place, TRP_ERROR_UNSUPPORTED, "a DOCTYPE with entities or other definitions is not supported");
        stop(built);
    }
}

// expat copies what it is given, so it gets pieces. It reads a token that spans several anew for each, so one is as
// long as what is still pending.
static bool feed(const tree *built) {
    const size_t length = strlen(built->source);
    size_t done = 0;
    bool parsed = true;
    do {
        const size_t pending = done - (size_t)TRP_MAX(XML_GetCurrentByteIndex(built->parser), 0);
        const size_t piece = TRP_MIN(TRP_MIN(TRP_MAX(pending, (size_t)LEAST_PIECE), length - done), (size_t)INT_MAX);
        parsed = XML_Parse(built->parser, built->source + done, (int)piece, done + piece == length) == XML_STATUS_OK;
        done += piece;
    } while (parsed && done < length);
    return parsed;
}

static bool build(tree *built) {
    XML_SetUserData(built->parser, built);
    XML_SetElementHandler(built->parser, open_element, close_element);
    XML_SetCharacterDataHandler(built->parser, add_text);
    XML_SetStartDoctypeDeclHandler(built->parser, refuse_definitions);
    if (feed(built)) {
        return true;
    }
    if (!built->stopped) {
        const trp_place place = current_place(built);
        const enum XML_Error error = XML_GetErrorCode(built->parser);
        trp_complain(&place, "is not valid XML: %s",
                     error == XML_ERROR_NO_ELEMENTS ? "it ends before it is complete" : XML_ErrorString(error));
    }
    return false;
}

static size_t count_elements(const char *text) {
    size_t count = 0;
    for (text = strchr(text, '<'); text != NULL; text = strchr(text + 1, '<')) {
        count += text[1] != '/';
    }
    return count;
}

const trp_xml_element *trp_xml_parse(const trp_place *place, char *text) {
    static const XML_Memory_Handling_Suite memory = {expat_allocate, expat_reallocate, expat_free};
    blank_declaration(text);
    if (!trp_loader_expect(place->loader, count_elements(text), sizeof(trp_xml_element) + ELEMENT_EXTRA_BYTES)) {
        return NULL;
    }
    // The host's problem callback may itself load a file.
    trp_loader *outer = current_loader;
    current_loader = place->loader;
    tree built = {place, text, XML_ParserCreate_MM("UTF-8", &memory, NULL), .top.text = "", .open = &built.top};
    const bool parsed = built.parser != NULL && build(&built);
    XML_ParserFree(built.parser);
    current_loader = outer;
    if (!parsed || built.top.first_child == NULL) {
        return NULL;
    }
    built.top.first_child->parent = NULL;
    return built.top.first_child;
}

trp_field trp_xml_attribute(const trp_place *place, const trp_xml_element *element, const char *name) {
    const char **pair = element->attributes;
    while (pair[0] != NULL && strcmp(pair[0], name) != 0) {
        pair += 2;
    }
    return (trp_field){trp_place_key(place, name), pair[0] != NULL ? pair[1] : NULL};
}

#include "formats/common/raw_names.h"

#include "formats/common/text.h"
#include <string.h>

#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_:.-"

// Whether what follows a quote is another attribute, or the end of the tag.
static bool ends_value(const char *after) {
    const char *word = after + strspn(after, TRP_SPACES);
    const char *sign = word + strspn(word, WORD);
    return word[0] == '>' || trp_text_starts_with(word, "/>") ||
           (word > after && sign > word && sign[strspn(sign, TRP_SPACES)] == '=');
}

static bool starts_entity(const char *text) {
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    bool found = false;
    for (size_t i = 0; i < TRP_COUNT_OF(entities); i++) {
        found |= trp_text_starts_with(text, entities[i]);
    }
    const size_t digits = text[1] == '#' ? strspn(text + 2, "x0123456789abcdefABCDEF") : 0;
    return found || (digits > 0 && text[2 + digits] == ';');
}

// The length of the start of a tag, up to the quote that opens its name; or 0.
static size_t opening_length(const char *text) {
    static const char *const openings[] = {"<SubTexture name=\"", "<TextureAtlas imagePath=\""};
    for (size_t i = 0; *text == '<' && i < TRP_COUNT_OF(openings); i++) {
        if (trp_text_starts_with(text, openings[i])) {
            return strlen(openings[i]);
        }
    }
    return 0;
}

// Returns the length of the escaped text, and writes it unless `escaped` is null. A name ends with its line.
static size_t escape(const char *text, char *escaped) {
    size_t length = 0;
    for (bool in_name = false; *text != '\0';) {
        const size_t opening = in_name ? 0 : opening_length(text);
        in_name = opening > 0 || (in_name && *text != '\n' && (*text != '"' || !ends_value(text + 1)));
        const char *entity = !in_name || opening > 0                ? NULL
                             : *text == '<'                         ? "&lt;"
                             : *text == '"'                         ? "&quot;"
                             : *text == '&' && !starts_entity(text) ? "&amp;"
                                                                    : NULL;
        const trp_bytes piece = entity != NULL ? trp_text_bytes(entity) : (trp_bytes){text, TRP_MAX(opening, 1)};
        if (escaped != NULL) {
            memcpy(escaped + length, piece.data, piece.size);
        }
        length += piece.size;
        text += TRP_MAX(opening, 1);
    }
    return length;
}

char *trp_escape_raw_names(trp_loader *loader, char *text) {
    const size_t length = strstr(text, "<TextureAtlas") != NULL ? escape(text, NULL) : 0;
    if (length == 0 || length == strlen(text)) {
        return text;
    }
    char *escaped = trp_loader_allocate(loader, length + 1, 1);
    if (escaped != NULL) {
        escape(text, escaped);
    }
    return escaped;
}

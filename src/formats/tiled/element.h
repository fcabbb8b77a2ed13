// Tiled's XML and JSON forms hold the same things under much the same names. An element is one of those things in
// either form, so that one reader serves both. It points at its parent, which must outlive it.
#ifndef TRP_TILED_ELEMENT_H
#define TRP_TILED_ELEMENT_H

#include "formats/common/json.h"
#include "formats/common/xml.h"

/// With neither `xml` nor `field.json`, the file lacks it, and so all that it would hold.
typedef struct trp_element {
    trp_field field; ///< Its place and, in JSON, its value.
    const trp_xml_element *xml;
    const trp_document *document;
    const char *tag; ///< In a list, what its XML siblings are called; null for any.
} trp_element;

trp_element trp_element_root(const trp_document *document);

static inline bool trp_element_exists(const trp_element *element) {
    return element->xml != NULL || element->field.json != NULL;
}

/// An attribute, or a member.
trp_field trp_element_at(const trp_element *element, const char *key);

/// The same, where the two forms have different names for it.
trp_field trp_element_at_either(const trp_element *element, const char *xml_key, const char *json_key);

/// An XML element's own text; in JSON, the member `key`.
trp_field trp_element_content(const trp_element *element, const char *key);

/// The first XML child, or the JSON member, of that name.
trp_element trp_element_child(const trp_element *element, const char *name);

/// The XML child of that name, whose attributes JSON puts on `element` itself.
trp_element trp_element_part(const trp_element *element, const char *name);

/// Loops over the JSON list `key`, or over the XML children called `tag`, which may be wrapped in one called `key`.
#define TRP_ELEMENT_EACH(item, parent, key, tag)                                                                       \
    for (trp_element item = trp_element_first(parent, key, tag); trp_element_exists(&(item));                          \
         (item) = trp_element_next(item))
trp_element trp_element_first(const trp_element *parent, const char *key, const char *tag);
trp_element trp_element_next(trp_element item);

/// Like the readers of field.h, these report a value of the wrong kind, and give `fallback` for that or for none.
/// A word is one of `words`, a list such as "odd, even", and comes back as its position.
int trp_tiled_word(trp_field field, const char *words, int fallback);
uint32_t trp_tiled_gid(trp_field field);

/// A whole number that must be there; 1 after an error.
int32_t trp_tiled_need_at_least(trp_field field, int32_t least);

/// The position of `word` in such a list, or -1.
int trp_tiled_find_word(const char *word, const char *words);

/// Whether a number is a tile's global id, flips included.
bool trp_tiled_is_gid(double number);

/// Two numbers, each 0 if it is missing.
trp_vec2 trp_tiled_pair(const trp_element *element, const char *x_key, const char *y_key);

#endif

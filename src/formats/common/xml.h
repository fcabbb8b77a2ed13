// XML, through expat, as a tree in the load's memory.
#ifndef TRP_XML_H
#define TRP_XML_H

#include "formats/common/field.h"

typedef struct trp_xml_element {
    const char *name;
    const char **attributes; ///< Name and value by turns, then null.
    const char *text;        ///< Its own character data, joined; "" if it has none.
    size_t line;
    char *text_room; ///< `text` again, for the parser to add to.
    size_t text_length, text_capacity;
    struct trp_xml_element *parent, *first_child, *last_child, *next;
} trp_xml_element;

bool trp_is_xml(const char *text);

/// Blanks the declaration in `text`, and gives the outermost element. Null after an error.
const trp_xml_element *trp_xml_parse(const trp_place *place, char *text);

/// `place` is the element's, and must outlive the field.
trp_field trp_xml_attribute(const trp_place *place, const trp_xml_element *element, const char *name);

#endif

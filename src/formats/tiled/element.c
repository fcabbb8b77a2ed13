#include "formats/tiled/element.h"

#include <math.h>
#include <string.h>

static trp_element of_xml(const trp_document *document, const trp_xml_element *xml, const char *tag) {
    while (xml != NULL && tag != NULL && strcmp(xml->name, tag) != 0) {
        xml = xml->next;
    }
    return (trp_element){{trp_place_line(&document->place, xml != NULL ? xml->line : 0)}, xml, document, tag};
}

trp_element trp_element_root(const trp_document *document) {
    return document->xml != NULL ? of_xml(document, document->xml, NULL)
                                 : (trp_element){trp_json_root(document), .document = document};
}

trp_field trp_element_at_either(const trp_element *element, const char *xml_key, const char *json_key) {
    return element->xml != NULL ? trp_xml_attribute(&element->field.place, element->xml, xml_key)
                                : trp_json_at(&element->field, json_key);
}

trp_field trp_element_at(const trp_element *element, const char *key) {
    return trp_element_at_either(element, key, key);
}

trp_field trp_element_content(const trp_element *element, const char *key) {
    return element->xml != NULL ? (trp_field){element->field.place, element->xml->text}
                                : trp_json_at(&element->field, key);
}

trp_element trp_element_child(const trp_element *element, const char *name) {
    if (element->xml != NULL) {
        return of_xml(element->document, element->xml->first_child, name);
    }
    const trp_field member = trp_json_at(&element->field, name);
    return (trp_element){trp_field_exists(member) ? member : (trp_field){member.place}, .document = element->document};
}

trp_element trp_element_part(const trp_element *element, const char *name) {
    return element->xml != NULL ? trp_element_child(element, name) : *element;
}

static trp_element of_item(const trp_document *document, trp_field item, const trp_place *parent, const char *key) {
    item.place.parent = parent;
    item.place.key = key;
    trp_json_object(item);
    return (trp_element){item, .document = document};
}

trp_element trp_element_first(const trp_element *parent, const char *key, const char *tag) {
    const trp_element list = trp_element_child(parent, key);
    if (parent->xml != NULL) {
        return of_xml(parent->document, (list.xml != NULL ? list.xml : parent->xml)->first_child, tag);
    }
    // Before Tiled 1.2 some lists were objects, whose keys become the names of the items' places.
    if (!cJSON_IsObject(list.field.json)) {
        trp_json_list(list.field);
    }
    return of_item(parent->document, trp_json_first(&list.field), &parent->field.place, key);
}

trp_element trp_element_next(trp_element item) {
    const trp_place *place = &item.field.place;
    return item.xml != NULL ? of_xml(item.document, item.xml->next, item.tag)
                            : of_item(item.document, trp_json_next(item.field), place->parent, place->key);
}

int trp_tiled_find_word(const char *word, const char *words) {
    for (int position = 0; word != NULL && *words != '\0'; position++) {
        const size_t length = strcspn(words, ",");
        if (strncmp(word, words, length) == 0 && word[length] == '\0') {
            return position;
        }
        words += length + strspn(words + length, ", ");
    }
    return -1;
}

int trp_tiled_word(trp_field field, const char *words, int fallback) {
    const char *word = trp_field_text(field);
    const int position = trp_tiled_find_word(word, words);
    if (position < 0 && word != NULL && word[0] != '\0') {
        trp_report(&field.place, TRP_ERROR_UNSUPPORTED, "\"%.60s\" is not supported; it must be one of %s", word,
                   words);
    }
    return position >= 0 ? position : fallback;
}

int32_t trp_tiled_need_at_least(trp_field field, int32_t least) {
    return trp_field_require(field) ? trp_field_at_least(field, least, 1) : 1;
}

bool trp_tiled_is_gid(double number) {
    return number >= 0 && number <= UINT32_MAX && number == floor(number);
}

uint32_t trp_tiled_gid(trp_field field) {
    double number = 0;
    if (trp_field_exists(field) && (!trp_field_to_number(field, &number) || !trp_tiled_is_gid(number))) {
        trp_field_reject(field, "a tile's number, from 0 to 4294967295");
        return 0;
    }
    return (uint32_t)number;
}

trp_vec2 trp_tiled_pair(const trp_element *element, const char *x_key, const char *y_key) {
    const float x = (float)trp_field_number(trp_element_at(element, x_key), 0);
    return (trp_vec2){x, (float)trp_field_number(trp_element_at(element, y_key), 0)};
}

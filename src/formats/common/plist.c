#include "formats/common/plist.h"

#include "formats/common/text.h"
#include <string.h>

bool trp_plist_is(const trp_xml_element *value, const char *kind) {
    return value != NULL && strcmp(value->name, kind) == 0;
}

static const trp_xml_element *key_from(const trp_xml_element *element) {
    while (element != NULL && !trp_plist_is(element, "key")) {
        element = element->next;
    }
    return element;
}

const trp_xml_element *trp_plist_first_key(const trp_xml_element *dict) {
    return trp_plist_is(dict, "dict") ? key_from(dict->first_child) : NULL;
}

const trp_xml_element *trp_plist_next_key(const trp_xml_element *key) {
    return key_from(key->next);
}

const trp_xml_element *trp_plist_at(const trp_xml_element *dict, const char *key) {
    const trp_xml_element *found = trp_plist_first_key(dict);
    while (found != NULL && strcmp(found->text, key) != 0) {
        found = trp_plist_next_key(found);
    }
    return found != NULL && !trp_plist_is(found->next, "key") ? found->next : NULL;
}

trp_field trp_plist_field(const trp_place *place, const trp_xml_element *dict, const char *key) {
    const trp_xml_element *value = trp_plist_at(dict, key);
    const bool is_truth = trp_plist_is(value, "true") || trp_plist_is(value, "false");
    return (trp_field){trp_place_key(place, key), value == NULL ? NULL : is_truth ? value->name : value->text};
}

bool trp_plist_split(trp_field field, trp_field *parts, size_t count) {
    static const char padding[] = "{}" TRP_SPACES;
    size_t commas = 0;
    for (const char *next = field.text; next != NULL && *next != '\0'; next++) {
        commas += *next == ',';
    }
    const bool sound = field.text != NULL && commas == count - 1;
    if (field.text != NULL && !sound) {
        trp_field_reject(field, count == 2 ? "two numbers, as {1,2}" : "four numbers, as {{1,2},{3,4}}");
    }
    const char *next = field.text;
    for (size_t i = 0; i < count; i++) {
        parts[i] = (trp_field){field.place};
        if (sound) {
            next += strspn(next, padding);
            const size_t length = strcspn(next, ",");
            size_t kept = length;
            while (kept > 0 && strchr(padding, next[kept - 1]) != NULL) {
                kept--;
            }
            parts[i].text = trp_loader_copy(field.place.loader, next, kept);
            next += length + 1;
        }
    }
    return sound;
}

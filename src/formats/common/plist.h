// Apple's property lists, in XML. A key's value is the element that follows it.
#ifndef TRP_PLIST_H
#define TRP_PLIST_H

#include "formats/common/xml.h"

/// The first key of a <dict>, and the one after `key`. Null at the end, and for anything but a <dict>.
const trp_xml_element *trp_plist_first_key(const trp_xml_element *dict);
const trp_xml_element *trp_plist_next_key(const trp_xml_element *key);

/// Whether a value, which may be null, is of a kind such as "dict".
bool trp_plist_is(const trp_xml_element *value, const char *kind);

/// Null if `dict` lacks the key, or is null.
const trp_xml_element *trp_plist_at(const trp_xml_element *dict, const char *key);

/// A string, number or truth value. `place` is the dict's, and must outlive the field.
trp_field trp_plist_field(const trp_place *place, const trp_xml_element *dict, const char *key);

/// Splits a string such as "{1, 2}" or "{{1, 2}, {3, 4}}" into a field for each of its 2 or 4 numbers. Returns false,
/// with every part missing, if the field is missing, or is reported for another form.
bool trp_plist_split(trp_field field, trp_field *parts, size_t count);

#endif

// JSON, through cJSON. Comments and trailing commas are read.
// A field points at the place of the one that it was found in, which must outlive it.
#ifndef TRP_JSON_H
#define TRP_JSON_H

#include "formats/common/document.h"
#include "formats/common/field.h"
#include <cjson/cJSON.h>

/// Whether the text starts as a JSON object or a comment does.
bool trp_is_json(const char *text);

/// Blanks the comments in `text`, and gives a tree that the caller deletes. Null after an error.
cJSON *trp_json_parse(const trp_place *place, char *text);

trp_field trp_json_root(const trp_document *document);

/// A member, which is missing if `object` is, or is no object. It takes time in proportion to the object's size.
trp_field trp_json_at(const trp_field *object, const char *key);

bool trp_json_has(const trp_field *object, const char *key);

/// Whether the field is of that kind. A field of another kind is reported; a missing one only by the `need` form.
bool trp_json_object(trp_field field);
bool trp_json_list(trp_field field);
bool trp_json_need_object(trp_field field);

/// Loops over the items of a list, or the members of an object, whose keys become the names of their places.
#define TRP_JSON_EACH(item, parent)                                                                                    \
    for (trp_field item = trp_json_first(parent); (item).json != NULL; (item) = trp_json_next(item))
trp_field trp_json_first(const trp_field *parent);
trp_field trp_json_next(trp_field item);

size_t trp_json_count(trp_field field);

/// Objects that must be there, with all their members: {x, y}, {w, h} and {x, y, w, h}.
trp_point trp_json_point(trp_field field);
trp_vec2 trp_json_vector(trp_field field);
trp_size trp_json_size(trp_field field);
trp_rect trp_json_rect(trp_field field);

#endif

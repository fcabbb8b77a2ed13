#include "formats/tiled/properties.h"

#include "formats/common/attribute.h"
#include "formats/common/paths.h"
#include <string.h>

// The first six are the kinds of attribute, in their order.
static const char type_words[] = "string, int, float, bool, color, object, file, class, list";
enum { TYPE_FILE = TRP_ATTRIBUTE_NODE + 1, TYPE_CLASS, TYPE_LIST };

static void add_properties(trp_tiled_map *map, trp_node *node, const trp_element *element);
static void add_property(trp_tiled_map *map, trp_node *node, const char *name, const trp_element *property);

// JSON gives the members of a class no type.
static int type_of(const char *word, trp_field value) {
    const int named = trp_tiled_find_word(word, type_words);
    if (named > TRP_ATTRIBUTE_TEXT || value.json == NULL) {
        return TRP_MAX(named, TRP_ATTRIBUTE_TEXT);
    }
    if (cJSON_IsObject(value.json) || cJSON_IsArray(value.json)) {
        return cJSON_IsObject(value.json) ? TYPE_CLASS : TYPE_LIST;
    }
    if (cJSON_IsBool(value.json)) {
        return TRP_ATTRIBUTE_FLAG;
    }
    return cJSON_IsNumber(value.json) ? TRP_ATTRIBUTE_NUMBER : TRP_ATTRIBUTE_TEXT;
}

static void add_items(trp_tiled_map *map, trp_node *list, const trp_element *holder) {
    size_t index = 0;
    if (holder->xml != NULL) {
        TRP_ELEMENT_EACH(item, holder, "value", "item") {
            add_property(map, list, trp_loader_format(map->loader, "%zu", index++), &item);
        }
    }
    TRP_JSON_EACH(item, &holder->field) {
        add_property(map, list, trp_loader_format(map->loader, "%zu", index++),
                     &(trp_element){item, .document = holder->document});
    }
}

// `holder` is the XML property, or the JSON value.
static trp_node *add_compound(trp_tiled_map *map, int type, const char *class_name, const trp_element *holder) {
    const trp_node desc = {.type = type == TYPE_CLASS ? "class" : "list", .class_name = class_name};
    trp_node *node = trp_builder_add_node(map->builder, &holder->field.place, &desc);
    if (type == TYPE_LIST) {
        add_items(map, node, holder);
    } else if (holder->xml != NULL) {
        add_properties(map, node, holder);
    } else {
        trp_tiled_add_members(map, node, holder, (trp_field){0});
    }
    return node;
}

static void add_value(trp_tiled_map *map, trp_node *node, const char *name, const char *type_word,
                      const char *class_name, const trp_element *value) {
    const int type = type_of(type_word, value->field);
    if (type >= TYPE_CLASS) {
        const trp_node *compound = add_compound(map, type, class_name, value);
        trp_builder_add_attribute(map->builder, node,
                                  (trp_attribute){name, class_name, TRP_ATTRIBUTE_NODE, .node = compound});
        return;
    }
    trp_attribute attribute =
        trp_attribute_of(name, type == TYPE_FILE ? TRP_ATTRIBUTE_TEXT : (trp_attribute_kind)type, value->field);
    if (type == TYPE_FILE && attribute.text != NULL && attribute.text[0] != '\0') {
        // The host cannot tell which of the map's files a path is relative to.
        const char *url = trp_find_for_host(value->document, attribute.text);
        attribute.text = url != NULL ? url : attribute.text;
    }
    const trp_tiled_reference reference = {trp_builder_add_attribute(map->builder, node, attribute), value->document};
    if (type == TRP_ATTRIBUTE_NODE && reference.attribute != NULL) {
        TRP_APPEND(map->loader, map->references, reference);
    }
}

static void add_property(trp_tiled_map *map, trp_node *node, const char *name, const trp_element *property) {
    trp_element value = *property;
    value.field = trp_element_at(property, "value");
    if (!trp_field_exists(value.field)) {
        value.field = trp_element_content(property, "value");
    }
    const char *type_word = trp_field_text(trp_element_at(property, "type"));
    add_value(map, node, name, type_word, trp_field_text(trp_element_at(property, "propertytype")), &value);
}

void trp_tiled_add_members(trp_tiled_map *map, trp_node *node, const trp_element *values, trp_field types) {
    if (!trp_json_object(values->field)) {
        return;
    }
    // Tiled writes the two objects' keys in the same order.
    const cJSON *type = cJSON_IsObject(types.json) ? types.json->child : NULL;
    TRP_JSON_EACH(member, &values->field) {
        const bool typed = type != NULL && strcmp(type->string, member.place.name) == 0;
        add_value(map, node, member.place.name, typed ? cJSON_GetStringValue(type) : NULL, NULL,
                  &(trp_element){member, .document = values->document});
        type = typed ? type->next : type;
    }
}

static void add_properties(trp_tiled_map *map, trp_node *node, const trp_element *element) {
    const trp_element list = trp_element_child(element, "properties");
    if (cJSON_IsObject(list.field.json)) {
        trp_tiled_add_members(map, node, &list, trp_element_at(element, "propertytypes"));
        return;
    }
    TRP_ELEMENT_EACH(property, element, "properties", "property") {
        add_property(map, node, trp_field_text(trp_element_at(&property, "name")), &property);
    }
}

trp_node *trp_tiled_add_node(trp_tiled_map *map, const trp_element *element, trp_node desc) {
    desc.name = desc.name != NULL ? desc.name : trp_field_text(trp_element_at(element, "name"));
    const char *class_name = trp_field_text(trp_element_at(element, "class"));
    desc.class_name = class_name != NULL ? class_name : desc.class_name;
    trp_node *node = trp_builder_add_node(map->builder, &element->field.place, &desc);
    add_properties(map, node, element);
    return node;
}

void trp_tiled_keep_settings(trp_tiled_map *map, trp_node *node, const trp_element *element,
                             const trp_tiled_setting *settings) {
    for (; settings->name != NULL; settings++) {
        trp_keep_field(map->builder, node, settings->name, settings->kind, trp_element_at(element, settings->name + 1));
    }
}

void trp_tiled_resolve_references(trp_tiled_map *map) {
    for (size_t i = 0; i < map->references.count; i++) {
        const trp_tiled_reference *reference = &map->references.items[i];
        trp_attribute *attribute = reference->attribute;
        // Another file's numbers are not those of the map's objects, and 0 stands for none.
        if (reference->document == map->document && attribute->number != 0) {
            attribute->node = trp_world_find(map->builder->world, trp_tiled_object_id(map, attribute->text));
            if (attribute->node == NULL) {
                trp_warn(&map->document->place, "the property \"%.200s\" refers to object %s, which is not in the map",
                         attribute->name, attribute->text);
            }
        }
        attribute->number = 0;
    }
}

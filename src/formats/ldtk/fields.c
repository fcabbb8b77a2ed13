#include "formats/ldtk/fields.h"

#include "formats/common/attribute.h"
#include "formats/common/paths.h"
#include "formats/common/text.h"
#include <string.h>

#define ARRAY_OF "Array<"

typedef struct reading {
    trp_ldtk_project *project;
    const char *type; ///< The field's, from after any ARRAY_OF. An array's still has its closing bracket.
    float cell_side;
} reading;

static void add_value(const reading *field, trp_node *node, const char *name, const trp_field *value);

static bool is_type(const reading *field, const char *type) {
    return trp_text_starts_with(field->type, type) && strchr(">", field->type[strlen(type)]) != NULL;
}

// A value with parts is a node of its own, which only the attribute leads to.
static trp_node *add_compound(const reading *field, trp_node *node, const char *name, const trp_field *value,
                              trp_node desc) {
    trp_builder *builder = field->project->builder;
    trp_node *compound = trp_builder_add_node(builder, &value->place, &desc);
    trp_builder_add_attribute(builder, node, (trp_attribute){name, desc.type, TRP_ATTRIBUTE_NODE, .node = compound});
    return compound;
}

static void add_list(const reading *field, trp_node *node, const char *name, const trp_field *items) {
    trp_node *list = add_compound(field, node, name, items, (trp_node){"list"});
    trp_keep_number(field->project->builder, list, "@count", (double)trp_json_count(*items));
    TRP_JSON_EACH(item, items) {
        add_value(field, list, trp_loader_format(field->project->loader, "%zu", item.place.index), &item);
    }
}

static void add_point(const reading *field, trp_node *node, const char *name, const trp_field *value) {
    const trp_vec2 cell = trp_ldtk_position(value, "cx", "cy");
    const trp_vec2 middle = {(cell.x + 0.5F) * field->cell_side, (cell.y + 0.5F) * field->cell_side};
    trp_node *point = add_compound(field, node, name, value, (trp_node){"point", .position = middle});
    trp_keep_number(field->project->builder, point, "@column", cell.x);
    trp_keep_number(field->project->builder, point, "@row", cell.y);
}

// Before LDtk 1.0 the rectangle is a list.
static void add_region(const reading *field, trp_node *node, const char *name, const trp_field *value) {
    trp_node desc = {"region", .position = trp_ldtk_position(value, "x", "y")};
    desc.size = trp_ldtk_position(value, "w", "h");
    double old[4];
    if (trp_json_has(value, "srcRect") && trp_ldtk_numbers(trp_json_at(value, "srcRect"), 4, old)) {
        desc.position = (trp_vec2){(float)old[0], (float)old[1]};
        desc.size = (trp_vec2){(float)old[2], (float)old[3]};
    }
    const trp_ldtk_source *source = trp_ldtk_defined(&field->project->sources, trp_json_at(value, "tilesetUid"));
    desc.base = source != NULL ? source->tileset->node : NULL;
    add_compound(field, node, name, value, desc);
}

static void add_path(const reading *field, trp_node *node, const char *name, const trp_field *value) {
    const char *path = trp_field_text(*value);
    const char *url = path != NULL && path[0] != '\0' ? trp_find_for_host(field->project->document, path) : NULL;
    trp_builder_add_attribute(field->project->builder, node, (trp_attribute){name, url != NULL ? url : path});
}

// Strings and enums are text, and a type of a later LDtk is whatever its value is.
static trp_attribute_kind kind_of(const reading *field, const cJSON *value) {
    if (is_type(field, "Int")) {
        return TRP_ATTRIBUTE_INTEGER;
    }
    if (is_type(field, "Color")) {
        return TRP_ATTRIBUTE_COLOR;
    }
    if (is_type(field, "Bool") || cJSON_IsBool(value)) {
        return TRP_ATTRIBUTE_FLAG;
    }
    return is_type(field, "Float") || cJSON_IsNumber(value) ? TRP_ATTRIBUTE_NUMBER : TRP_ATTRIBUTE_TEXT;
}

static void add_value(const reading *field, trp_node *node, const char *name, const trp_field *value) {
    if (!trp_field_exists(*value)) {
        return;
    }
    if (cJSON_IsArray(value->json)) {
        add_list(field, node, name, value);
    } else if (is_type(field, "FilePath")) {
        add_path(field, node, name, value);
    } else if (!cJSON_IsObject(value->json)) {
        trp_keep_field(field->project->builder, node, name, kind_of(field, value->json), *value);
    } else if (is_type(field, "Point")) {
        add_point(field, node, name, value);
    } else if (is_type(field, "Tile")) {
        add_region(field, node, name, value);
    } else if (is_type(field, "EntityRef")) {
        trp_ldtk_refer(field->project, node, name, trp_field_text(trp_json_at(value, "entityIid")));
    } else {
        trp_warn(&value->place, "is of the unknown type \"%.60s\", and is left out", field->type);
    }
}

void trp_ldtk_read_fields(trp_ldtk_project *project, const trp_field *owner, trp_node *node, float cell_side) {
    const trp_field fields = trp_json_at(owner, "fieldInstances");
    TRP_JSON_EACH(field, &fields) {
        const char *type = trp_ldtk_name(&field, "__type");
        const trp_field value = trp_json_at(&field, "__value");
        field.place.name = trp_ldtk_name(&field, "__identifier");
        type += trp_text_starts_with(type, ARRAY_OF) ? strlen(ARRAY_OF) : 0;
        add_value(&(reading){project, type, cell_side}, node, field.place.name, &value);
    }
}

static trp_vec2 scaled(trp_vec2 vector, float scale) {
    return (trp_vec2){vector.x * scale, vector.y * scale};
}

void trp_ldtk_read_entity(trp_ldtk_project *project, const trp_field *entity, const trp_ldtk_layer *layer) {
    trp_node desc = {"entity", .class_name = trp_ldtk_name(entity, "__identifier"), .parent = layer->node};
    desc.position = scaled(trp_ldtk_pair(trp_json_at(entity, "px")), layer->scale);
    desc.size = scaled(trp_ldtk_position(entity, "width", "height"), layer->scale);
    trp_node *node = trp_ldtk_add_instance(project, entity, desc);
    trp_ldtk_read_fields(project, entity, node, (float)layer->side * layer->scale);
    double pivot[2];
    if (trp_json_has(entity, "__pivot") && trp_ldtk_numbers(trp_json_at(entity, "__pivot"), 2, pivot)) {
        trp_keep_number(project->builder, node, "@pivotx", pivot[0]);
        trp_keep_number(project->builder, node, "@pivoty", pivot[1]);
    }
    trp_keep_field(project->builder, node, "@color", TRP_ATTRIBUTE_COLOR, trp_json_at(entity, "__smartColor"));
    const trp_field tags = trp_json_at(entity, "__tags");
    const trp_field tile = trp_json_at(entity, "__tile");
    add_value(&(reading){project, "String"}, node, "@tags", &tags);
    add_value(&(reading){project, "Tile"}, node, "@tile", &tile);
}

#include "formats/tiled/shapes.h"

#include "formats/common/text.h"
#include "formats/tiled/properties.h"
#include <math.h>
#include <string.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

static const trp_node blank_node = {.name = "", .class_name = ""};
const trp_tiled_object trp_tiled_blank_object = {.opacity = 1, .visible = true};

static const trp_tiled_setting text_settings[] = {
    {"@fontfamily", TRP_ATTRIBUTE_TEXT}, {"@pixelsize", TRP_ATTRIBUTE_INTEGER}, {"@color", TRP_ATTRIBUTE_COLOR},
    {"@wrap", TRP_ATTRIBUTE_FLAG},       {"@bold", TRP_ATTRIBUTE_FLAG},         {"@italic", TRP_ATTRIBUTE_FLAG},
    {"@underline", TRP_ATTRIBUTE_FLAG},  {"@strikeout", TRP_ATTRIBUTE_FLAG},    {"@kerning", TRP_ATTRIBUTE_FLAG},
    {"@halign", TRP_ATTRIBUTE_TEXT},     {"@valign", TRP_ATTRIBUTE_TEXT},       {NULL},
};

static void add_text(trp_tiled_map *map, trp_node *node, const char *name, const char *text) {
    trp_builder_add_attribute(map->builder, node, (trp_attribute){name, text});
}

// Cuts the text at the first of `separators`, and moves on past those that follow.
static trp_field next_number(trp_field points, char **rest, const char *separators) {
    points.text = *rest;
    char *end = *rest + strcspn(*rest, separators);
    *rest = end + strspn(end, separators);
    *end = '\0';
    return points;
}

static void read_points(trp_tiled_map *map, const trp_tile_grid *grid, const trp_element *element, const char *shape,
                        trp_node *node) {
    TRP_ARRAY(trp_vec2) points = {0};
    const trp_element holder = trp_element_child(element, shape);
    const trp_field text = trp_element_at(&holder, "points");
    char *rest = text.text != NULL ? trp_loader_copy(map->loader, text.text, strlen(text.text)) : NULL;
    for (rest = rest != NULL ? trp_text_trim(rest) : NULL; rest != NULL && *rest != '\0';) {
        trp_vec2 point = {(float)trp_field_number(next_number(text, &rest, ","), 0)};
        rest += strspn(rest, TRP_SPACES);
        point.y = (float)trp_field_number(next_number(text, &rest, TRP_SPACES), 0);
        TRP_APPEND(map->loader, points, point);
    }
    TRP_JSON_EACH(item, &holder.field) {
        const trp_vec2 point = trp_json_vector(item);
        TRP_APPEND(map->loader, points, point);
    }
    trp_vec2 *kept = trp_builder_allocate(map->builder, points.count, sizeof *kept);
    node->points = points.count > 0 ? kept : NULL;
    node->point_count = kept != NULL ? points.count : 0;
    for (size_t i = 0; i < node->point_count; i++) {
        kept[i] = trp_tiled_grid_step(grid, points.items[i]);
    }
}

// The shape that the element names, if any.
static const char *read_shape(trp_tiled_map *map, const trp_tile_grid *grid, const trp_element *element,
                              trp_node *node) {
    static const char *const shapes[] = {"polygon", "polyline", "text", "ellipse", "capsule", "point"};
    enum { TEXT = 2 };
    for (size_t i = 0; i < TRP_COUNT_OF(shapes); i++) {
        const trp_element shape = trp_element_child(element, shapes[i]);
        if (!trp_element_exists(&shape) || cJSON_IsFalse(shape.field.json)) {
            continue;
        }
        if (i < TEXT) {
            read_points(map, grid, element, shapes[i], node);
        } else if (i == TEXT) {
            add_text(map, node, "@text", trp_field_text(trp_element_content(&shape, "text")));
            trp_tiled_keep_settings(map, node, &shape, text_settings);
        }
        return shapes[i];
    }
    return NULL;
}

static void read_geometry(const trp_tile_grid *grid, const trp_element *element, const trp_tiled_object *made,
                          const trp_node *from) {
    trp_node *node = made->node;
    const double x = trp_field_number(trp_element_at(element, "x"), 0);
    node->position = trp_tiled_grid_point(grid, x, trp_field_number(trp_element_at(element, "y"), 0));
    node->size.x = (float)trp_field_number(trp_element_at(element, "width"), from->size.x);
    node->size.y = (float)trp_field_number(trp_element_at(element, "height"), from->size.y);
    if (made->tile != NULL) {
        node->size.x = node->size.x != 0 ? node->size.x : (float)made->tile->rect.width;
        node->size.y = node->size.y != 0 ? node->size.y : (float)made->tile->rect.height;
    }
    const trp_field degrees = trp_element_at(element, "rotation");
    node->rotation = trp_field_exists(degrees) ? (float)(fmod(trp_field_number(degrees, 0), 360) * RADIANS_PER_DEGREE)
                                               : from->rotation;
    node->points = from->points;
    node->point_count = from->point_count;
}

trp_tiled_object trp_tiled_read_object(trp_tiled_map *map, const trp_tile_grid *grid, const trp_element *element,
                                       trp_node desc, trp_tiled_object made) {
    const bool templated = made.node != NULL;
    const trp_node *from = templated ? made.node : &blank_node;
    desc.class_name = trp_field_text(trp_element_at(element, "type"));
    desc.base = templated || made.tile == NULL ? made.node : made.tile->node;
    made.node = trp_tiled_add_node(map, element, desc);
    if (made.node == NULL) {
        return trp_tiled_blank_object;
    }
    trp_node *node = made.node;
    node->name = node->name[0] != '\0' ? node->name : from->name;
    node->class_name = node->class_name[0] != '\0' || desc.base == NULL ? node->class_name : desc.base->class_name;
    read_geometry(grid, element, &made, from);
    made.visible = trp_field_flag(trp_element_at(element, "visible"), made.visible);
    made.opacity = (float)trp_field_number(trp_element_at(element, "opacity"), made.opacity);
    if (!made.visible || templated) {
        trp_builder_add_attribute(
            map->builder, node,
            (trp_attribute){"@visible", made.visible ? "true" : "false", TRP_ATTRIBUTE_FLAG, .number = made.visible});
    }
    const char *shape = made.gid != 0 ? "tile" : read_shape(map, grid, element, node);
    if (shape != NULL || !templated) {
        add_text(map, node, "@shape", shape != NULL ? shape : "rectangle");
    }
    return made;
}

void trp_tiled_read_shapes(trp_tiled_map *map, const trp_element *group, const trp_node *tile) {
    static const trp_tile_grid flat = {0};
    TRP_ELEMENT_EACH(item, group, "objects", "object") {
        const trp_field path = trp_element_at(&item, "template");
        if (trp_field_exists(path)) {
            trp_warn(&path.place, "templates are not supported in a tile's collision shapes; this one is not read");
        }
        trp_tiled_read_object(map, &flat, &item, (trp_node){.type = "object", .parent = tile}, trp_tiled_blank_object);
    }
}

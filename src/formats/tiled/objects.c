#include "formats/tiled/objects.h"

#include "formats/common/open.h"
#include "formats/common/text.h"
#include "formats/tiled/gids.h"
#include "formats/tiled/images.h"
#include "formats/tiled/properties.h"
#include "formats/tiled/tilesets.h"
#include <math.h>
#include <string.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

// What an object says, or takes from its template.
typedef struct object {
    trp_node *node;
    trp_tile *tile;
    uint32_t gid;
    float opacity;
    bool visible;
} object;

typedef struct template_key {
    const trp_document *document;
    const trp_tile *tile; ///< One that an instance shows in place of the template's own, or null.
} template_key;

static const trp_node blank_node = {.name = "", .class_name = ""};
static const object blank_object = {.opacity = 1, .visible = true};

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

static void read_points(trp_tiled_map *map, const trp_tiled_grid *grid, const trp_element *element, const char *shape,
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
        kept[i] = trp_grid_step(grid, points.items[i]);
    }
}

// The shape that the element names, if any.
static const char *read_shape(trp_tiled_map *map, const trp_tiled_grid *grid, const trp_element *element,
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

static void read_geometry(const trp_tiled_grid *grid, const trp_element *element, const object *made,
                          const trp_node *from) {
    trp_node *node = made->node;
    const double x = trp_field_number(trp_element_at(element, "x"), 0);
    node->position = trp_grid_point(grid, x, trp_field_number(trp_element_at(element, "y"), 0));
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

static void read_gid(trp_tiled_map *map, const trp_element *element, const trp_gid_ranges *ranges, object *made) {
    const trp_field field = trp_element_at(element, "gid");
    const uint32_t gid = trp_tiled_gid(field);
    if ((gid & TRP_GID_NUMBER) == 0) {
        return;
    }
    made->gid = gid;
    made->tile = trp_tiled_find_tile(map, ranges, gid);
    if (made->tile == NULL && !trp_builder_failed(map->builder)) {
        trp_warn(&field.place, "no tileset has a picture for gid %u; the object is not drawn", gid & TRP_GID_NUMBER);
    }
}

// `made` comes with its tile, and with the rest as its template has it.
static object read_object(trp_tiled_map *map, const trp_tiled_grid *grid, const trp_element *element, trp_node desc,
                          object made) {
    const bool templated = made.node != NULL;
    const trp_node *from = templated ? made.node : &blank_node;
    desc.class_name = trp_field_text(trp_element_at(element, "type"));
    desc.base = templated || made.tile == NULL ? made.node : made.tile->node;
    made.node = trp_tiled_add_node(map, element, desc);
    if (made.node == NULL) {
        return blank_object;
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

// An object inherits from its template, and that from the tile. So an instance that shows another tile than its
// template does needs the template over again, as `instance` has it, which costs as much as another file.
static object read_template(trp_tiled_map *map, const trp_document *document, const object *instance) {
    const template_key key = {document, instance != NULL ? instance->tile : NULL};
    object *known = trp_recall(&map->known_templates, (trp_bytes){&key, sizeof key});
    if (known != NULL) {
        return *known;
    }
    if (instance != NULL && (trp_builder_failed(map->builder) || !trp_document_count(document))) {
        return *instance;
    }
    const trp_element root = trp_element_root(document);
    const trp_element element = trp_element_child(&root, "object");
    const trp_element tileset = trp_element_child(&root, "tileset");
    object made = instance != NULL ? *instance : blank_object;
    if (!trp_element_exists(&element)) {
        trp_complain(&document->place, "is not a template: it holds no object");
    } else if (instance == NULL && trp_element_exists(&tileset)) {
        trp_gid_ranges ranges = {0};
        trp_tiled_read_tileset(map, &tileset, &ranges);
        read_gid(map, &element, &ranges, &made);
    }
    made = read_object(map, &map->grid, &element, (trp_node){.type = "template"}, made);
    known = trp_remember(map->loader, &map->known_templates, (trp_bytes){&key, sizeof key}, sizeof *known);
    if (known != NULL) {
        *known = made;
    }
    return made;
}

// The object's tile, and all else as its template has it.
static object read_origin(trp_tiled_map *map, const trp_element *element) {
    object own = blank_object;
    read_gid(map, element, &map->ranges, &own);
    const char *path = trp_field_text(trp_element_at(element, "template"));
    const trp_document *document =
        path != NULL ? trp_document_open_part(element->document, &element->field.place, "template", path) : NULL;
    if (document == NULL) {
        return own;
    }
    object made = read_template(map, document, NULL);
    if (own.tile != NULL && own.tile != made.tile) {
        made = read_template(map, document, &own);
    }
    if (own.gid != 0) {
        made.gid = own.gid;
        made.tile = own.tile;
    }
    return made;
}

// Maps that were merged by hand repeat ids, and Tiled opens them.
static const char *read_id(trp_tiled_map *map, const trp_element *element) {
    const trp_field field = trp_element_at(element, "id");
    const int32_t number = trp_field_whole(field, 0);
    const char *id = number != 0 ? trp_loader_format(map->loader, "%d", number) : NULL;
    if (trp_world_find(map->builder->world, id) != NULL) {
        trp_warn(&field.place, "an earlier object has the id %d too; this one is left without", number);
        return NULL;
    }
    return id;
}

void trp_tiled_read_objects(trp_tiled_map *map, const trp_element *element, trp_tiled_layer *layer) {
    layer->desc.y_sorted = trp_tiled_word(trp_element_at(element, "draworder"), "topdown, index", 0) == 0;
    TRP_ELEMENT_EACH(item, element, "objects", "object") {
        const trp_node desc = {.type = "object", .id = read_id(map, &item), .parent = layer->node};
        const object made = read_object(map, &map->grid, &item, desc, read_origin(map, &item));
        if (made.tile != NULL) {
            const trp_tiled_sprite sprite = {made.node, trp_tiled_use_tile(map, made.tile, made.gid), made.opacity,
                                             made.visible};
            TRP_APPEND(map->loader, layer->sprites, sprite);
        }
    }
    // A layer of shapes alone has nothing to sort.
    layer->desc.y_sorted &= layer->sprites.count > 0;
}

void trp_tiled_read_shapes(trp_tiled_map *map, const trp_element *group, const trp_node *tile) {
    static const trp_tiled_grid flat = {TRP_ORTHOGONAL};
    TRP_ELEMENT_EACH(item, group, "objects", "object") {
        const trp_field path = trp_element_at(&item, "template");
        if (trp_field_exists(path)) {
            trp_warn(&path.place, "templates are not supported in a tile's collision shapes; this one is not read");
        }
        read_object(map, &flat, &item, (trp_node){.type = "object", .parent = tile}, blank_object);
    }
}

#include "formats/tiled/layers.h"

#include "formats/common/color.h"
#include "formats/tiled/cells.h"
#include "formats/tiled/gids.h"
#include "formats/tiled/images.h"
#include "formats/tiled/objects.h"
#include "formats/tiled/properties.h"
#include <math.h>

typedef enum layer_kind { KIND_TILES, KIND_OBJECTS, KIND_IMAGE, KIND_GROUP, KIND_UNKNOWN } layer_kind;

// Groups multiply their factors, which this keeps within a float's range however deep they nest.
#define MOST_PARALLAX 1e6

static const char *const kind_names[] = {"tilelayer", "objectgroup", "imagelayer", "group"};

// XML has other children among its layers, so only JSON can tell a layer of an unknown kind.
static layer_kind kind_of(const trp_element *element) {
    const trp_field type = trp_element_at(element, "type");
    const int kind = element->xml != NULL
                         ? trp_tiled_find_word(element->xml->name, "layer, objectgroup, imagelayer, group")
                         : trp_tiled_find_word(type.text, "tilelayer, objectgroup, imagelayer, group");
    if (kind < 0 && element->xml == NULL && trp_field_require(type)) {
        trp_warn(&type.place, "layers of type \"%.60s\" are not supported; this one is left out",
                 type.text != NULL ? type.text : "");
    }
    return kind >= 0 ? (layer_kind)kind : KIND_UNKNOWN;
}

static float read_parallax(const trp_element *element, const char *key, float outer) {
    return (float)fmax(fmin(outer * trp_field_number(trp_element_at(element, key), 1), MOST_PARALLAX), -MOST_PARALLAX);
}

static void read_blend(const trp_element *element, layer_kind kind, trp_tiled_layer *layer) {
    const char *word = trp_field_text(trp_element_at(element, "mode"));
    if (word == NULL ||
        (trp_find_blend(word, &layer->blend) && (kind != KIND_GROUP || layer->blend == TRP_BLEND_NORMAL))) {
        return;
    }
    layer->unsupported_blend = trp_loader_format(element->field.place.loader, "the blend mode \"%.60s\"%s", word,
                                                 kind == KIND_GROUP ? " of its group" : "");
}

static trp_tiled_layer read_effects(const trp_element *element, layer_kind kind, const trp_tiled_layer *group) {
    trp_tiled_layer layer = {.desc = group->desc, .unsupported_blend = group->unsupported_blend};
    read_blend(element, kind, &layer);
    // Before Tiled 0.15 an image layer had a position in place of an offset.
    const bool positioned = kind == KIND_IMAGE && !trp_field_exists(trp_element_at(element, "offsetx"));
    trp_vec2 offset = trp_tiled_pair(element, "offsetx", "offsety");
    if (positioned && offset.y == 0) {
        offset = trp_tiled_pair(element, "x", "y");
    }
    layer.desc.offset.x += offset.x;
    layer.desc.offset.y += offset.y;
    layer.desc.parallax.x = read_parallax(element, "parallaxx", group->desc.parallax.x);
    layer.desc.parallax.y = read_parallax(element, "parallaxy", group->desc.parallax.y);
    layer.desc.visible &= trp_field_flag(trp_element_at(element, "visible"), true);
    const trp_rgba tint = trp_field_color(trp_element_at(element, "tintcolor"), (trp_rgba){255, 255, 255, 255});
    const double opacity = fmax(fmin(trp_field_number(trp_element_at(element, "opacity"), 1), 1), 0);
    layer.desc.opacity *= (float)(opacity * tint.a / UINT8_MAX);
    layer.tint = trp_tinted(tint, group->tint);
    return layer;
}

static void read_picture(trp_tiled_map *map, const trp_element *element, trp_tiled_layer *layer) {
    trp_held *broken = NULL;
    trp_tiled_image *image = trp_tiled_read_image(map, element, &broken);
    // People trace over a picture, hide it, and ship the map without it.
    if (broken != NULL && layer->desc.visible) {
        trp_loader_deliver(map->loader, broken, true);
    }
    trp_tiled_tile *picture = image != NULL ? trp_loader_allocate(map->loader, 1, sizeof *picture) : NULL;
    if (picture == NULL) {
        return;
    }
    *picture = (trp_tiled_tile){.image = image, .rect = {0, 0, image->size.width, image->size.height}};
    trp_tiled_use_tile(map, picture, 0);
    layer->picture = picture;
    layer->repeats_x = trp_field_flag(trp_element_at(element, "repeatx"), false);
    layer->repeats_y = trp_field_flag(trp_element_at(element, "repeaty"), false);
}

static const trp_tiled_tile *first_tile(trp_tiled_map *map, const trp_tiled_layer *layer) {
    if (layer->cells != NULL && layer->cells->filled > 0) {
        return trp_tiled_find_tile(map, &map->ranges, layer->cells->palette.items[1]);
    }
    return layer->sprites.count > 0 ? map->stock->frames.items[layer->sprites.items[0].stamp & TRP_TILE_NUMBER]
                                    : layer->picture;
}

static void refuse(trp_tiled_map *map, const trp_element *element, trp_tiled_layer *layer) {
    const trp_tiled_tile *first = trp_builder_failed(map->builder) ? NULL : first_tile(map, layer);
    trp_tiled_tile *refusal = first != NULL ? trp_loader_allocate(map->loader, 1, sizeof *refusal) : NULL;
    if (refusal == NULL) {
        return;
    }
    trp_place place = element->field.place;
    place.name = layer->node->name[0] != '\0' ? layer->node->name : NULL;
    if (!layer->desc.visible) {
        trp_warn(&place, "%s is not supported, so this hidden layer cannot be shown", layer->unsupported_blend);
        return;
    }
    *refusal = (trp_tiled_tile){.image = first->image, .rect = first->rect};
    refusal->fault =
        trp_report_fault(&place, "%s is not supported, so the layer cannot be drawn", layer->unsupported_blend);
    trp_tiled_frame_of(map, refusal);
    layer->refusal = refusal;
}

static void read_group(trp_tiled_map *map, const trp_element *parent, const trp_tiled_layer *group) {
    TRP_ELEMENT_EACH(element, parent, "layers", NULL) {
        const layer_kind kind = kind_of(&element);
        if (kind == KIND_UNKNOWN) {
            continue;
        }
        trp_tiled_layer layer = read_effects(&element, kind, group);
        layer.node = trp_tiled_add_node(
            map, &element, (trp_node){.type = kind_names[kind], .parent = group->node, .position = layer.desc.offset});
        if (kind == KIND_GROUP) {
            read_group(map, &element, &layer);
            continue;
        }
        (kind == KIND_TILES     ? trp_tiled_read_cells
         : kind == KIND_OBJECTS ? trp_tiled_read_objects
                                : read_picture)(map, &element, &layer);
        if (layer.unsupported_blend != NULL) {
            refuse(map, &element, &layer);
        }
        TRP_APPEND(map->loader, map->layers, layer);
    }
}

void trp_tiled_read_layers(trp_tiled_map *map, const trp_element *root) {
    read_group(map, root, &(trp_tiled_layer){map->node, trp_layer_desc_default(), {255, 255, 255}});
}

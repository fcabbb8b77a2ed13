#include "formats/ldtk/layers.h"

#include "formats/common/attribute.h"
#include "formats/ldtk/fields.h"
#include "formats/ldtk/int_grid.h"
#include "formats/ldtk/looks.h"
#include "formats/ldtk/tiles.h"
#include <math.h>
#include <string.h>

#define LEAST_SCALE 0.01F

/// What a layer's instances do not repeat. All zero is a plain layer.
typedef struct defined_layer {
    trp_node *node;
    trp_vec2 pivot;
    trp_vec2 lag; ///< The part of the camera's motion that the layer follows.
    bool scales;
} defined_layer;

// Before LDtk 0.8 a value is its place in the list.
static void add_value(trp_ldtk_project *project, const trp_field *item, trp_node *layer) {
    const int32_t value = trp_field_whole(trp_json_at(item, "value"), (int32_t)item->place.index + 1);
    const trp_node desc = {"value", trp_loader_format(project->loader, "value:%.200s:%d", layer->name, value),
                           trp_ldtk_name(item, "identifier"), .parent = layer};
    trp_node *node = trp_builder_add_node(project->builder, &item->place, &desc);
    trp_keep_number(project->builder, node, "@value", value);
    trp_keep_field(project->builder, node, "@color", TRP_ATTRIBUTE_COLOR, trp_json_at(item, "color"));
}

void trp_ldtk_define_layer(trp_ldtk_project *project, const trp_field *definition) {
    defined_layer *made = trp_ldtk_define(&project->definitions, definition, sizeof *made);
    if (made == NULL) {
        return;
    }
    made->pivot.x = trp_ldtk_fraction(trp_json_at(definition, "tilePivotX"), 0, 0);
    made->pivot.y = trp_ldtk_fraction(trp_json_at(definition, "tilePivotY"), 0, 0);
    made->lag.x = trp_ldtk_fraction(trp_json_at(definition, "parallaxFactorX"), -1, 0);
    made->lag.y = trp_ldtk_fraction(trp_json_at(definition, "parallaxFactorY"), -1, 0);
    made->scales = trp_field_flag(trp_json_at(definition, "parallaxScaling"), true);
    const trp_node desc = {"definition", .name = trp_ldtk_name(definition, "identifier"), .parent = project->node};
    made->node = trp_builder_add_node(project->builder, &definition->place, &desc);
    if (made->node == NULL) {
        return;
    }
    trp_builder_set_apart(made->node);
    const trp_field values = trp_json_at(definition, "intGridValues");
    TRP_JSON_EACH(item, &values) {
        add_value(project, &item, made->node);
    }
    trp_builder_share_children(made->node);
}

// With the middle of the level in the middle of the view, a layer lies where it was drawn, or is scaled about that.
static void read_effects(const trp_field *instance, const defined_layer *defined, trp_vec2 level,
                         trp_ldtk_layer *layer) {
    const trp_vec2 lag = defined->lag;
    const trp_vec2 offset = trp_ldtk_position(instance, "__pxTotalOffsetX", "__pxTotalOffsetY");
    const trp_vec2 origin = defined->scales ? (trp_vec2){0} : (trp_vec2){level.x / 2, level.y / 2};
    layer->scale = defined->scales ? fmaxf(1 - lag.x, LEAST_SCALE) : 1;
    layer->desc = trp_layer_desc_default();
    layer->desc.visible = trp_field_flag(trp_json_at(instance, "visible"), true);
    layer->desc.opacity = trp_ldtk_fraction(trp_json_at(instance, "__opacity"), 0, 1);
    layer->desc.parallax = (trp_vec2){1 - lag.x, 1 - lag.y};
    layer->desc.offset =
        (trp_vec2){offset.x * layer->scale - origin.x * lag.x, offset.y * layer->scale - origin.y * lag.y};
}

static void read_grid(const trp_field *instance, trp_ldtk_layer *layer) {
    layer->side = trp_ldtk_need_length(trp_json_at(instance, "__gridSize"), 1);
    layer->cells.width = trp_ldtk_need_length(trp_json_at(instance, "__cWid"), 0);
    layer->cells.height = trp_ldtk_need_length(trp_json_at(instance, "__cHei"), 0);
    if ((int64_t)TRP_MAX(layer->cells.width, layer->cells.height) * layer->side > TRP_LDTK_REACH) {
        trp_report(&instance->place, TRP_ERROR_LIMIT, "reaches more than %d pixels from its origin", TRP_LDTK_REACH);
    }
}

static void add_node(trp_ldtk_project *project, const trp_field *instance, trp_node desc, trp_ldtk_layer *layer) {
    trp_builder *builder = project->builder;
    layer->node = trp_ldtk_add_instance(project, instance, desc);
    trp_keep_field(builder, layer->node, "@type", TRP_ATTRIBUTE_TEXT, trp_json_at(instance, "__type"));
    trp_keep_number(builder, layer->node, "@gridsize", layer->side);
    trp_keep_number(builder, layer->node, "@columns", layer->cells.width);
    trp_keep_number(builder, layer->node, "@rows", layer->cells.height);
    trp_keep_number(builder, layer->node, "@scale", layer->scale);
    layer->tile_layer = trp_ldtk_tile_layer(layer);
    trp_builder_set_tile_layer(layer->node, &layer->tile_layer);
}

void trp_ldtk_read_layer(trp_ldtk_project *project, const trp_field *instance, const trp_node *level,
                         trp_ldtk_layer *layer) {
    static const defined_layer plain = {0};
    const defined_layer *defined = trp_ldtk_defined(&project->definitions, trp_json_at(instance, "layerDefUid"));
    defined = defined != NULL ? defined : &plain;
    read_grid(instance, layer);
    read_effects(instance, defined, level->size, layer);
    layer->pivot = strcmp(trp_ldtk_name(instance, "__type"), "Tiles") == 0 ? defined->pivot : (trp_vec2){0};
    const trp_node desc = {"layer", .name = instance->place.name, .parent = level, .base = defined->node,
                           .position = layer->desc.offset};
    add_node(project, instance, desc, layer);
    layer->values = trp_ldtk_read_int_grid(project, instance, layer->cells);
    trp_ldtk_read_tiles(project, instance, layer);
    const trp_field entities = trp_json_at(instance, "entityInstances");
    TRP_JSON_EACH(entity, &entities) {
        trp_ldtk_read_entity(project, &entity, layer);
    }
}

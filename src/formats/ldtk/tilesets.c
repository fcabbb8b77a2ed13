#include "formats/ldtk/tilesets.h"

#include "base/compare.h"
#include "base/rect.h"
#include "formats/common/attribute.h"
#include <stdlib.h>

// Leaves numbers for the tiles that are off the grid or translucent.
enum { MOST_TILES = 1 << 24 };

typedef TRP_ARRAY(trp_ldtk_tile_node) tile_nodes;

// A partial tile counts.
static trp_size cells_in(const trp_ldtk_tileset *tileset, trp_size image) {
    const int32_t step = tileset->side + tileset->spacing;
    return (trp_size){(TRP_MAX(image.width - 2 * tileset->padding, 0) + step - 1) / step,
                      (TRP_MAX(image.height - 2 * tileset->padding, 0) + step - 1) / step};
}

static void read_layout(trp_ldtk_project *project, const trp_field *definition, trp_ldtk_source *source) {
    trp_ldtk_tileset *tileset = source->tileset;
    tileset->side = trp_ldtk_need_length(trp_json_at(definition, "tileGridSize"), 1);
    tileset->padding = trp_ldtk_length(trp_json_at(definition, "padding"), 0);
    tileset->spacing = trp_ldtk_length(trp_json_at(definition, "spacing"), 0);
    const trp_size saved = trp_field_size(trp_json_at(definition, "pxWid"), trp_json_at(definition, "pxHei"));
    const trp_field path = trp_json_at(definition, "relPath");
    source->size = saved;
    source->has_path = trp_field_exists(path) && !trp_json_has(definition, "embedAtlas");
    if (source->has_path) {
        source->image = trp_ldtk_find_image(project, path, &source->size);
    }
    tileset->cells = cells_in(tileset, saved.width > 0 ? saved : source->size);
    tileset->frames = cells_in(tileset, source->size);
    if ((int64_t)tileset->cells.width * tileset->cells.height > MOST_TILES) {
        trp_complain(&definition->place, "has %d x %d tiles, and a tileset may have %d", tileset->cells.width,
                     tileset->cells.height, MOST_TILES);
        tileset->cells = (trp_size){0};
    }
}

static trp_node *node_of_tile(trp_ldtk_project *project, const trp_ldtk_tileset *tileset, trp_field id,
                              tile_nodes *nodes) {
    trp_ldtk_tile_node tile = {(uint32_t)trp_field_at_least(id, 0, 0)};
    const char *name = trp_loader_format(project->loader, "tile:%.200s:%u", tileset->node->name, tile.id);
    const trp_node *known = trp_world_find(project->builder->world, name);
    if (known != NULL && known->parent == tileset->node) {
        return trp_builder_data(known);
    }
    const float side = (float)tileset->side;
    tile.node = trp_builder_add_node(project->builder, &id.place,
                                     &(trp_node){"tile", name, .parent = tileset->node, .size = {side, side}});
    trp_builder_set_data(tile.node, tile.node);
    TRP_APPEND(project->loader, *nodes, tile);
    return tile.node;
}

static int compare_tiles(const void *first, const void *second) {
    return TRP_COMPARE(((const trp_ldtk_tile_node *)first)->id, ((const trp_ldtk_tile_node *)second)->id);
}

static void read_tile_nodes(trp_ldtk_project *project, const trp_field *definition, trp_ldtk_tileset *tileset) {
    tile_nodes nodes = {0};
    const trp_field custom = trp_json_at(definition, "customData");
    TRP_JSON_EACH(item, &custom) {
        trp_node *node = node_of_tile(project, tileset, trp_json_at(&item, "tileId"), &nodes);
        trp_keep_field(project->builder, node, "@data", TRP_ATTRIBUTE_TEXT, trp_json_at(&item, "data"));
    }
    const trp_field tags = trp_json_at(definition, "enumTags");
    TRP_JSON_EACH(tag, &tags) {
        const char *name = trp_loader_format(project->loader, "%.200s", trp_ldtk_name(&tag, "enumValueId"));
        const trp_field ids = trp_json_at(&tag, "tileIds");
        TRP_JSON_EACH(id, &ids) {
            trp_builder_add_attribute(project->builder, node_of_tile(project, tileset, id, &nodes),
                                      (trp_attribute){name, "true", TRP_ATTRIBUTE_FLAG, .number = 1});
        }
    }
    if (nodes.count > 0) {
        qsort(nodes.items, nodes.count, sizeof *nodes.items, compare_tiles);
    }
    tileset->described = trp_builder_copy(project->builder, nodes.items, nodes.count, sizeof *nodes.items);
    tileset->described_count = tileset->described != NULL ? nodes.count : 0;
}

static void add_node(trp_ldtk_project *project, const trp_field *definition, const trp_ldtk_source *source) {
    trp_builder *builder = project->builder;
    trp_ldtk_tileset *tileset = source->tileset;
    const char *name = trp_ldtk_name(definition, "identifier");
    const trp_node desc = {"tileset", trp_loader_format(project->loader, "tileset:%s", name), name,
                           .parent = project->node, .size = {(float)source->size.width, (float)source->size.height}};
    tileset->node = trp_builder_add_node(builder, &definition->place, &desc);
    trp_builder_set_apart(tileset->node);
    if (source->image.url != NULL) {
        trp_builder_add_attribute(builder, tileset->node, (trp_attribute){"@image", source->image.url});
    }
    trp_keep_number(builder, tileset->node, "@gridsize", tileset->side);
    trp_keep_number(builder, tileset->node, "@padding", tileset->padding);
    trp_keep_number(builder, tileset->node, "@spacing", tileset->spacing);
    trp_keep_number(builder, tileset->node, "@columns", tileset->cells.width);
    trp_keep_number(builder, tileset->node, "@tilecount", trp_ldtk_tile_count(tileset));
}

void trp_ldtk_read_tileset(trp_ldtk_project *project, const trp_field *definition) {
    trp_ldtk_tileset *tileset = trp_builder_allocate(project->builder, 1, sizeof *tileset);
    trp_ldtk_source *source = tileset != NULL ? trp_ldtk_define(&project->sources, definition, sizeof *source) : NULL;
    if (source == NULL) {
        return;
    }
    source->tileset = tileset;
    TRP_APPEND(project->loader, project->source_list, source);
    project->loader->held = &source->errors;
    read_layout(project, definition, source);
    project->loader->held = NULL;
    add_node(project, definition, source);
    if (tileset->node != NULL) {
        read_tile_nodes(project, definition, tileset);
    }
}

// The tiles at the right and at the bottom may be cut off.
static const trp_frame_desc *cut_frames(trp_loader *loader, const trp_ldtk_source *source, uint32_t count) {
    const trp_ldtk_tileset *tileset = source->tileset;
    const int32_t side = tileset->side;
    trp_frame_desc *frames = trp_loader_allocate(loader, count, sizeof *frames);
    for (uint32_t i = 0; frames != NULL && i < count; i++) {
        const div_t cell = div((int)i, tileset->frames.width);
        const trp_rect whole = {tileset->padding + cell.rem * (side + tileset->spacing),
                                tileset->padding + cell.quot * (side + tileset->spacing), side, side};
        frames[i].rect = trp_rect_overlap(whole, (trp_rect){0, 0, source->size.width, source->size.height});
        frames[i].size = (trp_size){side, side};
    }
    return frames;
}

static void create_sheet(trp_ldtk_project *project, const trp_place *place, const trp_ldtk_source *source) {
    trp_ldtk_tileset *tileset = source->tileset;
    const int32_t step = tileset->side + tileset->spacing;
    const int32_t margins = 2 * tileset->padding - tileset->spacing;
    trp_sheet_desc desc = {&source->image, 1};
    if (trp_same_size(source->size,
                      (trp_size){tileset->frames.width * step + margins, tileset->frames.height * step + margins})) {
        desc.grid = (trp_grid_desc){{tileset->side, tileset->side}, tileset->padding, tileset->spacing};
    } else {
        desc.frame_count = (uint32_t)tileset->frames.width * (uint32_t)tileset->frames.height;
        desc.frames = cut_frames(project->loader, source, desc.frame_count);
    }
    if (!trp_builder_failed(project->builder)) {
        tileset->sheet = trp_builder_create_sheet(project->builder, place, &desc);
    }
}

static void report_lack(trp_ldtk_project *project, const trp_place *place, trp_ldtk_source *source) {
    if (source == NULL) {
        trp_complain(place, "the layer has tiles, but none of the project's tilesets; choose one for it in LDtk");
    } else if (source->errors.errors.count > 0) {
        trp_loader_deliver(project->loader, &source->errors, true);
    } else if (!source->has_path && source->tileset->node != NULL) {
        trp_report(place, TRP_ERROR_NOT_FOUND,
                   "the layer has tiles of \"%.200s\", which has no image file; the icons that are built into LDtk "
                   "are not saved with a project",
                   source->tileset->node->name);
    }
}

const trp_ldtk_tileset *trp_ldtk_use_tileset(trp_ldtk_project *project, trp_field uid, bool draws) {
    trp_ldtk_source *source = trp_ldtk_defined(&project->sources, uid);
    if (source == NULL || source->image.url == NULL || source->errors.errors.count > 0) {
        if (draws) {
            report_lack(project, &uid.place, source);
        }
        return NULL;
    }
    const trp_ldtk_tileset *tileset = source->tileset;
    const bool has_tiles = trp_ldtk_tile_count(tileset) > 0 && tileset->frames.width > 0 && tileset->frames.height > 0;
    if (tileset->sheet == NULL && has_tiles && !trp_builder_failed(project->builder)) {
        create_sheet(project, &uid.place, source);
    }
    if (draws && !has_tiles && tileset->node != NULL) {
        trp_complain(&uid.place, "the image of the tileset \"%.200s\" holds no tile", tileset->node->name);
    }
    return tileset->sheet != NULL ? tileset : NULL;
}

void trp_ldtk_pass_over_tilesets(trp_ldtk_project *project) {
    for (size_t i = 0; i < project->source_list.count; i++) {
        trp_loader_deliver(project->loader, &project->source_list.items[i]->errors, false);
    }
}

bool trp_ldtk_find_frame(const trp_ldtk_tileset *tileset, uint32_t id, trp_frame_index *frame) {
    const uint32_t column = id % (uint32_t)tileset->cells.width;
    const uint32_t row = id / (uint32_t)tileset->cells.width;
    *frame = row * (uint32_t)tileset->frames.width + column;
    return id < trp_ldtk_tile_count(tileset) && column < (uint32_t)tileset->frames.width &&
           row < (uint32_t)tileset->frames.height;
}

const trp_node *trp_ldtk_find_tile_node(const trp_ldtk_tileset *tileset, uint32_t id) {
    const trp_ldtk_tile_node key = {id};
    const trp_ldtk_tile_node *found =
        tileset->described_count > 0
            ? bsearch(&key, tileset->described, tileset->described_count, sizeof key, compare_tiles)
            : NULL;
    return found != NULL ? found->node : NULL;
}

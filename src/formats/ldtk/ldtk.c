// LDtk projects. Every level is read and checked as the project loads.
#include "formats/common/attribute.h"
#include "formats/ldtk/layers.h"
#include "formats/ldtk/levels.h"
#include "formats/ldtk/show.h"
#include "formats/ldtk/tilesets.h"
#include "formats/world_format.h"

static bool is_project(const trp_field *root) {
    return trp_json_has(root, "defs") && (trp_json_has(root, "levels") || trp_json_has(root, "worlds"));
}

static bool recognises(const trp_document *document) {
    const trp_field root = trp_json_root(document);
    return is_project(&root) || trp_ldtk_is_level(&root);
}

static void read_definitions(trp_ldtk_project *project, const trp_field *root) {
    const trp_field definitions = trp_json_at(root, "defs");
    const trp_field tilesets = trp_json_at(&definitions, "tilesets");
    const trp_field layers = trp_json_at(&definitions, "layers");
    TRP_JSON_EACH(tileset, &tilesets) {
        tileset.place.name = trp_json_at(&tileset, "identifier").text;
        trp_ldtk_read_tileset(project, &tileset);
    }
    TRP_JSON_EACH(layer, &layers) {
        layer.place.name = trp_json_at(&layer, "identifier").text;
        trp_ldtk_define_layer(project, &layer);
    }
}

// Returns how many levels it has.
static size_t read_world(trp_ldtk_project *project, const trp_field *object, trp_node *world) {
    trp_keep_field(project->builder, world, "@layout", TRP_ATTRIBUTE_TEXT, trp_json_at(object, "worldLayout"));
    const trp_field levels = trp_json_at(object, "levels");
    if (!trp_json_list(levels)) {
        return 0;
    }
    TRP_JSON_EACH(level, &levels) {
        trp_ldtk_read_level(project, &level, world);
    }
    return trp_json_count(levels);
}

// A project of one world has that world's keys itself.
static void read_worlds(trp_ldtk_project *project, const trp_field *root) {
    const trp_field worlds = trp_json_at(root, "worlds");
    size_t level_count = 0;
    TRP_JSON_EACH(world, &worlds) {
        const trp_node desc = {"world", .name = trp_ldtk_name(&world, "identifier"), .parent = project->node};
        level_count += read_world(project, &world, trp_ldtk_add_instance(project, &world, desc));
    }
    if (level_count == 0) {
        const trp_node desc = {"world", .name = "World", .parent = project->node};
        level_count = read_world(project, root, trp_builder_add_node(project->builder, &root->place, &desc));
    }
    if (level_count == 0) {
        trp_complain(&root->place, "the project has no levels");
    }
}

static void read_project(trp_builder *builder, const trp_document *document) {
    const trp_field root = trp_json_root(document);
    if (!is_project(&root)) {
        trp_complain(&root.place, "is one level of an LDtk project, and lacks the project's tilesets; open the .ldtk "
                                  "file, and choose the level as its layout");
        return;
    }
    trp_ldtk_project project = {builder, builder->loader, document};
    project.node = trp_ldtk_add_instance(&project, &root, (trp_node){"project"});
    project.level_color = trp_field_color(trp_json_at(&root, "defaultLevelBgColor"), (trp_rgba){0});
    read_definitions(&project, &root);
    read_worlds(&project, &root);
    trp_ldtk_resolve_references(&project);
    trp_ldtk_pass_over_tilesets(&project);
    trp_map_free(&project.sources, &builder->loader->options.read.allocator);
    trp_map_free(&project.definitions, &builder->loader->options.read.allocator);
}

const trp_world_format trp_format_ldtk = {"ldtk", recognises, read_project, trp_ldtk_show};

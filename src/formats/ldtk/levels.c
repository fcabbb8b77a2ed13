#include "formats/ldtk/levels.h"

#include "formats/common/attribute.h"
#include "formats/common/open.h"
#include "formats/ldtk/backdrop.h"
#include "formats/ldtk/fields.h"
#include "formats/ldtk/layers.h"
#include "world/world.h"

bool trp_ldtk_is_level(const trp_field *root) {
    return trp_json_has(root, "layerInstances") && trp_json_has(root, "pxWid");
}

// Before LDtk 1.0 a level has only a number.
static const char *old_id(trp_ldtk_project *project, trp_field uid) {
    return trp_field_exists(uid) ? trp_loader_format(project->loader, "level:%d", trp_field_whole(uid, 0)) : NULL;
}

static void read_neighbours(trp_ldtk_project *project, const trp_field *object, const trp_node *level) {
    const trp_field neighbours = trp_json_at(object, "__neighbours");
    TRP_JSON_EACH(item, &neighbours) {
        const trp_node desc = {"neighbour", .name = trp_ldtk_name(&item, "dir"), .parent = level};
        const char *iid = trp_field_text(trp_json_at(&item, "levelIid"));
        trp_ldtk_refer(project, trp_builder_add_node(project->builder, &item.place, &desc), "@level",
                       iid != NULL ? iid : old_id(project, trp_json_at(&item, "levelUid")));
    }
}

static void read_layers(trp_ldtk_project *project, const trp_field *object, const trp_node *node,
                        trp_ldtk_level *level) {
    const trp_field instances = trp_json_at(object, "layerInstances");
    const size_t count = trp_field_require(instances) && trp_json_list(instances) ? trp_json_count(instances) : 0;
    if (count + (level->backdrop != NULL) >= TRP_MAX_LAYERS) {
        trp_report(&instances.place, TRP_ERROR_LIMIT, "a level may have %d layers, with its background image",
                   TRP_MAX_LAYERS - 1);
        return;
    }
    level->layers = count > 0 ? trp_builder_allocate(project->builder, count, sizeof *level->layers) : NULL;
    TRP_JSON_EACH(instance, &instances) {
        if (level->layers != NULL && trp_json_need_object(instance)) {
            instance.place.name = trp_ldtk_name(&instance, "__identifier");
            trp_ldtk_read_layer(project, &instance, node, &level->layers[level->layer_count++]);
        }
    }
}

static void read_contents(trp_ldtk_project *project, const trp_field *object, const trp_node *world) {
    trp_ldtk_level *level = trp_builder_allocate(project->builder, 1, sizeof *level);
    if (level == NULL) {
        return;
    }
    level->size.width = trp_ldtk_need_length(trp_json_at(object, "pxWid"), 1);
    level->size.height = trp_ldtk_need_length(trp_json_at(object, "pxHei"), 1);
    level->color = trp_field_color(trp_json_at(object, "__bgColor"),
                                   trp_field_color(trp_json_at(object, "bgColor"), project->level_color));
    trp_node desc = {"level", old_id(project, trp_json_at(object, "uid")), .parent = world,
                     .size = {(float)level->size.width, (float)level->size.height}};
    desc.name = trp_ldtk_name(object, "identifier");
    desc.position = trp_ldtk_position(object, "worldX", "worldY");
    trp_node *node = trp_ldtk_add_instance(project, object, desc);
    if (node == NULL) {
        return;
    }
    trp_builder_set_data(node, level);
    trp_builder_add_layout(project->builder, node);
    trp_ldtk_read_fields(project, object, node, 1);
    trp_keep_field(project->builder, node, "@depth", TRP_ATTRIBUTE_INTEGER, trp_json_at(object, "worldDepth"));
    level->backdrop = trp_ldtk_read_backdrop(project, object, node);
    read_layers(project, object, node, level);
    read_neighbours(project, object, node);
}

static void read_file(trp_ldtk_project *project, trp_field path, const trp_node *world) {
    const trp_document *document = trp_field_text(path) != NULL
                                       ? trp_document_open_part(project->document, &path.place, "level", path.text)
                                       : NULL;
    if (document == NULL) {
        return;
    }
    const trp_field root = trp_json_root(document);
    if (document == project->document || !trp_ldtk_is_level(&root)) {
        trp_complain(&path.place, "\"%.400s\" is not an LDtk level, or is an earlier level's file", path.text);
        return;
    }
    // What the world keeps of the file counts towards the load's memory in place of its JSON.
    const trp_arena *kept = &project->builder->world->arena;
    const size_t before = kept->total;
    read_contents(project, &root, world);
    trp_document_drop_json(document);
    trp_loader_claim(project->loader, kept->total - before, 1);
}

void trp_ldtk_read_level(trp_ldtk_project *project, const trp_field *entry, const trp_node *world) {
    if (!trp_json_need_object(*entry)) {
        return;
    }
    trp_field named = *entry;
    named.place.name = trp_json_at(entry, "identifier").text;
    if (!trp_json_has(entry, "layerInstances") && trp_json_has(entry, "externalRelPath")) {
        read_file(project, trp_json_at(&named, "externalRelPath"), world);
    } else {
        read_contents(project, &named, world);
    }
}

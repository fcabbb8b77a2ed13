// From JSON objects, in any of the notations, to nodes.
#include "formats/kumo/project.h"
#include <string.h>

typedef struct kind {
    const char *type, *list, *short_list;
    trp_kumo_role role;
    trp_kumo_role parent_role; ///< Where it must stand to be drawn; KUMO_OTHER for anywhere.
    const char *parent_type;
} kind;

static const kind kinds[] = {
    {"behaviour", "behaviours", "bs"},
    {"instance", "instances", "is", KUMO_INSTANCE, KUMO_LAYER, "a layer of a layout"},
    {"layer", "layers", "lrs", KUMO_LAYER, KUMO_LAYOUT, "a layout of the game"},
    {"layout", "layouts", "lts", KUMO_LAYOUT, KUMO_GAME, "the game"},
    {"class", "classes", "cs", KUMO_CLASS},
    {"texture", "textures", "ts", KUMO_TEXTURE},
    {"animation", "animations", "as"},
    {"font", "fonts", "fonts"},
    {"sound", "sounds", "samples"},
    {"music", "music", "music"},
};

static const kind *const behaviour_kind = &kinds[0];
static const kind game_kind = {"game", .role = KUMO_GAME};

static void read_object(trp_kumo_project *project, const cJSON *json, const trp_node *parent, kind what,
                        uint32_t ordinal);

static const char *declared_type(const cJSON *object) {
    const cJSON *type = trp_kumo_member(object, "type", "object");
    return cJSON_GetStringValue(type != NULL ? type : trp_kumo_member(object, "t", NULL));
}

static bool is_game(const cJSON *object) {
    const char *type = declared_type(object);
    if (type != NULL) {
        return strcmp(type, game_kind.type) == 0;
    }
    return trp_kumo_member(object, "layouts", "lts") != NULL ||
           trp_kumo_member(trp_kumo_member(object, "children", "cn"), "layouts", "lts") != NULL;
}

const cJSON *trp_kumo_game(const trp_document *document) {
    const cJSON *wrapped = trp_kumo_member(document->json, "game", NULL);
    return is_game(wrapped) ? wrapped : is_game(document->json) ? document->json : NULL;
}

static const kind *kind_of_list(const char *key) {
    for (size_t i = 0; i < TRP_COUNT_OF(kinds); i++) {
        if (strcmp(key, kinds[i].list) == 0 || strcmp(key, kinds[i].short_list) == 0) {
            return &kinds[i];
        }
    }
    return NULL;
}

static const kind *kind_of_type(const char *type) {
    for (size_t i = 0; type != NULL && i < TRP_COUNT_OF(kinds); i++) {
        if (strcmp(type, kinds[i].type) == 0) {
            return &kinds[i];
        }
    }
    return NULL;
}

// In a list that the format does not name, whatever has an id and a type is an object all the same.
static void read_stranger(trp_kumo_project *project, const cJSON *json, const trp_node *parent, uint32_t ordinal) {
    const char *type = trp_kumo_member(json, "id", "mid") != NULL ? declared_type(json) : NULL;
    const kind other = {trp_builder_keep(project->builder, type)};
    if (other.type != NULL) {
        read_object(project, json, parent, other, ordinal);
    }
}

static void read_list(trp_kumo_project *project, const cJSON *list, const trp_node *parent, bool behaviours) {
    const kind *listed = kind_of_list(list->string);
    const bool is_empty = cJSON_IsNull(list) || (cJSON_IsObject(list) && list->child == NULL);
    if (listed != NULL && !behaviours && !cJSON_IsArray(list) && !is_empty) {
        trp_kumo_report(project, parent, list->string, TRP_ERROR_FORMAT, "must be a list");
    }
    uint32_t ordinal = 1;
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : NULL; item != NULL; item = item->next, ordinal++) {
        const kind *what = listed != NULL ? listed : kind_of_type(declared_type(item));
        if ((what == behaviour_kind) != behaviours) {
            continue;
        }
        if (what == NULL) {
            read_stranger(project, item, parent, ordinal);
        } else if (cJSON_IsObject(item)) {
            read_object(project, item, parent, *what, ordinal);
        } else {
            trp_kumo_report(project, parent, list->string, TRP_ERROR_FORMAT, "item %u must be an object", ordinal);
        }
    }
}

static void read_lists(trp_kumo_project *project, const cJSON *json, const trp_node *parent, bool behaviours) {
    for (const cJSON *member = json->child; member != NULL; member = member->next) {
        if (cJSON_IsObject(member) && (strcmp(member->string, "children") == 0 || strcmp(member->string, "cn") == 0)) {
            read_lists(project, member, parent, behaviours);
        } else {
            read_list(project, member, parent, behaviours);
        }
    }
}

static void read_children(trp_kumo_project *project, const cJSON *json, trp_node *node) {
    read_lists(project, json, node, true);
    trp_builder_share_children(node);
    read_lists(project, json, node, false);
}

static void check_position(trp_kumo_project *project, const trp_node *node, kind what, uint32_t ordinal) {
    if (what.parent_role != KUMO_OTHER && trp_kumo_object_of(node->parent)->role != what.parent_role) {
        trp_kumo_report(project, node, NULL, TRP_OK, "is not drawn, since it does not stand in %s", what.parent_type);
        trp_kumo_object_of(node)->role = KUMO_OTHER;
    }
    if (ordinal == 1 && strcmp(what.type, "animation") == 0) {
        trp_kumo_report(project, node->parent, "animations", TRP_OK,
                        "are not played, as the format leaves their content undefined; use a sheet as the texture");
    }
}

static trp_node *add_node(trp_kumo_project *project, const trp_node *desc, trp_kumo_role role, uint32_t ordinal) {
    trp_kumo_object *object = trp_builder_allocate(project->builder, 1, sizeof *object);
    trp_node *node = object != NULL ? trp_builder_add_node(project->builder, &project->document->place, desc) : NULL;
    if (node == NULL) {
        return NULL;
    }
    *object = (trp_kumo_object){role, ordinal};
    trp_builder_set_data(node, object);
    return TRP_APPEND(project->builder->loader, project->nodes, node) ? node : NULL;
}

static void read_object(trp_kumo_project *project, const cJSON *json, const trp_node *parent, kind what,
                        uint32_t ordinal) {
    const cJSON *id_json = trp_kumo_member(json, "id", "mid");
    const char *id = id_json != NULL && id_json->child == NULL ? trp_kumo_text(project, id_json) : "";
    const trp_node *twin = trp_world_find(project->builder->world, id);
    const trp_node desc = {what.type, id[0] != '\0' && twin == NULL ? id : NULL, .parent = parent};
    trp_node *node = add_node(project, &desc, what.role, ordinal);
    if (node == NULL) {
        return;
    }
    // A twin fails the load, and has its id only for the messages.
    node->id = twin != NULL ? twin->id : node->id;
    trp_kumo_read_config(project, node, trp_kumo_member(json, "config", "cg"));
    if (trp_kumo_id(project, node, "id", id_json)[0] != '\0' && twin != NULL) {
        trp_kumo_report(project, node, NULL, TRP_ERROR_FORMAT, "repeats the id of %s", trp_kumo_label_of(twin).text);
    }
    const trp_kumo_link base = {node, trp_kumo_id(project, node, "inherit", trp_kumo_member(json, "inherit", "it"))};
    if (base.id[0] != '\0') {
        TRP_APPEND(project->builder->loader, project->links, base);
    }
    check_position(project, node, what, ordinal);
    if (trp_kumo_object_of(node)->role == KUMO_LAYOUT) {
        trp_builder_add_layout(project->builder, node);
    }
    read_children(project, json, node);
}

void trp_kumo_read_tree(trp_kumo_project *project, const cJSON *game) {
    read_object(project, game, NULL, game_kind, 0);
}

// Inheritance and references: from ids to nodes.
#include "formats/common/text.h"
#include "formats/kumo/project.h"
#include <stdio.h>
#include <string.h>

#define INTRINSIC "intrinsic:"

static void resolve_reference(trp_kumo_project *project, const trp_kumo_link *link) {
    const trp_node *target = trp_world_find(project->builder->world, link->id);
    const char *key = link->attribute->name;
    // A clip is a name in a sheet, unless it is the id of one of the project's animations.
    if (link->drawn && link->type == NULL && (target == NULL || strcmp(target->type, "animation") != 0)) {
        return;
    }
    if (target == NULL) {
        trp_kumo_report(project, link->node, key, TRP_ERROR_FORMAT, "no %s has the id \"%.200s\"",
                        link->type != NULL ? link->type : "object", link->id);
        return;
    }
    if (link->type != NULL && strcmp(target->type, link->type) != 0) {
        trp_kumo_report(project, link->node, key, link->drawn ? TRP_ERROR_FORMAT : TRP_OK,
                        "refers to %s, which is no %s", trp_kumo_label_of(target).text, link->type);
        if (link->drawn) {
            return;
        }
    }
    *link->attribute = (trp_attribute){key, link->id, TRP_ATTRIBUTE_NODE, .node = target};
}

static void inherit_from(trp_kumo_project *project, trp_node *node, const char *id) {
    const trp_node *base = trp_world_find(project->builder->world, id);
    const char *type = strcmp(node->type, "instance") == 0 ? "class" : node->type;
    if (base == NULL && trp_text_starts_with(id, INTRINSIC)) {
        const char *kept = node->base == NULL ? trp_builder_keep(project->builder, id) : NULL;
        node->class_name = kept != NULL ? kept : node->class_name;
    } else if (base == NULL) {
        trp_kumo_report(project, node, "inherit", TRP_ERROR_FORMAT, "no %.40s has the id \"%.200s\"", type, id);
    } else if (strcmp(base->type, type) != 0) {
        trp_kumo_report(project, node, "inherit", TRP_ERROR_FORMAT, "refers to %s, which is no %.40s",
                        trp_kumo_label_of(base).text, type);
    } else if (node->base != NULL) {
        trp_kumo_report(project, node, "inherit", TRP_ERROR_UNSUPPORTED,
                        "inheriting from several objects at once is not supported");
    } else {
        node->base = base;
        node->class_name = base->name[0] != '\0' ? base->name : base->id;
    }
}

// Later editors write a list, such as "intrinsic:actor, 7". An id may hold a comma too.
static void resolve_base(trp_kumo_project *project, const trp_kumo_link *link) {
    if (strchr(link->id, ',') == NULL || trp_world_find(project->builder->world, link->id) != NULL) {
        inherit_from(project, link->node, link->id);
        return;
    }
    char *rest = NULL;
    char *list = trp_loader_copy(project->builder->loader, link->id, strlen(link->id));
    for (char *id = list != NULL ? strtok_r(list, ",", &rest) : NULL; id != NULL; id = strtok_r(NULL, ",", &rest)) {
        inherit_from(project, link->node, trp_text_trim(id));
    }
}

static void report_cycle(trp_kumo_project *project, const trp_node *start) {
    char path[TRP_MESSAGE_SIZE / 2] = "";
    const trp_node *node = start;
    size_t length = 0;
    do {
        node = node->base;
        length += (size_t)snprintf(path + length, sizeof path - length, " -> \"%.100s\"", node->id);
    } while (node != start && length < sizeof path);
    trp_kumo_report(project, start, "inherit", TRP_ERROR_FORMAT, "forms a cycle: \"%.100s\"%s", start->id, path);
}

// Gives a depth to each object from `start` up to one that has it already, so that each is visited once in all.
static bool measure_chain(trp_kumo_project *project, const trp_node *start) {
    const trp_node *end = start;
    uint32_t count = 0;
    for (; end != NULL && !trp_kumo_object_of(end)->on_path; end = end->base, count++) {
        trp_kumo_object_of(end)->on_path = true;
    }
    const bool loops = end != NULL && trp_kumo_object_of(end)->depth == 0;
    if (loops) {
        report_cycle(project, end);
    }
    const uint32_t most = project->builder->loader->options.read.limits.nesting;
    const uint32_t above = end != NULL ? trp_kumo_object_of(end)->depth : 0;
    bool sound = !loops;
    for (const trp_node *node = start; count > 0; node = node->base, count--) {
        trp_kumo_object_of(node)->depth = above + count;
        if (!loops && above + count - 1 == most) {
            trp_kumo_report(project, node, "inherit", TRP_ERROR_LIMIT, "is deeper than the limit nesting of %u", most);
            sound = false;
        }
    }
    return sound;
}

bool trp_kumo_resolve_links(trp_kumo_project *project) {
    for (size_t i = 0; i < project->links.count; i++) {
        const trp_kumo_link *link = &project->links.items[i];
        (link->attribute != NULL ? resolve_reference : resolve_base)(project, link);
    }
    bool sound = true;
    for (size_t i = 0; i < project->nodes.count; i++) {
        sound &= measure_chain(project, project->nodes.items[i]);
    }
    return sound;
}

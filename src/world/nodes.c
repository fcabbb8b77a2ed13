// Questions about a world's tree. Nothing inherited is copied: each answer follows the chain of bases.
#include "base/list.h"
#include "world/builder.h"
#include "world/world.h"
#include <string.h>

const trp_node *trp_world_find(const trp_world *world, const char *id) {
    trp_map_node *found = world != NULL && id != NULL ? trp_map_find(&world->nodes_by_id, trp_text_bytes(id)) : NULL;
    return found != NULL ? &TRP_OWNER(found, trp_node_record, by_id)->node : NULL;
}

static bool is_of_class(const trp_node *node, const char *class_name, const trp_node *class_node) {
    for (; node != NULL; node = node->base) {
        if (strcmp(node->class_name, class_name) == 0 || (class_node != NULL && node->base == class_node)) {
            return true;
        }
    }
    return false;
}

const trp_node *trp_world_next_of_class(const trp_world *world, const char *class_name, const trp_node *previous) {
    if (world == NULL || class_name == NULL || class_name[0] == '\0') {
        return NULL;
    }
    const trp_node *class_node = trp_world_find(world, class_name);
    const trp_node_record *record = previous != NULL ? trp_record_of(previous)->next : world->first_node;
    for (; record != NULL; record = record->next) {
        if (!record->apart && record->layout == world->info.layout &&
            is_of_class(&record->node, class_name, class_node)) {
            return &record->node;
        }
    }
    return NULL;
}

trp_result trp_world_find_layer(const trp_world *world, const char *name, trp_world_layer *layer) {
    TRP_NEED(world);
    TRP_NEED(name);
    TRP_NEED(layer);
    for (size_t i = 0; i < world->info.layer_count; i++) {
        if (strcmp(world->info.layers[i].name, name) == 0) {
            *layer = world->info.layers[i];
            return TRP_OK;
        }
    }
    return TRP_FAIL(TRP_ERROR_NOT_FOUND, "the %s has no layer \"%.200s\"",
                    world->info.layout != NULL ? "layout" : "map", name);
}

trp_actor trp_node_actor(const trp_node *node) {
    return node != NULL ? trp_record_of(node)->actor : (trp_actor){0};
}

trp_label trp_node_label(const trp_node *node) {
    return node != NULL ? trp_record_of(node)->label : (trp_label){0};
}

const trp_node *trp_node_child(const trp_node *node, size_t index) {
    if (node == NULL) {
        return NULL;
    }
    size_t before = 0;
    for (const trp_node *base = node->base; base != NULL; base = base->base) {
        before += trp_record_of(base)->shared_count;
    }
    while (index < before) {
        node = node->base;
        before -= trp_record_of(node)->shared_count;
    }
    return trp_builder_own_child(node, index - before);
}

const trp_attribute *trp_node_attribute(const trp_node *node, const char *name) {
    for (; node != NULL && name != NULL; node = node->base) {
        for (const trp_attribute_record *own = trp_record_of(node)->first_attribute; own != NULL; own = own->next) {
            if (strcmp(own->attribute.name, name) == 0) {
                return &own->attribute;
            }
        }
    }
    return NULL;
}

double trp_node_number(const trp_node *node, const char *name, double fallback) {
    const trp_attribute *attribute = trp_node_attribute(node, name);
    return attribute != NULL ? attribute->number : fallback;
}

const char *trp_node_text(const trp_node *node, const char *name, const char *fallback) {
    const trp_attribute *attribute = trp_node_attribute(node, name);
    return attribute != NULL ? attribute->text : fallback;
}

const trp_attribute *trp_node_next_attribute(const trp_node *node, const trp_attribute *previous) {
    const trp_attribute_record *record = (const trp_attribute_record *)previous;
    for (const trp_node *owner = record != NULL ? &record->owner->node : node; owner != NULL; owner = owner->base) {
        record = record != NULL ? record->next : trp_record_of(owner)->first_attribute;
        for (; record != NULL; record = record->next) {
            if (trp_node_attribute(node, record->attribute.name) == &record->attribute) {
                return &record->attribute;
            }
        }
    }
    return NULL;
}

// Building a world's tree, and the lists of what it uses.
#include "world/builder.h"

#include "image/url.h"
#include "world/world.h"
#include <string.h>

typedef struct listed_url {
    trp_map_node node;
    char url[];
} listed_url;

bool trp_builder_failed(const trp_builder *builder) {
    return builder->loader->result != TRP_OK;
}

void *trp_builder_allocate(trp_builder *builder, size_t count, size_t element) {
    if (builder->loader->out_of_memory) {
        return NULL;
    }
    void *block = trp_arena_allocate(&builder->world->arena, count, element);
    trp_loader_check(builder->loader, block != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY);
    return block;
}

void *trp_builder_copy(trp_builder *builder, const void *items, size_t count, size_t element) {
    void *copy = count > 0 ? trp_builder_allocate(builder, count, element) : NULL;
    return copy != NULL ? memcpy(copy, items, count * element) : NULL;
}

const char *trp_builder_keep(trp_builder *builder, const char *text) {
    return text != NULL ? trp_builder_copy(builder, text, strlen(text) + 1, 1) : NULL;
}

static const char *keep_or_empty(trp_builder *builder, const char *text) {
    const char *kept = text != NULL && text[0] != '\0' ? trp_builder_keep(builder, text) : NULL;
    return kept != NULL ? kept : "";
}

// The list's room is the next power of two, so it is full when its count is one.
static void add_child(trp_builder *builder, trp_node_record *parent, const trp_node *child) {
    const size_t count = parent->child_count;
    if ((count & (count - 1)) == 0) {
        const trp_node **grown = trp_builder_allocate(builder, TRP_MAX(count * 2, 1), sizeof(const trp_node *));
        if (grown == NULL) {
            return;
        }
        for (size_t i = 0; i < count; i++) {
            grown[i] = parent->children[i];
        }
        parent->children = grown;
    }
    parent->children[parent->child_count++] = child;
}

static void register_id(trp_builder *builder, const trp_place *place, trp_node_record *record) {
    trp_world *world = builder->world;
    const trp_node *other = trp_world_find(world, record->node.id);
    if (other != NULL) {
        trp_complain(place, "the id \"%.200s\" is repeated; an earlier %s has it too", other->id, other->type);
        return;
    }
    trp_loader_check(builder->loader, trp_map_insert(&world->nodes_by_id, &world->read.allocator, &record->by_id,
                                                     trp_text_bytes(record->node.id)));
}

trp_node *trp_builder_add_node(trp_builder *builder, const trp_place *place, const trp_node *desc) {
    trp_world *world = builder->world;
    trp_node_record *record = trp_builder_allocate(builder, 1, sizeof *record);
    if (record == NULL) {
        return NULL;
    }
    trp_node *node = &record->node;
    *node = *desc;
    node->id = trp_builder_keep(builder, desc->id);
    node->name = keep_or_empty(builder, desc->name);
    node->class_name = keep_or_empty(builder, desc->class_name);
    node->points = trp_builder_copy(builder, desc->points, desc->point_count, sizeof *desc->points);
    node->point_count = node->points != NULL ? desc->point_count : 0;
    record->apart = desc->parent != NULL ? trp_record_of(desc->parent)->apart : world->first_node != NULL;
    *(world->last_node != NULL ? &world->last_node->next : &world->first_node) = record;
    world->last_node = record;
    if (desc->parent != NULL) {
        record->layout = trp_record_of(desc->parent)->layout;
        add_child(builder, trp_record_of(desc->parent), node);
    }
    if (node->id != NULL) {
        register_id(builder, place, record);
    }
    return node;
}

trp_attribute *trp_builder_add_attribute(trp_builder *builder, trp_node *node, trp_attribute attribute) {
    trp_attribute_record *record = node != NULL ? trp_builder_allocate(builder, 1, sizeof *record) : NULL;
    if (record == NULL) {
        return NULL;
    }
    trp_node_record *owner = trp_record_of(node);
    *record = (trp_attribute_record){attribute, owner};
    record->attribute.name = keep_or_empty(builder, attribute.name);
    record->attribute.text = keep_or_empty(builder, attribute.text);
    *(owner->last_attribute != NULL ? &owner->last_attribute->next : &owner->first_attribute) = record;
    owner->last_attribute = record;
    return &record->attribute;
}

void trp_builder_set_apart(trp_node *node) {
    if (node != NULL) {
        trp_record_of(node)->apart = true;
    }
}

void trp_builder_share_children(trp_node *node) {
    if (node != NULL) {
        trp_record_of(node)->shared_count = trp_record_of(node)->child_count;
    }
}

const trp_node *trp_builder_own_child(const trp_node *node, size_t index) {
    return node != NULL && index < trp_record_of(node)->child_count ? trp_record_of(node)->children[index] : NULL;
}

void trp_builder_set_data(trp_node *node, void *data) {
    if (node != NULL) {
        trp_record_of(node)->data = data;
    }
}

void *trp_builder_data(const trp_node *node) {
    return node != NULL ? trp_record_of(node)->data : NULL;
}

void trp_builder_add_layout(trp_builder *builder, const trp_node *layout) {
    trp_world *world = builder->world;
    if (layout != NULL && TRP_MAKE_ROOM(builder, world->layouts)) {
        world->layouts.items[world->layouts.count++] = layout;
        trp_record_of(layout)->layout = layout;
    }
}

void trp_builder_start_with(trp_builder *builder, const trp_node *layout) {
    builder->world->first_layout = layout;
}

static void list_url(trp_builder *builder, trp_url_list *list, const char *url) {
    if (url == NULL || trp_map_find(&list->seen, trp_text_bytes(url)) != NULL || !TRP_MAKE_ROOM(builder, list->urls)) {
        return;
    }
    const size_t size = strlen(url) + 1;
    listed_url *listed = trp_builder_allocate(builder, 1, sizeof *listed + size);
    if (listed != NULL) {
        memcpy(listed->url, url, size);
        list->urls.items[list->urls.count++] = listed->url;
        trp_loader_check(builder->loader, trp_map_insert(&list->seen, &builder->world->read.allocator, &listed->node,
                                                         trp_text_bytes(listed->url)));
    }
}

void trp_builder_list_image(trp_builder *builder, const char *url) {
    list_url(builder, &builder->world->images, url);
}

void trp_builder_list_file(trp_builder *builder, const char *url) {
    if (url != NULL && !trp_url_has_scheme(url, "data")) {
        list_url(builder, &builder->world->files, url);
    }
}

trp_sheet *trp_builder_adopt_sheet(trp_builder *builder, trp_sheet *sheet) {
    trp_world *world = builder->world;
    if (sheet == NULL || !TRP_MAKE_ROOM(builder, world->sheets)) {
        trp_sheet_release(sheet);
        return NULL;
    }
    world->sheets.items[world->sheets.count++] = sheet;
    const trp_sheet_desc *desc = trp_sheet_describe(sheet);
    for (uint32_t i = 0; i < desc->image_count; i++) {
        trp_builder_list_image(builder, desc->images[i].url);
    }
    if (desc->url != NULL && trp_map_find(&world->images.seen, trp_text_bytes(desc->url)) == NULL) {
        trp_builder_list_file(builder, desc->url);
    }
    return sheet;
}

trp_sheet *trp_builder_create_sheet(trp_builder *builder, const trp_place *place, const trp_sheet_desc *desc) {
    trp_sheet_desc own = *desc;
    own.allocator = builder->world->read.allocator;
    trp_sheet *sheet = NULL;
    trp_place_check(place, trp_sheet_create(&own, &sheet));
    return trp_builder_adopt_sheet(builder, sheet);
}

trp_filter trp_builder_filter(const trp_builder *builder, bool says, trp_filter wanted) {
    return says && !builder->world->force_filter ? wanted : builder->world->filter;
}

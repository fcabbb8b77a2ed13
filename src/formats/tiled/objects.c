#include "formats/tiled/objects.h"

#include "formats/common/memo.h"
#include "formats/common/open.h"
#include "formats/tiled/gids.h"
#include "formats/tiled/images.h"
#include "formats/tiled/shapes.h"
#include "formats/tiled/tilesets.h"

typedef struct template_key {
    const trp_document *document;
    const trp_tiled_tile *tile; ///< One that an instance shows in place of the template's own, or null.
    trp_vec2 across, down;      ///< What the map's grid makes of a shape's axes.
} template_key;

static void read_gid(trp_tiled_map *map, const trp_element *element, const trp_gid_ranges *ranges,
                     trp_tiled_object *made) {
    const trp_field field = trp_element_at(element, "gid");
    const uint32_t gid = trp_tiled_gid(field);
    if ((gid & TRP_TILE_NUMBER) == 0) {
        return;
    }
    made->gid = gid;
    made->tile = trp_tiled_find_tile(map, ranges, gid);
    if (made->tile == NULL && !trp_builder_failed(map->builder)) {
        trp_warn(&field.place, "no tileset has a picture for gid %u; the object is not drawn", gid & TRP_TILE_NUMBER);
    }
}

// An object inherits from its template, and that from the tile. So an instance that shows another tile than its
// template does needs the template over again, as `instance` has it, which costs as much as another file.
// So does a map of the same world whose grid slants it otherwise.
static trp_tiled_object read_template(trp_tiled_map *map, const trp_document *document,
                                      const trp_tiled_object *instance) {
    const template_key key = {document, instance != NULL ? instance->tile : NULL,
                              trp_tiled_grid_step(&map->grid, (trp_vec2){1, 0}),
                              trp_tiled_grid_step(&map->grid, (trp_vec2){0, 1})};
    trp_tiled_object *known = trp_recall(&map->stock->known_templates, (trp_bytes){&key, sizeof key});
    if (known != NULL) {
        return *known;
    }
    trp_tiled_object made = instance != NULL ? *instance : trp_tiled_blank_object;
    const trp_bytes file = {&document, sizeof document};
    if (trp_recall(&map->stock->known_templates, file) == NULL) {
        trp_remember(map->loader, &map->stock->known_templates, file, 1);
    } else if (trp_builder_failed(map->builder) || !trp_document_count(document)) {
        return made;
    }
    const trp_element root = trp_element_root(document);
    const trp_element element = trp_element_child(&root, "object");
    const trp_element tileset = trp_element_child(&root, "tileset");
    if (!trp_element_exists(&element)) {
        trp_complain(&document->place, "is not a template: it holds no object");
    } else if (instance == NULL && trp_element_exists(&tileset)) {
        trp_gid_ranges ranges = {0};
        trp_tiled_read_tileset(map, &tileset, &ranges);
        read_gid(map, &element, &ranges, &made);
    }
    made = trp_tiled_read_object(map, &map->grid, &element, (trp_node){.type = "template"}, made);
    known = trp_remember(map->loader, &map->stock->known_templates, (trp_bytes){&key, sizeof key}, sizeof *known);
    if (known != NULL) {
        *known = made;
    }
    return made;
}

// The object's tile, and all else as its template has it.
static trp_tiled_object read_origin(trp_tiled_map *map, const trp_element *element) {
    trp_tiled_object own = trp_tiled_blank_object;
    read_gid(map, element, &map->ranges, &own);
    const char *path = trp_field_text(trp_element_at(element, "template"));
    const trp_document *document =
        path != NULL ? trp_document_open_part(element->document, &element->field.place, "template", path) : NULL;
    if (document == NULL) {
        return own;
    }
    trp_tiled_object made = read_template(map, document, NULL);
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
    const char *id = number != 0 ? trp_tiled_object_id(map, trp_loader_format(map->loader, "%d", number)) : NULL;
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
        const trp_tiled_object made = trp_tiled_read_object(map, &map->grid, &item, desc, read_origin(map, &item));
        if (made.tile != NULL) {
            const trp_tiled_sprite sprite = {made.node, trp_tiled_use_tile(map, made.tile, made.gid), made.opacity,
                                             made.visible};
            TRP_APPEND(map->loader, layer->sprites, sprite);
        }
    }
    // A layer of shapes alone has nothing to sort.
    layer->desc.y_sorted &= layer->sprites.count > 0;
}

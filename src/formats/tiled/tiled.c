// Tiled maps, .tmx and .tmj, and worlds of them.
#include "formats/tiled/gids.h"
#include "formats/tiled/layers.h"
#include "formats/tiled/properties.h"
#include "formats/tiled/show.h"
#include "formats/tiled/tilesets.h"
#include "formats/tiled/world_maps.h"
#include "formats/world_format.h"
#include <math.h>
#include <string.h>
#include <zstd.h>

static const trp_tiled_setting map_settings[] = {
    {"@orientation", TRP_ATTRIBUTE_TEXT},      {"@width", TRP_ATTRIBUTE_INTEGER},
    {"@height", TRP_ATTRIBUTE_INTEGER},        {"@tilewidth", TRP_ATTRIBUTE_INTEGER},
    {"@tileheight", TRP_ATTRIBUTE_INTEGER},    {"@infinite", TRP_ATTRIBUTE_FLAG},
    {"@staggeraxis", TRP_ATTRIBUTE_TEXT},      {"@staggerindex", TRP_ATTRIBUTE_TEXT},
    {"@hexsidelength", TRP_ATTRIBUTE_INTEGER}, {"@skewx", TRP_ATTRIBUTE_INTEGER},
    {"@skewy", TRP_ATTRIBUTE_INTEGER},         {NULL},
};

static bool is_map(const trp_document *document) {
    if (document->xml != NULL) {
        return strcmp(document->xml->name, "map") == 0;
    }
    const trp_field root = trp_json_root(document);
    const char *type = trp_json_at(&root, "type").text;
    return (type != NULL && strcmp(type, "map") == 0) ||
           (trp_json_has(&root, "tilewidth") && trp_json_has(&root, "layers"));
}

static bool recognises(const trp_document *document) {
    return is_map(document) || trp_tiled_is_world(document);
}

static trp_tile_grid read_grid(const trp_element *root, trp_size *size) {
    trp_tile_grid grid = {0};
    grid.orientation = (trp_orientation)trp_tiled_word(trp_element_at(root, "orientation"),
                                                       "orthogonal, isometric, staggered, hexagonal, oblique",
                                                       TRP_ORIENTATION_ORTHOGONAL);
    size->width = trp_tiled_need_at_least(trp_element_at(root, "width"), 0);
    size->height = trp_tiled_need_at_least(trp_element_at(root, "height"), 0);
    grid.cell.width = trp_tiled_need_at_least(trp_element_at(root, "tilewidth"), 1);
    grid.cell.height = trp_tiled_need_at_least(trp_element_at(root, "tileheight"), 1);
    grid.staggers_x = trp_tiled_word(trp_element_at(root, "staggeraxis"), "x, y", 1) == 0;
    grid.staggers_even = trp_tiled_word(trp_element_at(root, "staggerindex"), "odd, even", 0) == 1;
    if (grid.orientation == TRP_ORIENTATION_HEXAGONAL) {
        grid.side = trp_field_at_least(trp_element_at(root, "hexsidelength"), 0, 0);
    }
    if (grid.orientation == TRP_ORIENTATION_ISOMETRIC) {
        grid.origin.x = (float)floor((double)size->height * grid.cell.width / 2);
    }
    if (grid.orientation == TRP_ORIENTATION_OBLIQUE) {
        grid.skew.x = trp_field_whole(trp_element_at(root, "skewx"), 0);
        grid.skew.y = trp_field_whole(trp_element_at(root, "skewy"), 0);
    }
    // Tiled draws the other orientations in the first order, whichever the file names.
    if (grid.orientation == TRP_ORIENTATION_ORTHOGONAL || grid.orientation == TRP_ORIENTATION_OBLIQUE) {
        const int order =
            trp_tiled_word(trp_element_at(root, "renderorder"), "right-down, right-up, left-down, left-up", 0);
        grid.upwards = order % 2 == 1;
        grid.leftwards = order >= 2;
    }
    return grid;
}

static void read_map(trp_tiled_map *map, trp_node desc) {
    const trp_element root = trp_element_root(map->document);
    map->grid = read_grid(&root, &map->size);
    map->infinite = trp_field_flag(trp_element_at(&root, "infinite"), false);
    map->parallax_origin = trp_tiled_pair(&root, "parallaxoriginx", "parallaxoriginy");
    map->background = trp_field_color(trp_element_at(&root, "backgroundcolor"), (trp_rgba){0});
    map->node = trp_tiled_add_node(map, &root, desc);
    // A value of the wrong kind has been reported once already.
    if (!trp_builder_failed(map->builder)) {
        trp_tiled_keep_settings(map, map->node, &root, map_settings);
    }
    TRP_ELEMENT_EACH(tileset, &root, "tilesets", "tileset") {
        trp_tiled_read_tileset(map, &tileset, &map->ranges);
    }
    trp_tiled_sort_ranges(&map->ranges);
    trp_tiled_read_layers(map, &root);
    trp_tiled_resolve_references(map);
    ZSTD_freeDCtx(map->zstd);
    map->zstd = NULL;
}

// `whole` is what the maps have in common. Returns them, in the load's memory.
static trp_tiled_map *read_world(trp_tiled_map *whole, size_t *count) {
    const trp_element root = trp_element_root(whole->document);
    const trp_node *world = trp_tiled_add_node(whole, &root, (trp_node){.type = "world"});
    const trp_world_maps listed = trp_tiled_open_maps(whole->document, is_map);
    trp_tiled_map *maps = trp_loader_allocate(whole->loader, listed.count + 1, sizeof *maps);
    size_t layer_count = 0;
    for (size_t i = 0; i < listed.count && !trp_builder_failed(whole->builder); i++) {
        const trp_world_map *entry = &listed.items[i];
        maps[i] = (trp_tiled_map){whole->builder, whole->loader, entry->document, whole->stock,
                                  .unpacked_bytes = i > 0 ? maps[i - 1].unpacked_bytes : 0};
        read_map(&maps[i], (trp_node){"map", trp_loader_format(whole->loader, "map:%zu", i), entry->path,
                                      .parent = world, .position = entry->position});
        layer_count += maps[i].layers.count;
        if (layer_count >= TRP_MAX_LAYERS) {
            trp_report(&root.field.place, TRP_ERROR_LIMIT,
                       "its first %zu maps have more than %d layers together, which is all that a scene can hold; "
                       "split the world, or load its maps one by one",
                       i + 1, TRP_MAX_LAYERS - 1);
        }
    }
    *count = listed.count;
    return maps;
}

static void read_file(trp_builder *builder, const trp_document *document) {
    trp_tiled_stock stock = {0};
    trp_tiled_map whole = {builder, builder->loader, document, &stock};
    trp_tiled_map *maps = &whole;
    size_t count = 1;
    if (is_map(document)) {
        read_map(&whole, (trp_node){.type = "map"});
    } else {
        maps = read_world(&whole, &count);
    }
    trp_tiled_deliver_rest(&whole, false);
    if (!trp_builder_failed(builder)) {
        trp_tiled_show(maps, count);
    }
    trp_tiled_stock_free(&stock, &builder->loader->options.read.allocator);
}

const trp_world_format trp_format_tiled = {"tiled", recognises, read_file};

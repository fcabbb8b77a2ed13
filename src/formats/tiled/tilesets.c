#include "formats/tiled/tilesets.h"

#include "formats/common/attribute.h"
#include "formats/common/open.h"
#include "formats/tiled/images.h"
#include "formats/tiled/properties.h"
#include "formats/tiled/shapes.h"
#include "sheet/frames.h"
#include <stdlib.h>
#include <string.h>

typedef struct tile_key {
    uint32_t tileset, id;
} tile_key;

static const trp_tiled_setting tileset_settings[] = {
    {"@tilewidth", TRP_ATTRIBUTE_INTEGER},
    {"@tileheight", TRP_ATTRIBUTE_INTEGER},
    {"@margin", TRP_ATTRIBUTE_INTEGER},
    {"@spacing", TRP_ATTRIBUTE_INTEGER},
    {NULL},
};

// The margin is taken off once, and a partial cell is dropped.
static int32_t cells_along(const trp_tileset *tileset, int32_t image_side, int32_t tile_side) {
    return TRP_MAX(image_side - tileset->margin + tileset->spacing, 0) / (tile_side + tileset->spacing);
}

bool trp_tiled_find_cell(const trp_tileset *tileset, uint32_t id, trp_rect *rect) {
    const trp_size tile = tileset->tile;
    const int32_t columns = tileset->cells.width;
    if (id >= (int64_t)columns * tileset->cells.height) {
        return false;
    }
    *rect =
        (trp_rect){tileset->margin + (int32_t)id % columns * (tile.width + tileset->spacing),
                   tileset->margin + (int32_t)id / columns * (tile.height + tileset->spacing), tile.width, tile.height};
    return true;
}

// A tile of the tileset's image comes into being when it is first asked for; another only if it is `described`.
static trp_tiled_tile *tile_of(trp_tiled_map *map, const trp_tileset *tileset, uint32_t id, bool described) {
    const tile_key key = {(uint32_t)tileset->number, id};
    trp_tiled_tile *tile = trp_recall(&map->stock->known_tiles, (trp_bytes){&key, sizeof key});
    if (tile != NULL) {
        return tile;
    }
    trp_rect rect = {0};
    const bool is_cell = trp_tiled_find_cell(tileset, id, &rect);
    if (is_cell || described) {
        tile = trp_remember(map->loader, &map->stock->known_tiles, (trp_bytes){&key, sizeof key}, sizeof *tile);
    }
    if (tile != NULL) {
        *tile = (trp_tiled_tile){tileset, trp_loader_format(map->loader, TRP_TILED_TILE_NAME, key.tileset, id), id,
                                 .image = is_cell ? tileset->image : NULL, .rect = rect};
        const trp_tiled_tile *made = tile;
        TRP_APPEND(map->loader, map->stock->tiles, made);
    }
    return tile;
}

trp_tiled_tile *trp_tiled_picture_of(trp_tiled_map *map, const trp_tileset *tileset, uint32_t id) {
    trp_tiled_tile *tile = tile_of(map, tileset, id, false);
    return tile != NULL && tile->image != NULL ? tile : NULL;
}

trp_tiled_tile *trp_tiled_need_picture(trp_tiled_map *map, const trp_tileset *tileset, uint32_t id) {
    trp_tiled_tile *tile = tile_of(map, tileset, id, false);
    trp_held *broken = tileset->broken != NULL || tile == NULL ? tileset->broken : tile->broken;
    if (broken != NULL) {
        trp_loader_deliver(map->loader, broken, true);
    }
    return tile != NULL && tile->image != NULL ? tile : NULL;
}

// Before Tiled 1.2, JSON gives the id as the tile's key.
static trp_tiled_tile *described_tile(trp_tiled_map *map, const trp_tileset *tileset, const trp_element *element) {
    const char *key = element->field.place.name;
    const trp_field id = key != NULL ? (trp_field){element->field.place, key} : trp_element_at(element, "id");
    return trp_field_require(id) ? tile_of(map, tileset, (uint32_t)trp_field_at_least(id, 0, 0), true) : NULL;
}

static void read_own_image(trp_tiled_map *map, trp_tiled_tile *tile, const trp_element *element) {
    trp_tiled_image *image = trp_tiled_read_image(map, element, &tile->broken);
    if (image == NULL) {
        return;
    }
    trp_rect rect = {0};
    rect.x = trp_field_at_least(trp_element_at(element, "x"), 0, 0);
    rect.y = trp_field_at_least(trp_element_at(element, "y"), 0, 0);
    rect.width = trp_field_at_least(trp_element_at(element, "width"), 1, image->size.width);
    rect.height = trp_field_at_least(trp_element_at(element, "height"), 1, image->size.height);
    if (!trp_place_check(&element->field.place, trp_frame_check_bounds(rect, "its image", image->size))) {
        return;
    }
    tile->image = image;
    tile->rect = rect;
}

static void read_tile(trp_tiled_map *map, trp_tileset *tileset, const trp_element *element) {
    trp_tiled_tile *tile = described_tile(map, tileset, element);
    if (tile == NULL) {
        return;
    }
    read_own_image(map, tile, element);
    if (tile->image != NULL) {
        TRP_APPEND(map->loader, tileset->described, tile);
    }
    const trp_node desc = {.type = "tile",
                           .id = tile->name,
                           .class_name = trp_field_text(trp_element_at(element, "type")),
                           .parent = tileset->node,
                           .size = {(float)tile->rect.width, (float)tile->rect.height}};
    tile->node = trp_tiled_add_node(map, element, desc);
    const trp_element shapes = trp_element_child(element, "objectgroup");
    trp_tiled_read_shapes(map, &shapes, tile->node);
}

// Tiled stops for good on a frame that has no duration.
static void read_animation(trp_tiled_map *map, const trp_tileset *tileset, const trp_element *element) {
    trp_tiled_tile *tile = NULL;
    TRP_ELEMENT_EACH(frame, element, "animation", "frame") {
        tile = tile != NULL ? tile : described_tile(map, tileset, element);
        if (tile == NULL || tile->halts) {
            return;
        }
        const int32_t id = trp_field_need_whole(trp_element_at(&frame, "tileid"));
        const int32_t milliseconds = trp_field_at_least(trp_element_at(&frame, "duration"), 0, 0);
        const trp_tile_step step = {tile_of(map, tileset, (uint32_t)id, false), TRP_MAX(milliseconds, 1) / 1000.0};
        if (tileset->broken != NULL || (step.tile != NULL && step.tile->image == NULL && step.tile->broken != NULL)) {
            tile->broken = step.tile != NULL ? step.tile->broken : NULL;
            return;
        }
        if (step.tile == NULL || step.tile->image == NULL) {
            trp_warn(&frame.field.place, "the tileset has no tile %d; this frame is left out", id);
            continue;
        }
        tile->halts = milliseconds == 0;
        tile->steps_vary |= step.tile->rect.width != tile->rect.width || step.tile->rect.height != tile->rect.height;
        TRP_APPEND(map->loader, tile->steps, step);
    }
}

// Before Tiled 1.2, JSON keeps the tiles' properties apart from the tiles.
static void read_old_properties(trp_tiled_map *map, const trp_tileset *tileset, const trp_element *element) {
    trp_element types = trp_element_first(element, "tilepropertytypes", "");
    TRP_ELEMENT_EACH(values, element, "tileproperties", "") {
        trp_tiled_tile *tile = described_tile(map, tileset, &values);
        if (tile == NULL) {
            return;
        }
        if (tile->node == NULL) {
            const trp_node desc = {.type = "tile", .id = tile->name, .parent = tileset->node};
            tile->node = trp_builder_add_node(map->builder, &values.field.place, &desc);
        }
        trp_tiled_add_members(map, tile->node, &values, types.field);
        types = trp_element_exists(&types) ? trp_element_next(types) : types;
    }
}

static void read_alignment(trp_tileset *tileset, trp_field field) {
    static const char words[] =
        "topleft, top, topright, left, center, right, bottomleft, bottom, bottomright, unspecified";
    enum { UNSPECIFIED = 9 };
    const int alignment = trp_tiled_word(field, words, UNSPECIFIED);
    const div_t cell = div(alignment, 3);
    tileset->has_alignment = alignment != UNSPECIFIED;
    tileset->alignment = (trp_vec2){(float)cell.rem / 2, (float)cell.quot / 2};
}

static void read_layout(trp_tiled_map *map, trp_tileset *tileset, const trp_element *element) {
    tileset->image = trp_tiled_read_image(map, element, &tileset->broken);
    tileset->margin = trp_field_at_least(trp_element_at(element, "margin"), 0, 0);
    tileset->spacing = trp_field_at_least(trp_element_at(element, "spacing"), 0, 0);
    if (tileset->image != NULL) {
        tileset->tile.width = trp_tiled_need_at_least(trp_element_at(element, "tilewidth"), 1);
        tileset->tile.height = trp_tiled_need_at_least(trp_element_at(element, "tileheight"), 1);
        tileset->cells = (trp_size){cells_along(tileset, tileset->image->size.width, tileset->tile.width),
                                    cells_along(tileset, tileset->image->size.height, tileset->tile.height)};
    }
    const trp_element offset = trp_element_child(element, "tileoffset");
    tileset->offset = trp_tiled_pair(&offset, "x", "y");
    read_alignment(tileset, trp_element_at(element, "objectalignment"));
    tileset->fills_cell = trp_tiled_word(trp_element_at(element, "tilerendersize"), "tile, grid", 0) == 1;
    const bool contains = trp_tiled_word(trp_element_at(element, "fillmode"), "stretch, preserve-aspect-fit", 0) == 1;
    tileset->fit = contains ? TRP_FIT_CONTAIN : TRP_FIT_STRETCH;
}

uint32_t trp_tiled_tile_count(const trp_tileset *tileset) {
    return tileset->image != NULL ? (uint32_t)tileset->cells.width * (uint32_t)tileset->cells.height
                                  : (uint32_t)tileset->described.count;
}

static void read_contents(trp_tiled_map *map, trp_tileset *tileset, const trp_element *element) {
    tileset->number = map->stock->tileset_count++;
    read_layout(map, tileset, element);
    const char *id = trp_loader_format(map->loader, "tileset:%zu", tileset->number);
    tileset->node = trp_tiled_add_node(map, element, (trp_node){.type = "tileset", .id = id, .parent = map->node});
    trp_builder_set_apart(tileset->node);
    if (!trp_builder_failed(map->builder) && (map->loader->held == NULL || map->loader->held->errors.count == 0)) {
        trp_tiled_keep_settings(map, tileset->node, element, tileset_settings);
    }
    TRP_ELEMENT_EACH(tile, element, "tiles", "tile") {
        read_tile(map, tileset, &tile);
    }
    trp_keep_number(map->builder, tileset->node, "@tilecount", trp_tiled_tile_count(tileset));
    // A step may show a tile that is described later.
    TRP_ELEMENT_EACH(tile, element, "tiles", "tile") {
        read_animation(map, tileset, &tile);
    }
    read_old_properties(map, tileset, element);
}

bool trp_tiled_is_tileset(const trp_document *document) {
    const trp_element root = trp_element_root(document);
    return root.xml != NULL ? strcmp(root.xml->name, "tileset") == 0
                            : trp_json_has(&root.field, "tilewidth") && !trp_json_has(&root.field, "layers");
}

// A map's templates name the same files as the map does.
trp_tileset *trp_tiled_tileset_of(trp_tiled_map *map, const trp_document *document) {
    const trp_bytes key = {&document, sizeof document};
    trp_tileset *tileset = trp_recall(&map->stock->known_tilesets, key);
    if (tileset != NULL) {
        return tileset;
    }
    tileset = trp_remember(map->loader, &map->stock->known_tilesets, key, sizeof *tileset);
    if (tileset != NULL) {
        const trp_element root = trp_element_root(document);
        read_contents(map, tileset, &root);
    }
    return tileset;
}

static trp_tileset *read_embedded(trp_tiled_map *map, const trp_element *element) {
    trp_tileset *tileset = trp_loader_allocate(map->loader, 1, sizeof *tileset);
    if (tileset != NULL) {
        read_contents(map, tileset, element);
    }
    return tileset;
}

// As in Tiled, a tileset with no tiles stands in for a file that cannot be read.
static trp_tileset *read_file(trp_tiled_map *map, const trp_element *element, const char *path) {
    trp_held held = {0};
    trp_held *outer = trp_tiled_begin_holding(map, &held);
    const trp_document *document = trp_document_open_part(element->document, &element->field.place, "tileset", path);
    const bool readable = document != NULL && trp_tiled_is_tileset(document);
    if (!readable && held.errors.count == 0 && (document != NULL || !trp_builder_failed(map->builder))) {
        trp_complain(&element->field.place, "\"%.400s\" is not a tileset", path);
    }
    trp_tileset *tileset = readable ? trp_tiled_tileset_of(map, document) : read_embedded(map, element);
    trp_held *broken = trp_tiled_end_holding(map, outer);
    if (tileset != NULL && broken != NULL) {
        tileset->broken = broken;
    }
    return tileset;
}

void trp_tiled_read_tileset(trp_tiled_map *map, const trp_element *element, trp_gid_ranges *ranges) {
    const uint32_t first = (uint32_t)trp_field_at_least(trp_element_at(element, "firstgid"), 1, 1);
    const char *path = trp_field_text(trp_element_at(element, "source"));
    const trp_gid_range range = {first, path != NULL ? read_file(map, element, path) : read_embedded(map, element)};
    if (range.tileset == NULL) {
        return;
    }
    TRP_APPEND(map->loader, *ranges, range);
    if (ranges == &map->ranges && range.tileset->node != NULL && range.tileset->node->parent == map->node) {
        trp_keep_number(map->builder, range.tileset->node, "@firstgid", first);
    }
}

#include "formats/tiled/cells.h"

#include "base/rect.h"
#include "formats/common/text.h"
#include "formats/tiled/gids.h"
#include "formats/tiled/images.h"
#include "formats/tiled/unpack.h"
#include <string.h>

enum { USED_GIDS = 1 << 12 };

typedef enum encoding { ENCODING_CSV, ENCODING_BASE64, ENCODING_NONE } encoding;

typedef struct reading {
    trp_tiled_map *map;
    trp_tiled_layer *layer;
    encoding encoding;
    trp_packing packing;
    trp_point origin; ///< Old files can move a layer by whole cells.
    size_t unknown_count;
    uint32_t first_unknown;
} reading;

// A JSON list of numbers, or XML's <tile> elements.
static bool unpack_list(const trp_element *block, trp_field content, trp_gids gids) {
    size_t count = 0;
    if (block->xml != NULL) {
        TRP_ELEMENT_EACH(tile, block, "data", "tile") {
            if (count++ < gids.count) {
                gids.items[count - 1] = trp_tiled_gid(trp_element_at(&tile, "gid"));
            }
        }
    }
    TRP_JSON_EACH(gid, &content) {
        if (count++ < gids.count) {
            gids.items[count - 1] = trp_tiled_gid(gid);
        }
    }
    return trp_unpack_check_count(&content.place, count, gids.count);
}

static bool unpack(const reading *layer, const trp_element *block, trp_gids gids) {
    const trp_field content = trp_element_content(block, "data");
    if (block->xml != NULL ? layer->encoding == ENCODING_NONE : cJSON_IsArray(content.json)) {
        return unpack_list(block, content, gids);
    }
    if (!trp_field_require(content) || trp_field_text(content) == NULL) {
        return false;
    }
    return layer->encoding == ENCODING_BASE64 ? trp_unpack_base64(layer->map, content, layer->packing, gids)
                                              : trp_unpack_csv(content, gids);
}

// A gid that no tileset has becomes 0.
static uint32_t use_gid(reading *layer, uint32_t gid) {
    trp_tiled_map *map = layer->map;
    const uint32_t number = gid & TRP_TILE_NUMBER;
    trp_tiled_tile *tile = trp_tiled_find_tile(map, &map->ranges, gid);
    if (tile == NULL) {
        layer->first_unknown = layer->unknown_count++ == 0 ? number : layer->first_unknown;
        return 0;
    }
    trp_tiled_use_tile(map, tile, gid);
    map->used_gids[number % USED_GIDS] = number;
    return gid;
}

// Gives the part of the area that holds gids.
static trp_rect use_gids(reading *layer, trp_rect area, trp_gids gids) {
    const uint32_t *used = layer->map->used_gids;
    trp_rect painted = {0};
    for (int32_t y = 0; y < area.height; y++) {
        uint32_t *row = gids.items + (size_t)y * (size_t)area.width;
        int32_t first = 0;
        int32_t end = area.width;
        for (; first < end && (row[first] & TRP_TILE_NUMBER) == 0; first++) {
        }
        for (; first < end && (row[end - 1] & TRP_TILE_NUMBER) == 0; end--) {
        }
        for (int32_t x = first; x < end; x++) {
            const uint32_t number = row[x] & TRP_TILE_NUMBER;
            if (used[number % USED_GIDS] != number && number != 0) {
                row[x] = use_gid(layer, row[x]);
            }
        }
        painted =
            first < end ? trp_rect_union(painted, (trp_rect){area.x + first, area.y + y, end - first, 1}) : painted;
    }
    return painted;
}

static void add_cells(reading *layer, const trp_place *place, trp_rect area, trp_gids gids) {
    trp_tiled_map *map = layer->map;
    const trp_rect painted = use_gids(layer, area, gids);
    map->painted = trp_rect_union(map->painted, painted);
    layer->layer->area = trp_rect_union(layer->layer->area, painted);
    trp_builder_write_cells(map->builder, place, layer->layer->cells, (trp_tile_block){area, gids.items});
}

// The limit is on all layers together, so that many small ones cannot get round it.
static bool claim(trp_tiled_map *map, const trp_place *place, trp_rect area) {
    const size_t most = map->loader->options.read.limits.file_bytes;
    const uint64_t bytes = (uint64_t)area.width * (uint64_t)area.height * sizeof(uint32_t);
    if (bytes > most - map->unpacked_bytes) {
        trp_report(place, TRP_ERROR_LIMIT, "%d x %d tiles take the map, unpacked, over the limit file_bytes of %zu",
                   area.width, area.height, most);
        return false;
    }
    map->unpacked_bytes += (size_t)bytes;
    return bytes > 0;
}

static void read_block(reading *layer, const trp_element *block, trp_rect area) {
    trp_tiled_map *map = layer->map;
    const trp_allocator *allocator = &map->loader->options.read.allocator;
    if (!claim(map, &block->field.place, area)) {
        return;
    }
    const size_t count = (size_t)area.width * (size_t)area.height;
    const trp_gids gids = {trp_allocate(allocator, count, sizeof *gids.items), count};
    if (gids.items == NULL) {
        trp_loader_check(map->loader, TRP_ERROR_OUT_OF_MEMORY);
        return;
    }
    area.x += layer->origin.x;
    area.y += layer->origin.y;
    if (unpack(layer, block, gids)) {
        add_cells(layer, &block->field.place, area, gids);
    }
    trp_free(allocator, gids.items);
}

static trp_rect read_area(const trp_element *element, trp_size fallback) {
    trp_rect area = {0};
    area.x = trp_field_whole(trp_element_at(element, "x"), 0);
    area.y = trp_field_whole(trp_element_at(element, "y"), 0);
    area.width = trp_field_at_least(trp_element_at(element, "width"), 0, fallback.width);
    area.height = trp_field_at_least(trp_element_at(element, "height"), 0, fallback.height);
    return area;
}

// An empty layer of an infinite map has no chunks, and no tiles of its own either.
static bool holds_tiles(const trp_element *data) {
    const trp_field content = trp_element_content(data, "data");
    if (data->xml == NULL) {
        return trp_field_exists(content);
    }
    const trp_element tile = trp_element_child(data, "tile");
    return trp_element_exists(&tile) || content.text[strspn(content.text, TRP_SPACES)] != '\0';
}

void trp_tiled_read_cells(trp_tiled_map *map, const trp_element *element, trp_tiled_layer *layer) {
    const trp_element data = trp_element_part(element, "data");
    const trp_rect area = read_area(element, map->size);
    reading state = {map, layer, .origin = {area.x, area.y}};
    state.encoding = (encoding)trp_tiled_word(trp_element_at(&data, "encoding"), "csv, base64", ENCODING_NONE);
    state.packing =
        (trp_packing)trp_tiled_word(trp_element_at(&data, "compression"), "zlib, gzip, zstd", TRP_PACKING_NONE);
    layer->cells = trp_builder_new_cells(map->builder);
    map->used_gids =
        map->used_gids != NULL ? map->used_gids : trp_loader_allocate(map->loader, USED_GIDS, sizeof *map->used_gids);
    if (layer->cells == NULL || map->used_gids == NULL) {
        return;
    }
    TRP_ELEMENT_EACH(chunk, &data, "chunks", "chunk") {
        read_block(&state, &chunk, read_area(&chunk, (trp_size){16, 16}));
    }
    if (holds_tiles(&data)) {
        read_block(&state, &data, (trp_rect){0, 0, area.width, area.height});
    }
    if (state.unknown_count > 0 && !trp_builder_failed(map->builder)) {
        trp_warn(&element->field.place, "no tileset has a picture for gid %u; cells left empty for that reason: %zu",
                 state.first_unknown, state.unknown_count);
    }
}
